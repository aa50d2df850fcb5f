"""What the host's panel and the dealer's keypad ask for."""

from dataclasses import dataclass

from upcard.cards import Card
from upcard.contract import commands
from upcard.contract.commands import FromOperator, Keypad
from upcard.contract.message import English, Message
from upcard.contract.timing import Millis
from upcard.errors import InputError
from upcard.table.changes import OF_THE_WHOLE_TABLE, WaitingChanges
from upcard.table.dealing.source import CardSource
from upcard.table.door import Door
from upcard.table.flow import Flow
from upcard.table.idle import Idle
from upcard.table.phases import Cause
from upcard.table.seats.roster import Roster


@dataclass(frozen=True)
class OperatorControls:
    """Knows which part each command is for, and owns nothing."""

    flow: Flow
    roster: Roster
    source: CardSource
    changes: WaitingChanges
    door: Door
    idle: Idle

    def obey(self, command: FromOperator, now: Millis) -> None:
        flow = self.flow
        match command:
            case commands.DeferredCommand(change) if change in OF_THE_WHOLE_TABLE:
                self.changes.add(command, flow.settings)
                flow.undo_window.close()  # asked for between rounds, it is meant at once
            case commands.DeferredCommand() | commands.ChangeSettings():
                self.changes.add(command, flow.settings)
            case commands.Cancel():
                self.changes.cancel(command)
            case commands.AnswerRequest():
                self.door.answer(command, flow.settings, now)
                self.idle.wake(now)
            case commands.ForgetAddress(address):
                self.door.forget_address(address)
            case commands.ClearQueue():
                self.door.clear_queue()
            case _:
                self._steer_play(command, now)

    def _steer_play(self, command: commands.OnPlay, now: Millis) -> None:
        flow = self.flow
        match command:
            case commands.Hurry():
                flow.undo_window.close()
            case commands.EndSignUp():
                flow.phase.end_sign_up()
            case commands.SetPaused(paused):
                flow.hold(paused, now)
            case commands.VoidRound(number) if flow.phase.round and number == flow.rounds:
                flow.void(Message("By the operator"), now)
            case commands.VoidRound(number):
                raise InputError(
                    English("Round {number} is not in play, so it cannot be voided.", number=number)
                )
            case commands.SetCoaching(seat, coaching):
                self.roster.seat(seat).player.choose_coach(coaching)
            case Keypad():
                self._key(command, now)

    def _key(self, command: Keypad, now: Millis) -> None:
        flow = self.flow
        match command:
            case Keypad(_, str(moment)) if moment != flow.moment:
                raise InputError(
                    English("The table had moved on, so that did nothing. Look again.")
                )
            case Keypad(Card()) if Cause.OPERATOR in flow.pauses:
                raise InputError(English("The table is paused. Go on first."))
            case Keypad(Card() as card):
                self.source.key(card, flow.phase.round)
                self.idle.wake(now)
            case Keypad("undo"):
                flow.undo(now)
            case Keypad(answer):
                flow.answer_pause(answer == "yes", now)

"""What the displays say of a tournament. The phones and the big screen use the same words."""

from upcard.contract.message import Amount, Listed, Message, Plural, Text
from upcard.contract.prompt import Topic
from upcard.contract.tournament import Standing, TournamentView
from upcard.contract.view import Phase, SeatView, View
from upcard.screens.compose import side_bets, words
from upcard.screens.compose.betting import is_all_in, name_and_chips
from upcard.screens.model import (
    MOST_LISTED,
    Keys,
    Line,
    Lines,
    Listing,
    Screen,
    Stake,
    Wording,
    centred,
)

_SHORT_NAME = 9  # letters
NEEDS_ANOTHER = Message("Waiting for a second player"), Message("Needs two players")


def call(tournament: TournamentView) -> Wording:
    """How far it has to go."""
    left = tournament.rounds_left
    if tournament.over:
        return (Message("Final standings"),)
    if not tournament.has_begun:
        rounds = Plural("{count} round", "{count} rounds", left)
        return Message("Tournament: {rounds}", rounds=rounds), rounds
    if left < 2:
        return (Message("LAST ROUND") if left else Message("PLAY-OFF"),)
    rounds = Plural("{count} round left", "{count} rounds left", left)
    if tournament.eliminates:
        return Message("Knockout! {rounds}", rounds=rounds), Message(
            "Knockout! {left} left", left=left
        )
    return (rounds,)


def place(tournament: TournamentView, own: Standing) -> Wording:
    """With the gap to the leader, or a leader's to the next."""
    where = _place(tournament, own)
    rivals = [one.chips for one in tournament.standings if one is not own and not one.out]
    if own.out or not rivals:
        return (where,)
    if not (gap := own.chips - max(rivals)):
        return (Message("{place}, level", place=where),)
    sums = words.amounts(abs(gap))
    if gap > 0:
        said = [Message("{place}, {chips} ahead", place=where, chips=one) for one in sums]
    else:
        said = [Message("{place}, {chips} behind", place=where, chips=one) for one in sums]
    signed = words.amounts(gap, signed=True)
    return *said, *(Message("{place}: {gap}", place=where, gap=one) for one in signed)


def name_of(one: Standing) -> Text:
    return one.name or words.seat_name(one.seat)


def winners(tournament: TournamentView) -> Wording:
    first = [one for one in tournament.standings if one.place == 1]
    if len(first) > 1:
        names = Listed(map(name_of, first))
        return Message("Joint winners: {names}", names=names), Message("Joint winners")
    return tuple(Message("{name} wins", name=name) for name in _shorter_names(first[0]))


def verdict(tournament: TournamentView, own: Standing | None) -> Message:
    """For a seat that has no more hands to play."""
    if own is None:
        return Message("WATCHING")
    if tournament.over and own.place == 1:
        return Message("YOU WIN!")
    return Message("WELL PLAYED") if tournament.over else Message("YOU ARE OUT")


def seat_between_hands(view: View, tournament: TournamentView, seat: SeatView) -> Screen:
    own, keys = tournament.standing(seat.player.id), words.keys(seat)
    where = place(tournament, own) if own else words.lesson_offer(seat)
    if view.announcement and not tournament.over:
        where = view.announcement.wording
    if view.deal_in and seat.prompt.topic is Topic.BET:
        keys = keys._replace(between=Message("{seconds}s", seconds=view.deal_in))
    hint = centred(*winners(tournament) if view.phase is Phase.PODIUM else call(tournament))
    if view.lacks_entrants:
        hint = centred(*NEEDS_ANOTHER)
    if seat.prompt.topic is Topic.BET and seat.phone.plays:  # only that phone may show the bet
        secret = Message("READY") if seat.betting.ready else Message("bet {chips}", chips="?")
        rows = Lines((centred(secret, bold=True), centred(*where)))
        return Screen(name_and_chips(seat), rows, keys, hint)
    if seat.prompt.topic is Topic.BET:
        says = Message("ALL IN") if is_all_in(seat) else Message("BET")
        stake = Stake(
            Message("READY") if seat.betting.ready else says,
            Amount(seat.betting.bet),
            centred(*where),
            centred(*side_bets.choice(view, seat)),
        )
        return Screen(name_and_chips(seat), stake, keys, hint)
    plays = not tournament.has_begun or (own and not own.out and not tournament.over)
    says = Message("COMPUTER PLAYER") if seat.player.is_computer else Message("YOU ARE IN")
    body = Lines((centred(says if plays else verdict(tournament, own), bold=True), centred(*where)))
    keys = Keys("", keys.right) if seat.prompt.topic is Topic.PODIUM else keys
    return Screen(name_and_chips(seat), body, keys, hint)


def standings_screen(view: View, tournament: TournamentView) -> Screen:
    rows = tuple(map(_row, tournament.standings))
    title, hint = call(tournament), (words.deal_in(view),) if view.deal_in else ()
    if view.phase is Phase.PODIUM:
        title, hint = winners(tournament), (Message("Press to go on"),)
    return Screen(
        centred(*title), Listing(rows), hint=centred(*hint if len(rows) < MOST_LISTED else ())
    )


def _place(tournament: TournamentView, own: Standing) -> Message:
    return Message("#{place} of {count}", place=own.place, count=len(tournament.standings))


def _shorter_names(one: Standing) -> Wording:
    name = name_of(one)
    is_long = isinstance(name, str) and len(name) > _SHORT_NAME + 1
    cut = (f"{str(name)[:_SHORT_NAME].rstrip()}…",) if is_long else ()
    return name, *cut, words.seat_name(one.seat)


def _row(one: Standing) -> Line:
    names = _shorter_names(one)
    left = tuple(Message("{place}. {name}", place=one.place, name=name) for name in names)
    return Line(left, (Message("out"), "") if one.out else (), words.amounts(one.chips))

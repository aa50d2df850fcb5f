"""A seat's menu, and the question that it may lead to."""

from upcard.contract.message import GUEST_KEY, Amount, Listed, Message, Plural, shown_name
from upcard.contract.settings import Coaching
from upcard.contract.view import MenuEntry, SeatView, View
from upcard.languages import native_name
from upcard.screens.compose.betting import name_and_chips
from upcard.screens.compose.trainer import COACH_LABELS, record_rows
from upcard.screens.compose.words import balance, deal_in, hold_both, keys
from upcard.screens.model import Line, Lines, Paragraph, Screen, centred
from upcard.screens.render.fonts import drawable

_COACH_DOES = {
    Coaching.OFF: Message("Choose for hints or a review"),
    Coaching.HINT: Message("A ★ marks the best move"),
    Coaching.REVIEW: Message("Shows what a mistake cost"),
    Coaching.COUNT: Message("Asks for the Hi-Lo count now and then"),
}
_PLAIN = {
    MenuEntry.PRACTICE: Paragraph(
        Message("Flash cards, with no chips at stake"), Message("Practice")
    ),
    MenuEntry.BACK: Paragraph(Message("Or press NEXT for more"), Message("Back to the game")),
    MenuEntry.LESSON: Paragraph(Message("The game in a few screens"), Message("How to play")),
}
_LANGUAGES_NAMED = 4


def menu_screen(view: View, seat: SeatView, entry: MenuEntry) -> Screen:
    place = Message("Menu {place}/{count}", place=view.menu.index(entry) + 1, count=len(view.menu))
    hint = centred(deal_in(view)) if view.deal_in else hold_both(seat)
    header = Line(left=(place,), right=balance(seat))
    if entry is MenuEntry.RECORD:
        header = Line((place,), right=(Message("Your record"), ""))
        return Screen(header, Lines(record_rows(seat.coach.record)), keys(seat), hint)
    return Screen(header, _entry(view, seat, entry), keys(seat), hint)


def new_player_screen(view: View, seat: SeatView) -> Screen:
    chips = Amount(seat.chips or 0)
    fate = Plural(
        "{count} chip is kept for {name}.",
        "{count} chips are kept for {name}.",
        chips,
        name=seat.player.name or shown_name(GUEST_KEY.format(seat.seat)),
    )
    is_anyone = seat.player.name or seat.player.has_played
    body = Paragraph(fate if is_anyone else _afresh(view), Message("New player?"))
    return Screen(name_and_chips(seat), body, keys(seat))


def _afresh(view: View) -> Message:
    return Message("Start again with {chips}", chips=Amount(view.settings.buy_in))


def _entry(view: View, seat: SeatView, entry: MenuEntry) -> Paragraph:
    match entry:
        case MenuEntry.NEW_PLAYER:
            return Paragraph(_afresh(view), Message("New player"))
        case MenuEntry.SLOWER_BUTTONS:
            on = Message("More time for each press. Now on")
            off = Message("More time for each press. Now off")
            return Paragraph(on if seat.buttons.slow else off, Message("Slower buttons"))
        case MenuEntry.COACH:
            return Paragraph(_COACH_DOES[seat.coach.coaching], COACH_LABELS[seat.coach.coaching])
        case MenuEntry.COUNTING:
            on, off = Message("Counting: on"), Message("Counting: off")
            title = on if seat.coach.coaching is Coaching.COUNT else off
            return Paragraph(_COACH_DOES[Coaching.COUNT], title)
        case MenuEntry.LANGUAGE:
            return _languages(view.settings.languages, seat.player.language)
    return _PLAIN[entry]


def _languages(codes: tuple[str, ...], now: str) -> Paragraph:
    """Each by its own name, which a guest who cannot read this one will know."""
    place = codes.index(now)
    name, *others = (drawable(native_name(code)) or code for code in codes[place:] + codes[:place])
    if len(others) > _LANGUAGES_NAMED:
        others[_LANGUAGES_NAMED - 1 :] = ["…"]
    return Paragraph(Listed(others), Message("Language: {name}", name=name))

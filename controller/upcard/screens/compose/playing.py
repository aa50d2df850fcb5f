"""A seat's screens while it has a hand."""

from upcard.contract.message import Message
from upcard.contract.prompt import HOLD_BOTH, HOLD_HIT, HOLD_STAND, Button, Gesture
from upcard.contract.view import HandView, SeatView, View
from upcard.screens.compose.parts import cards_body, first_notice, keys, label, paragraph
from upcard.screens.model import Body, Heading, Holds, Line, Lines, Screen, centred
from upcard.wording import hands, playing, words
from upcard.wording.status import SeatStatus, Wording


def insuring(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    body = cards_body(status.hands[0])
    labels = keys(status, seat.seconds_left)
    return Screen(_heading(seat, status), body, labels, centred(*status.question), lit=True)


def deciding(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    hand = status.hands[seat.focus or 0]
    return _asking_for_a_move(view, seat, status, _heading(seat, status), hand)._replace(lit=True)


def practising(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    """It is not lit, as a real turn is."""
    if not status.hands:
        return Screen(body=paragraph(status), action=keys(status))
    title = status.countdown if status.contest and status.countdown else status.heading
    header = Heading(hands.dealer_shows(status.dealer), (*title, ""), (*status.progress, ""))
    screen = _asking_for_a_move(view, seat, status, header, status.hands[0])
    return screen if status.question else screen._replace(hint=centred(*status.headline))


def waiting(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    body: Body = cards_body(status.hands[seat.focus or 0])
    says = status.headline
    if seat.focus is None and len(status.hands) > 1:
        body = _row_for_each_hand(status)
        if seat.has_real_chips:  # each row has its own result, and there is no sum
            says = ()
    heading = _heading(seat, status)
    footnote = status.detail or (status.result.parts if status.result else ())
    if status.result and not footnote:  # the last row is free for a notice
        footnote = heading.note or hands.dealers_cards(status.dealer)
        heading = heading._replace(note=())
    elif status.result and not heading.note:
        heading = heading._replace(note=status.result.verdict)
    return Screen(heading, body, centred(*says, bold=True), centred(*footnote))


def dealers_hand(view: View, seat: SeatView, status: SeatStatus) -> Screen:
    header = Line(playing.DEALERS_HAND, right=status.stake.wording if status.stake else ())
    says = playing.dealer_is_doing(view, status)
    totals = playing.own_totals(status)
    return Screen(header, cards_body(status.dealer), centred(*says, bold=True), centred(totals))


def _heading(seat: SeatView, status: SeatStatus) -> Heading:
    """Of several hands, which one it is takes the place of the chips."""
    return Heading(
        dealer=hands.dealer_shows(status.dealer),
        stake=status.stake.wording if status.stake else (words.seat_name(seat.seat),),
        chips=status.progress or words.balance(seat),
        note=first_notice(status),
    )


def _asking_for_a_move(
    view: View, seat: SeatView, status: SeatStatus, header: Heading, hand: HandView
) -> Screen:
    both = label(status, HOLD_BOTH)
    body = cards_body(hand, (Message("hold both:"), both) if both else ())
    return Screen(header, body, keys(status, seat.seconds_left), _holds(view, seat, status))


def _holds(view: View, seat: SeatView, status: SeatStatus) -> Holds:
    fitted = view.settings.fittings.buttons

    def how(button: Button, hold: Gesture) -> Wording:
        """With the move's own button, if the seat has it, and otherwise by holding."""
        move = label(status, hold)
        key = fitted.get((seat.seat, button))
        if not move:
            return ()
        if key is None:
            return (Message("hold: {label}", label=move),)
        if not key:
            return Message("{label} key", label=move), move
        return Message("{key}: {label}", key=key, label=move), move

    line = Line(how(Button.DOUBLE, HOLD_HIT), right=how(Button.SPLIT, HOLD_STAND))
    if (seat.seat, Button.DOUBLE) in fitted or (seat.seat, Button.SPLIT) in fitted:
        return Holds(line)
    left = label(status, HOLD_HIT)
    right = label(status, HOLD_STAND)
    if not (left and right):
        return Holds(line)
    return Holds(line, tight=centred(Message("hold: {left}/{right}", left=left, right=right)))


def _row_for_each_hand(status: SeatStatus) -> Lines:
    rows = []
    for place, hand in enumerate(status.hands):
        results: Wording = (hands.BUST,) if hands.is_bust(hand) else ()
        if status.result:
            results = status.result.hands[place]
        said = tuple(Message("{total}  {result}", total=hand.total, result=one) for one in results)
        rows.append(Line(hands.card_list(hand), right=said or (str(hand.total),)))
    return Lines(tuple(rows))

import random
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from support.helpers import ROOT
from upcard import Card, Deck, Hand, OutOfCardsError
from upcard.cards import PACK
from upcard.screens import Felt


def hand_of(text):
    return Hand(Card.parse(word) for word in text.split())


@pytest.mark.parametrize(
    ("text", "name", "index"),
    [("AC", "AC", 0), ("10d", "TD", 22), ("th", "TH", 35), (" Ks ", "KS", 51), ("a♠", "AS", 39)],
)
def test_a_card_reads_in_any_case(text, name, index):
    assert (str(Card.parse(text)), Card.parse(text).index) == (name, index)


@pytest.mark.parametrize("text", ["", "A", "1S", "11S", "AX", "ASS", "S"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(text)


@pytest.mark.parametrize(
    ("cards", "total", "soft"),
    [("", 0, False), ("AS 6H", 17, True), ("AS AH TD", 12, False), ("AS AH AD 6C", 19, True)],
)
def test_totals(cards, total, soft):
    assert (hand_of(cards).total, hand_of(cards).soft) == (total, soft)


def test_face_down_cards_count_nothing():
    hand = hand_of("9S AH")
    hand.turn(1, False)
    assert (hand.total, hand.soft, str(hand)) == (9, False, "9S ??")
    hand.turn(1, True)
    hand.turn(0, False)
    hand.add(Card.parse("5D"))
    assert hand.total == 0
    hand.turn(0, True)
    assert hand.total == 15


def test_a_deal_is_all_or_nothing():
    deck, hand = Deck(), Hand()
    deck.deal(hand, 50)
    with pytest.raises(OutOfCardsError, match="2 left"):
        deck.deal(hand, 3)
    assert (len(deck), len(hand)) == (2, 50)


def test_replace_and_discard():
    deck, hand = Deck(rng=random.Random(1)), Hand()
    a, b, c, d, e = deck.cards[:5]
    deck.deal(hand, 3)
    deck.replace(hand, 1, face_up=False)
    assert (list(hand), deck.discards, hand.is_face_up(1)) == ([a, d, c], [b], False)
    deck.replace(hand, -1)
    deck.discard(hand, 0)
    assert (list(hand), deck.discards) == ([d, e], [b, c, a])


def test_a_replace_that_cannot_be_done_moves_nothing():
    deck, hand = Deck(), Hand()
    deck.deal(hand, 51)
    with pytest.raises(IndexError):
        deck.replace(hand, 51)
    deck.deal(hand)
    with pytest.raises(OutOfCardsError):
        deck.replace(hand, 0)
    assert (len(hand), deck.discards) == (52, [])


def test_restore_deals_the_same_cards_again_and_shuffle_does_not():
    deck, hand = Deck(2, random.Random(1)), Hand()
    order = deck.cards
    deck.deal(hand, 9)
    deck.discard(hand, 2)
    deck.restore()
    assert (deck.cards, len(hand), deck.discards) == (order, 0, [])
    deck.deal(hand, 9)
    deck.shuffle()
    assert (len(deck), len(hand)) == (104, 0)
    assert deck.cards != order


def test_reshuffling_the_discards_leaves_cards_in_play_alone():
    deck, kept, thrown = Deck(), Hand(), Hand()
    deck.deal(kept, 2)
    deck.deal(thrown, 49)
    thrown.add(deck.draw())
    thrown.clear()
    deck.reshuffle_discards()
    assert (len(deck), len(kept)) == (50, 2)
    assert not set(kept) & set(deck.cards)


def test_stacking_gives_named_suits_first_choice():
    deck = Deck()
    deck.stack(Card.parse(word, need_suit=False) for word in ("A", "AS", "AH", "AD"))
    assert list(map(str, deck.cards[:4])) == ["AC", "AS", "AH", "AD"]
    with pytest.raises(ValueError, match="too few of AS"):
        deck.stack([Card.parse("AS")] * 2)


@given(st.lists(st.tuples(st.integers(0, 10), st.integers(0, 2), st.integers(0, 60)), max_size=80))
def test_every_card_is_always_in_one_place(operations):
    deck, hands = Deck(2, random.Random(0)), [Hand(), Hand(), Hand()]
    for kind, which, n in operations:
        hand = hands[which]
        try:
            [
                lambda h, n: deck.deal(h, n, face_up=n % 2 == 0),
                lambda h, n: h.add(deck.draw()),
                lambda h, n: deck.replace(h, n % 5),
                lambda h, n: deck.discard(h, n % 5),
                lambda h, n: h.add(hands[0][n % 5]),
                lambda h, n: h.clear(),
                lambda h, n: deck.reshuffle_discards(),
                lambda h, n: deck.shuffle() if n % 2 else deck.restore(),
                lambda h, n: h.add(deck.discards[0]),
                lambda h, n: h.remove(h[n % 5].face),
                lambda h, n: h.sort(),
            ][kind](hand, n)
        except (OutOfCardsError, IndexError):
            continue
        finally:
            everywhere = [*deck.cards, *deck.discards, *hands[0], *hands[1], *hands[2]]
            assert Counter(everywhere) == Counter(PACK * 2)


def names(cards):
    return " ".join(map(str, cards))


def test_cards_sort_by_rank_and_then_by_suit():
    cards = [*hand_of("KC TS 2S AS TC 9H QD"), Card("T"), *hand_of("JD TH TD")]
    assert names(sorted(cards)) == "AS 2S 9H T TC TD TH TS JD QD KC"
    assert Card("K", "C") > Card("Q", "S") >= Card("Q", "S")
    with pytest.raises(TypeError):
        sorted([Card("K", "C"), "AS"])


def test_a_sorted_hand_keeps_each_card_the_way_up_that_it_was():
    hand = hand_of("KH 2S 9C 2D")
    hand.turn(0, False)
    hand.sort()
    assert (str(hand), hand.total) == ("2D 2S 9C ??", 13)
    hand.sort(key=lambda card: card.suit, reverse=True)
    assert str(hand) == "2S ?? 2D 9C"


def test_a_hand_gives_up_a_card_by_value():
    deck, hand, other = Deck(), Hand(), Hand()
    deck.stack(hand_of("AS 7H 9C"))
    deck.deal(hand, 3)
    hand.remove(Card.parse("7H"))
    assert (str(hand), hand.total, names(deck.discards)) == ("AS 9C", 20, "7H")
    other.add(hand.remove(Card.parse("AS")))
    assert (str(hand), str(other), names(deck.discards)) == ("9C", "AS", "7H")
    with pytest.raises(ValueError, match="does not hold 7H"):
        hand.remove(Card.parse("7H"))
    with pytest.raises(TypeError, match=r"Card\.parse"):
        hand.remove("9C")
    assert str(hand) == "9C"


def test_of_two_equal_cards_a_hand_gives_up_the_one_named_or_else_the_first():
    deck, hand = Deck(3), Hand()
    deck.stack(hand_of("7H 2C 7H 3C 7H"))
    deck.deal(hand, 5)
    hand.remove(hand[4])
    assert str(hand) == "7H 2C 7H 3C"
    hand.remove(Card.parse("7H"))
    assert str(hand) == "2C 7H 3C"


def test_a_loop_over_a_deck_goes_from_the_top_and_may_take_cards():
    deck, aces = Deck(), Hand()
    deck.stack(hand_of("5D AS AC"))
    assert (names(list(deck)[:3]), len(deck)) == ("5D AS AC", 52)
    for card in deck:
        if card.rank == "A":
            aces.add(card)
    assert (names(sorted(aces)), len(deck)) == ("AC AD AH AS", 48)


def test_a_deck_is_built_from_any_cards():
    deck, hand = Deck(2, cards=iter(hand_of("9S AH 9S"))), Hand()
    deck.deal(hand, 6)
    assert names(sorted(hand)) == "AH AH 9S 9S 9S 9S"
    deck.discard(hand, 0)
    deck.shuffle()
    assert (names(sorted(deck)), len(hand)) == ("AH AH 9S 9S 9S 9S", 0)
    assert list(Deck(cards=[])) == []


def test_a_deck_built_from_another_takes_nothing_from_it():
    first, hand = Deck(), Hand()
    second = Deck(cards=first)
    second.deal(hand, 5)
    hand.clear()
    assert (len(first), first.discards, len(second.discards)) == (52, [], 5)


def test_a_deck_says_how_to_give_it_cards():
    with pytest.raises(TypeError, match=r"Deck\(cards="):
        Deck(list(PACK))
    with pytest.raises(TypeError, match='"AS" is not a Card'):
        Deck(cards=["AS"])


def test_a_hand_says_that_a_name_is_not_a_card():
    with pytest.raises(TypeError, match='"AS" is not a Card'):
        Hand(["AS"])


def chi_squared(new_order, shuffles=5200):
    """Of where each card lands, counted from where it lay before the shuffle."""
    counts = Counter()
    for _ in range(shuffles):
        before, after = new_order()
        counts.update(enumerate(map({card: i for i, card in enumerate(before)}.get, after)))
    expected = shuffles / 52
    return sum((counts[i, j] - expected) ** 2 / expected for i in range(52) for j in range(52))


def test_the_shuffle_is_uniform_and_the_test_would_notice_if_not():
    rng = random.Random(7)
    deck = Deck(rng=rng)

    def ours():
        before = deck.cards
        deck.shuffle()
        return before, deck.cards

    def swap_each_with_any():
        cards = list(range(52))
        for i in range(52):
            j = rng.randrange(52)
            cards[i], cards[j] = cards[j], cards[i]
        return range(52), cards

    # The statistic has a mean of 52 * 51 and a standard deviation of about 73.
    assert abs(chi_squared(ours) - 2652) < 4 * 73
    assert chi_squared(swap_each_with_any) > 2652 + 10 * 73


def test_the_default_chance_is_not_the_seedable_kind():
    orders = []
    for _ in range(2):
        random.seed(1)
        orders.append(Deck().cards)
    assert orders[0] != orders[1]


def test_moving_or_erasing_a_card_uncovers_what_was_beneath():
    hand, felt, expected = hand_of("AS KH"), Felt(), Felt()
    felt.show_hand(hand, 5, 5, spacing=6)
    felt.move_card(11, 5, 60, 20)
    expected.show_card(hand[0], 5, 5)
    one_card = expected.image()
    expected.show_card(hand[1], 60, 20)
    assert felt.image() == expected.image() != one_card
    felt.erase_card(60, 20)
    assert felt.image() == one_card
    with pytest.raises(ValueError, match="No card"):
        felt.erase_card(60, 20)


def test_every_face_differs_and_every_back_is_the_same():
    def drawn(card, face_up):
        felt, hand = Felt(), Hand()
        hand.add(card, face_up)
        felt.show_hand(hand, 0, 0)
        return felt.image().tobytes()

    assert len({drawn(card, True) for card in PACK}) == 52
    assert len({drawn(card, False) for card in PACK}) == 1


def test_the_five_card_draw_example_runs(tmp_path):
    command = [sys.executable, ROOT / "examples/five_card_draw.py", tmp_path / "hand.png"]
    assert "5 in play" in subprocess.check_output(command, text=True)
    assert Image.open(tmp_path / "hand.png").getbbox() == (4, 18, 124, 46)


def test_a_hand_can_be_copied_and_its_cards_moved_in_a_loop():
    deck, hand, other = Deck(), Hand(), Hand()
    deck.deal(hand, 4)
    cards = list(hand)
    assert list(Hand(hand)) == list(hand) == cards
    for card in hand:
        other.add(card)
    assert (list(hand), list(other)) == ([], cards)

"""A game in progress can be copied to look ahead, or pickled to be played on later."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

from upcard import Card, Deck, Hand
from upcard.cards import PACK


def through_pickle(thing):
    return pickle.loads(pickle.dumps(thing))


def through_text_pickle(thing):
    return pickle.loads(pickle.dumps(thing, protocol=0))


each_way = pytest.mark.parametrize("copied", [copy.deepcopy, through_pickle, through_text_pickle])


def game(rng=None):
    """North holds AS and a hidden AS, south holds 7D, and 2C is thrown."""
    deck, north, south = Deck(2, rng), Hand(), Hand()
    deck.stack(map(Card.parse, ["AS", "AS", "2C", "7D", "KH"]))
    deck.deal(north)
    deck.deal(north, face_up=False)
    deck.deal(south, 2)
    deck.discard(south, 0)
    return deck, north, south


@each_way
@pytest.mark.parametrize("rng", [None, random.SystemRandom(), random.Random(1)], ids=type)
@pytest.mark.parametrize("first", ["deck", "hand", "card"])
def test_a_copy_plays_on_and_leaves_the_original_alone(copied, rng, first):
    original, old_north, old_south = game(rng)
    # They refer to each other, so the one that is reached first decides the order of rebuilding.
    start = {"deck": original, "hand": old_north, "card": old_south[0]}[first]
    _, deck, north, south = copied((start, original, old_north, old_south))
    assert (str(north), north.total, deck.cards) == ("AS ??", 11, original.cards)

    deck.replace(north, 1)
    north.add(south[0])
    assert (str(north), str(south)) == ("AS KH 7D", "")
    assert list(map(str, deck.discards)) == ["2C", "AS"]
    deck.shuffle()
    assert (Counter(deck), len(north)) == (Counter(PACK * 2), 0)

    assert (str(old_north), str(old_south), len(original)) == ("AS ??", "7D", 100)
    old_north.clear()
    assert list(map(str, original.discards)) == ["2C", "AS", "AS"]


@each_way
@pytest.mark.parametrize(("rng", "alike"), [(random.Random(1), True), (None, False)])
def test_a_copy_shuffles_alike_only_if_the_deck_is_seeded(copied, rng, alike):
    original, _, _ = game(rng)
    deck = copied(original)
    original.shuffle()
    deck.shuffle()
    assert (deck.cards == original.cards) == alike


def test_a_pickled_game_goes_on_in_another_process():
    program = (
        "import pickle, sys; deck, north, south = pickle.load(sys.stdin.buffer);"
        "deck.replace(north, 1); print(north, '/', *deck.discards)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(game()))
    assert printed.strip() == b"AS KH / 2C AS"


def test_a_shallow_copy_does_not_disturb_the_original():
    deck, north, south = game()
    copy.copy(deck).shuffle()
    copy.copy(north).clear()
    assert (len(deck), len(deck.discards), str(north)) == (100, 1, "AS ??")
    north.add(copy.copy(south[0]))
    assert (str(north), str(south)) == ("AS ?? 7D", "")

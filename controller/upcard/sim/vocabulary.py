"""One word of a script, from among those that may stand there."""

from upcard.errors import InputError, did_you_mean, either, quoted


def known_word(typed: str, kind: str, *known: str) -> str:
    word = typed.casefold()
    if word not in known:
        hint = did_you_mean(word, known)
        raise InputError(f"{quoted(word)} is not {kind}.{hint} Use {either(known)}.")
    return word

"""Labelling schemes. TOMN labels a token by what it is; BIO and BILOU by where it stands in its mention."""

from typing import Final

from tomn.text.lexicon import MODIFIER, NUMERAL, OTHER, TIME

SCHEMES: Final = ("tomn", "bio", "bilou")
OPENING: Final = ("B", "U")  # labels that start a mention, even right after another
CLOSING: Final = ("L", "U")


def labels_for(scheme: str, roles: list[str], mentions: list[int]) -> list[str]:
    """`mentions` has the number of the mention that each token is in, or -1."""
    labels = []
    for index, number in enumerate(mentions):
        is_first = index == 0 or mentions[index - 1] != number
        is_last = index + 1 == len(mentions) or mentions[index + 1] != number
        if number < 0:
            labels.append(OTHER)
        elif scheme == "tomn":
            labels.append(roles[index] if roles[index] in (TIME, NUMERAL) else MODIFIER)
        elif scheme == "bilou" and is_last:
            labels.append("U" if is_first else "L")
        else:
            labels.append("B" if is_first else "I")
    return labels

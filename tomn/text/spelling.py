"""Look up a word of the text with no string made of it, which would take longer than all the rest of tokenizing."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

LONGEST: Final = 12  # letters, of five bits each
UNLISTED: Final = -1


def key_of(text: str, start: i64, end: i64) -> i64:
    """Some letters from a to z as one number. 0 if they are too many, or not such letters."""
    key = i64(0)
    for position in range(start, end):
        code = i64(ord(text[position]))
        if not 97 <= code <= 122 or end - start > LONGEST:
            return 0
        key = key * 32 + code - 96
    return key


@final
class Spellings:
    """A hash table from the key of a form to its place in a list."""

    def __init__(self, forms: list[str]) -> None:
        size = 1 << (3 * len(forms)).bit_length()
        self._mask: Final[i64] = size - 1
        self._keys: Final = vec[i64]([0] * size)
        self._places: Final = vec[i32]([UNLISTED] * size)
        for place, form in enumerate(forms):
            if key := key_of(form, 0, len(form)):
                slot = self._slot(key)
                self._keys[slot], self._places[slot] = key, i32(place)

    def _slot(self, key: i64) -> i64:
        slot = ((key % 1_000_003) * 40_503 >> 3) & self._mask
        while self._keys[slot] != key and self._keys[slot] != 0:
            slot = (slot + 1) & self._mask
        return slot

    def place_of(self, key: i64) -> i64:
        return i64(self._places[self._slot(key)])

"""One spelling for text that people type in many, with every offset kept."""

import re
from typing import Final

_SPACES: Final = "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_INVISIBLE: Final = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
_PLAIN: Final = {
    **dict.fromkeys(_SPACES + _INVISIBLE, " "),
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("‘’‛ʼ´′", "'"),
    **dict.fromkeys("“”„", '"'),
    **{chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)},  # full-width forms
    "⁄": "/",
    "İ": "i",  # the one letter whose lower case is two characters
}
_ODD: Final = re.compile(rf"[{''.join(_PLAIN)}\ud800-\udfff]")


def _plain(match: re.Match[str]) -> str:
    return _PLAIN.get(match[0], "\ufffd")


def fold(text: str) -> str:
    """Lower case, with plain spaces, dashes, quotes and digits, and no lone surrogate. The length stays."""
    return (text if text.isascii() else _ODD.sub(_plain, text)).lower()

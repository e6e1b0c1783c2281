"""The rules' patterns, merged by their common beginnings."""

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import mypyc_attr


@final
@mypyc_attr(acyclic=True)
class Node:
    """A symbol is a lemma, a <class> or the type of a value."""

    def __init__(self) -> None:
        self.children: Final[dict[object, Node]] = {}
        # Each function that ends here, and the position in the match of each argument, or -1 for None.
        self.calls: Final[list[tuple[Callable[..., Any], list[int]]]] = []


PATTERNS: Final = Node()

"""The unordered table of rules. A rule is a typed function with a pattern and examples.

In a pattern, `word` is a lemma, `<prefix_plain>` a lexicon class, and `{name}` a slot that takes
what the parameter of that name is annotated with. `a|b` is either, and `a?` is optional.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from types import NoneType
from typing import Any, NamedTuple, TypeVar, get_args

from tomn.grammar.trie import PATTERNS, Node

Function = TypeVar("Function", bound=Callable[..., Any])


class Rule(NamedTuple):
    """`examples` map phrases to their values as news of Wednesday 13 March 2024, 10:00."""

    function: Callable[..., Any]
    examples: Mapping[str, str | None]
    rejects: Sequence[str]


RULES: list[Rule] = []
# For each lexicon class, the functions that turn a token's meaning and text into values.
READERS: dict[str, Callable[[str, str], Sequence[object]]] = {}


def rule(
    *patterns: str, examples: Mapping[str, str | None], rejects: Sequence[str] = ()
) -> Callable[[Function], Function]:
    """Register a function. It returns a value, a list of readings, or None to decline."""

    def register(function: Function) -> Function:
        slots = {name: get_args(hint) or (hint,) for name, hint in function.__annotations__.items()}
        del slots["return"]
        for pattern in patterns:
            for choice in product(*(_choices(item, slots, function.__name__) for item in pattern.split())):
                _insert([(symbol, name) for symbol, name in choice if symbol is not None], slots, function)
        RULES.append(Rule(function, examples, rejects))
        return function

    return register


def reads(*kinds: str) -> Callable[[Function], Function]:
    """Register the reader of the tokens of some lexicon classes or number shapes."""

    def register(function: Function) -> Function:
        READERS.update(dict.fromkeys(kinds, function))
        return function

    return register


def _choices(item: str, slots: dict[str, tuple[Any, ...]], rule_name: str) -> list[tuple[object, str]]:
    choices: list[tuple[object, str]] = [(None, "")] if item.endswith("?") else []
    for option in item.removesuffix("?").split("|"):
        if not option.startswith("{"):
            choices.append((option.replace("_", " "), ""))
        elif (name := option[1:-1]) in slots:
            choices += [(kind, name) for kind in slots[name] if kind is not NoneType]
        else:
            raise TypeError(f"the rule {rule_name} has no annotated parameter for its slot {option}")
    return choices


def _insert(match: list[tuple[object, str]], slots: dict[str, tuple[Any, ...]], function: Callable[..., Any]) -> None:
    node = PATTERNS
    for symbol, _ in match:
        if symbol not in node.children:
            node.children[symbol] = Node()
        node = node.children[symbol]
    names = [name for _, name in match]
    for name, kinds in slots.items():
        if name not in names and NoneType not in kinds:
            raise TypeError(f"the rule {function.__name__} can match without {name}, which may not be None")
    node.calls.append((function, [names.index(name) if name in names else -1 for name in slots]))

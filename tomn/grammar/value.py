"""A value that never changes. Compiled, it is made twenty times faster than a frozen dataclass."""

from typing import Any, ClassVar, TypeVar

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class Value:
    """`FIELDS` names the parameters of `__init__`, which are also its attributes."""

    FIELDS: ClassVar[tuple[str, ...]] = ()

    def fields(self) -> list[object]:
        return [getattr(self, name) for name in self.FIELDS]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value) or type(self) is not type(other):
            return False
        return all(getattr(self, name) == getattr(other, name) for name in self.FIELDS)

    def __hash__(self) -> int:
        return hash(tuple(self.fields()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.fields()))})"


Some = TypeVar("Some", bound=Value)


def replace(value: Some, **changes: Any) -> Some:
    return type(value)(**{name: getattr(value, name) for name in value.FIELDS} | changes)

"""The tagset: which domains, speech acts and concepts there are, and which concept may hold which."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from functools import cache
from typing import Any, Final

from tomn.data import data_file
from tomn.dialogue.semantics import NAME, NIL, Concept, Path, paths_of
from tomn.errors import SettingError
from tomn.text.config import read_settings

_DEFAULT: Final = data_file("lexicons", "dialogue_tagset.toml")

TIME_KEYS: Final = ("date", "time", "time_of")
_LISTS: Final = ("domains", "without_semantics", "speech_acts", "repairs", "top")
_CHOICES: Final = {"value": ("words", "time"), "effect": ("set", "clear", "none")}


@dataclass(frozen=True, slots=True)
class Rule:
    """What the tagset says of one concept.

    One with a `value` is a leaf that words fill. One that `needs` such a leaf gives it a role, as TO does a
    STATION. `state` is the inquiry's key that it fills. `time_of` says what the times under it are the times
    of, and `effect` what the values under it do to the inquiry.
    """

    holds: tuple[str, ...] = ()
    needs: str = ""
    value: str = ""
    state: str = ""
    time_of: str = ""
    effect: str = "set"


@dataclass(frozen=True, slots=True)
class Tagset:
    """`table` is the content of its TOML file, which a model stores."""

    table: Mapping[str, Any]
    domains: tuple[str, ...]
    without_semantics: tuple[str, ...]
    speech_acts: tuple[str, ...]
    repairs: tuple[str, ...]
    top: tuple[str, ...]
    aliases: Mapping[str, str]
    concepts: Mapping[str, Rule]

    def held_by(self, name: str) -> tuple[str, ...]:
        """What a concept may hold. "" is the top of a tree."""
        if not name:
            return self.top
        rule = self.concepts[name]
        return (*rule.holds, rule.needs) if rule.needs else rule.holds

    def is_role(self, name: str) -> bool:
        return bool(self.concepts[name].needs or self.concepts[name].value)

    def is_time(self, path: Path) -> bool:
        return self.concepts[path[-1]].value == "time"

    def role_of(self, path: Path) -> str:
        """The concept that names a slot: the TO of TO(STATION), but the TIME of DEPARTURE(TIME)."""
        return path[-2] if len(path) > 1 and self.concepts[path[-2]].needs == path[-1] else path[-1]

    def taken_apart(self, concepts: Sequence[Concept]) -> tuple[str, list[Path]]:
        """The head of a tree, if it has one, and the paths below it: DEPARTURE, and TO(STATION) and TIME."""
        if len(concepts) == 1 and not self.is_role(concepts[0].name):
            return concepts[0].name, list(paths_of(concepts[0].children))
        return "", list(paths_of(concepts))

    def put_together(self, head: str, paths: Sequence[Path]) -> tuple[Concept, ...]:
        """The reverse of `taken_apart`. Neighbours share a concept, unless it is a role."""
        groups: list[tuple[str, list[Path]]] = []
        for name, *rest in paths:
            if not groups or groups[-1][0] != name or self.is_role(name):
                groups.append((name, []))
            groups[-1][1].extend([tuple(rest)] if rest else [])
        children = tuple(Concept(name, self.put_together("", below)) for name, below in groups)
        return (Concept(head, children),) if head else children

    def state_keys(self) -> list[str]:
        rules = self.concepts.values()
        has_time = any(rule.value == "time" for rule in rules)
        return [*dict.fromkeys(rule.state for rule in rules if rule.state), *(TIME_KEYS if has_time else ())]


def suggestion(name: str, names: Collection[str]) -> str:
    """The nearest valid name or, where none is near, all of them."""
    folded = {one.lower(): one for one in names}
    near = get_close_matches(name[:100].lower(), folded, 1)
    return f"Did you mean {folded[near[0]]!r}?" if near else f"Use one of {', '.join(names)}."


def tagset_of(table: Mapping[str, Any]) -> Tagset:
    _check_known(table, [*_LISTS, "aliases", "concepts"], "key")
    domains, without_semantics, speech_acts, repairs, top = (_names(table.get(key, []), key) for key in _LISTS)
    if not domains or not speech_acts:
        raise SettingError("a tagset needs domains and speech_acts, each a list of names.")
    concepts = {name: _rule(name, one) for name, one in _table(table.get("concepts", {}), "concepts").items()}
    aliases = _table(table.get("aliases", {}), "aliases")
    _check_known(without_semantics, domains, "domain")
    _check_known([*repairs, *_names(list(aliases.values()), "aliases")], speech_acts, "speech act")
    tagset = Tagset(table, domains, without_semantics, speech_acts, repairs, top or tuple(concepts), aliases, concepts)
    for name in ["", *_names(list(concepts), "concepts")]:
        _check_known(tagset.held_by(name), concepts, "concept")
    return tagset


def _rule(name: str, content: object) -> Rule:
    table = _table(content, f"the concept {name}")
    _check_known(table, [one.name for one in fields(Rule)], f"key of {name}")
    plain = {key: value for key, value in table.items() if key != "holds"}
    for key, value in plain.items():
        if not isinstance(value, str):
            raise SettingError(f"the {key} of {name} must be a string.")
        _check_known([value], _CHOICES.get(key, [value]), f"{key} of {name}")
    rule = Rule(_names(table.get("holds", []), f"the holds of {name}"), **plain)
    if rule.value and (rule.holds or rule.needs):
        raise SettingError(f"{name} has a value, so it can hold no concept.")
    if rule.state in TIME_KEYS:
        raise SettingError(f'{name} cannot fill {rule.state!r}: the concepts with value = "time" do.')
    return rule


def _table(content: object, what: str) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise SettingError(f"{what} must be a table.")
    return content


def _names(content: object, what: str) -> tuple[str, ...]:
    if not isinstance(content, list) or not all(isinstance(one, str) and NAME.fullmatch(one) for one in content):
        raise SettingError(f"{what} must list names, with no space, comma or bracket in them.")
    if NIL in content:
        raise SettingError(f"{what}: {NIL} stands for no semantics, and can name nothing else.")
    return tuple(content)


def _check_known(names: Collection[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise SettingError(f"unknown {what}: {name!r}. {suggestion(name, known)}")


@cache
def default_tagset_text() -> str:
    return _DEFAULT.read_text("utf-8")


def load_tagset(path: str | os.PathLike[str] | None = None) -> Tagset:
    """The tagset in a TOML file. With no path, that of timetable inquiries."""
    return read_settings(_DEFAULT if path is None else path, tagset_of)

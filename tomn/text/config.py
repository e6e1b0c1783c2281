"""Files of settings, such as the conventions file."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from tomn.conventions import Conventions
from tomn.errors import DataError, SettingError
from tomn.text.decoding import decode, read_bytes

Settings = TypeVar("Settings")
Config: TypeAlias = Conventions | Mapping[str, Any] | str | os.PathLike[str] | None


def conventions_of(config: Config) -> Conventions:
    """`config` is the path of a TOML file, or what one would hold."""
    if config is None or isinstance(config, Conventions):
        return config or Conventions()
    if isinstance(config, Mapping):
        return Conventions.from_table(config)
    if not isinstance(config, str | os.PathLike):
        raise SettingError(f"config must be a path, a mapping or Conventions, not {type(config).__name__}.")
    return read_settings(config, Conventions.from_table, ' A line looks like region = "GB".')


def read_settings(path: str | os.PathLike[str], make: Callable[[dict[str, Any]], Settings], hint: str = "") -> Settings:
    """What `make` gives for a user's TOML file. Each error names the file, and one of syntax ends in `hint`."""
    import tomllib

    name = os.fspath(path)
    try:
        text = decode(read_bytes(Path(name)), name)
        return make(tomllib.loads("\n".join(text.replace("\xa0", " ").splitlines())))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingError(f"{name} is not valid TOML: {error}.{hint}") from None
    except DataError as error:
        raise SettingError(str(error)) from None
    except SettingError as error:
        raise SettingError(f"{name}: {error}") from None

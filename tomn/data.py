"""The files that install with the package."""

from importlib import import_module
from pathlib import Path


def data_file(package: str, name: str) -> Path:
    """importlib.resources would add a tenth to the time that tagging takes to start."""
    return Path(import_module(f"tomn.{package}").__path__[0], name)

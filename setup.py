"""Compile the tagging path with mypyc where a C compiler works. The rest is in pyproject.toml."""

import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED = ("time", "text", "learn", "grammar", "recognizer", "normalizer")
# Rules are registered by their annotations, which a compiled function loses; grammar/rules/ is
# not globbed. The others run once, or are values that users pickle.
INTERPRETED = {
    *("__init__", "interval", "reading", "decoding", "layout", "archive", "fit", "fit_ranker", "tune"),
    *("network", "fit_network"),
    *(
        "ranker",
        "weights",
        "table",
        "describe",
        "own_words",
        "reference",
        "model",
        "local",
        "config",
        "regions",
        "rrules",
        "period",
    ),
}


class CompileIfPossible(build_ext):
    """Without a working compiler, install the same modules interpreted."""

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"tomn is installed interpreted, which is slower: {error}")
            # The extensions need each other, so half of them is worse than none.
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


def extensions() -> list[Extension]:
    # Only a wheel is compiled: in an editable install a stale binary would hide every edit.
    if "bdist_wheel" not in sys.argv:
        return []
    from mypyc.build import mypycify

    paths = [path for package in COMPILED for path in sorted(Path("tomn", package).glob("*.py"))]
    modules = [str(path) for path in paths if path.stem not in INTERPRETED]
    # The interpreted modules import libraries that the build environment does not have.
    lenient = ["--follow-imports=silent", "--ignore-missing-imports", "--no-warn-unused-ignores"]
    compiled = mypycify([*lenient, *modules], group_name="tomn.fast_path", opt_level="2", debug_level="0")
    for extension in compiled:
        # A new compiler's new warning must not leave users with the slow build.
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
    return compiled


setup(ext_modules=extensions(), cmdclass={"build_ext": CompileIfPossible})

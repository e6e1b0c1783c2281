"""A frame of results as a table, CSV, JSON, Markdown, LaTeX or a heat map."""

import re
from pathlib import Path

import pandas as pd

from tomn.errors import SettingError
from tomn.formats.files import replacing
from tomn.text.layout import printable

PICTURES = (".png", ".svg", ".pdf")


def render(frame: pd.DataFrame, name: str) -> str:
    """CSV and JSON have a column for each number. The formats for reading set an interval beside its figure."""
    if name == "json":
        return str(frame.to_json(orient="records", double_precision=4)) + "\n"
    if name == "csv":
        # A spreadsheet would run a name that starts like a formula.
        safe = frame.map(lambda cell: re.sub(r"^(?=[=+\-@\t\r])", "'", cell) if isinstance(cell, str) else cell)
        return str(safe.to_csv(index=False, float_format="%.4f", lineterminator="\n"))
    shown = _for_reading(frame)
    if name == "latex":
        return str(shown.to_latex(index=False, escape=True))
    if name == "markdown":
        shown = shown.map(lambda cell: re.sub(r"([|<\\])", r"\\\1", cell))
    style = "pipe" if name == "markdown" else "simple"
    return str(shown.to_markdown(index=False, tablefmt=style, disable_numparse=True)) + "\n"


def _for_reading(frame: pd.DataFrame) -> pd.DataFrame:
    shown = {}
    for column in frame.columns:
        if not column.endswith(("_low", "_high")) and frame[column].notna().any():
            heading = column.replace("_", " ").replace("f1", "F1").replace("precision", "P").replace("recall", "R")
            shown[heading] = [_cell(row, column) for row in frame.to_dict("records")]
    return pd.DataFrame(shown)


def _cell(row: dict[str, object], column: str) -> str:
    value, low, high = row[column], row.get(f"{column}_low"), row.get(f"{column}_high")
    if pd.isna(value):
        return "-"
    if not isinstance(value, float):
        return printable(str(value))
    if column.endswith("_p"):
        return f"{value:.3f}"
    return f"{value:.2f}" if pd.isna(low) else f"{value:.1f} [{low:.1f}, {high:.1f}]"


def check_heat_map(path: Path) -> None:
    """To be called before a long experiment, and not after it."""
    from importlib.util import find_spec

    if path.suffix.lower() not in PICTURES:
        raise SettingError(f"{path}: the name of a heat map must end in {', '.join(PICTURES)}.")
    if find_spec("matplotlib") is None:
        raise SettingError("a heat map needs matplotlib. Install it, or tomn with the extra [plot].")


def heat_map(frame: pd.DataFrame, rows: str, columns: str, path: Path) -> None:
    """Strict and relaxed F1, by two columns of the frame."""
    from matplotlib.figure import Figure

    across, down = frame[columns].unique(), frame[rows].unique()
    figure = Figure(figsize=(3 + 2.6 * len(across), 1.6 + 0.6 * len(down)), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2, sharey=True), ("strict", "relaxed"), strict=True):
        grid = frame.pivot_table(f"{measure}_f1", rows, columns).reindex(index=down, columns=across).to_numpy()
        axes.imshow(grid, cmap="Blues", vmin=50, vmax=100, aspect="auto")
        for y, line in enumerate(grid):
            for x, value in enumerate(line):
                axes.text(x, y, f"{value:.1f}", ha="center", va="center", color="white" if value > 78 else "black")
        axes.set_xticks(range(len(across)), across, parse_math=False)
        axes.set_yticks(range(len(down)), down, parse_math=False)
        axes.set(title=f"{measure} F1", xlabel=columns, ylabel=rows)
        axes.label_outer()
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=120)

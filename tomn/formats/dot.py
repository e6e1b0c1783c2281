"""Graphviz: a graph for each document, without the arrows that two others imply."""

from collections import defaultdict

from tomn.document import Document
from tomn.formats.writing import WriteOptions, Writer
from tomn.text.layout import printable


def _quoted(*lines: object) -> str:
    """In a label, Graphviz reads a backslash and an HTML entity."""
    escaped = (printable(str(line)).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in lines)
    return '"' + "\\n".join(escaped) + '"'


def _render(document: Document, options: WriteOptions) -> str:
    events, timexes = document.events or (), [timex for timex in document.timexes or () if timex.text]
    names = {
        name: f"n{number}" for number, name in enumerate([*(one.eid for one in events), *(one.tid for one in timexes)])
    }
    lines = [f"digraph {_quoted(document.id)} {{", 'node [style=filled, color=white, fontname="sans-serif"];']
    lines += [f'{names[one.eid]} [label={_quoted(one.text[:200])}, fillcolor="#e4eaff"];' for one in events]
    lines += [
        f'{names[one.tid]} [label={_quoted(one.text, one.value or "")}, shape=box, fillcolor="#ffe9c2"];'
        for one in timexes
    ]
    later: dict[str, dict[str, None]] = defaultdict(dict)
    for relation in document.relations or ():
        source, target = names[relation.source], names[relation.target]
        if relation.relation == "equal":
            lines.append(f"{source} -> {target} [dir=none, style=dashed, constraint=false];")
        elif relation.relation != "vague":
            source, target = (source, target) if relation.relation == "before" else (target, source)
            later[source][target] = None
    for source, targets in later.items():
        lines += [f"{source} -> {one};" for one in targets if not any(one in later.get(via, ()) for via in targets)]
    return "\n  ".join(lines) + "\n}\n"


WRITER = Writer(_render)

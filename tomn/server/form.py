"""The page with an input box, a date and a domain."""

from collections.abc import Iterable, Mapping

from tomn.page.render import TAIL, as_text, head


def form_page(fields: Mapping[str, str], domains: Iterable[str], result: str = "", problem: str = "") -> str:
    """`fields` are what was sent, and are shown again. `result` is HTML."""
    text, date = (as_text(fields.get(name, "")) for name in ("text", "reference_time"))
    options = "".join(
        f"<option{' selected' * (name == fields.get('domain'))}>{as_text(name)}</option>" for name in domains
    )
    return (
        f'{head()}<form method="post" action="page">'
        f'<label>Text<textarea name="text" rows="{3 if result else 10}" required>\n{text}</textarea></label>'
        f'<label>Written on<input type="date" name="reference_time" value="{date}"></label>'
        f'<label>Domain<select name="domain">{options}</select></label><button>Show the timeline</button>'
        + f'<p role="alert">{as_text(problem)}</p>' * bool(problem)
        + f"</form>\n{result}{TAIL}"
    )

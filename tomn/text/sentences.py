"""Where sentences end, judged from the characters around one mark."""

from mypy_extensions import i64


def ends_sentence(text: str, position: i64) -> bool:
    """Whether a sentence ends at `text[position]`. This needs the text as given, with its capitals."""
    code = ord(text[position])
    if code == 10:
        return text[position + 1 : position + 3].lstrip("\r \t").startswith("\n")
    if code != 46 and code != 33 and code != 63:
        return False
    if position + 1 < len(text) and 48 <= ord(text[position + 1]) <= 122:  # "3.5", "U.S"
        return False
    rest = text[position + 1 : position + 8].lstrip("\"'”’)")
    if not rest[:1].isspace() or rest.lstrip()[:1].islower() or rest.lstrip()[:1].isdigit():
        return False
    # "Mr.", "Gen." and "U.S." are short and capitalised, or hold another full stop.
    word = text[max(0, position - 5) : position].rpartition(" ")[2]
    return code != 46 or not ("." in word or (len(word) <= 4 and word.istitle() and word != "May"))


def next_sentence_end(text: str, position: i64, limit: i64) -> i64:
    """Where the sentence at `position` ends, or `limit` if that is nearer."""
    while position < limit and not ends_sentence(text, position):
        position += 1
    return position


def next_paragraph_end(text: str, position: i64, limit: i64) -> i64:
    """Where the next blank line is, or `limit` if that is nearer."""
    feeds = returns = 0
    while position < limit and max(feeds, returns) < 2:
        code = ord(text[position])
        if code == 10:
            feeds += 1
        elif code == 13:
            returns += 1
        elif code != 32 and code != 9:
            feeds = returns = 0
        position += 1
    return position - (position < limit)

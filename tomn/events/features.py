"""What the default model sees of a word, of two events, and of an event and a time."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache

from tomn.document import Timex
from tomn.events.clauses import Clauses, Form
from tomn.events.passage import Passage
from tomn.events.scorer import Times

_BREAKS = (",", ";", ":", '"', "--", "(", ")")


def _size(count: int) -> int:
    return min(count.bit_length(), 6)


class Features:
    """The features of one passage."""

    def __init__(self, passage: Passage, times: Times, lexicon: Mapping[str, Form]) -> None:
        self._passage, self._times = passage, times
        self._clauses = clauses = Clauses(passage, times, lexicon)
        self._tags = [form.tag for form in clauses.forms]
        self._verbs = [[word for word in sentence if clauses.is_verb[word]] for sentence in passage.sentences]
        self._dates = [_date_class(timex, times.written) for timex in times.timexes]
        self._clause = cache(self._describe_clause)
        self._role = cache(self._describe_role)
        self._time_of = cache(self._nearest_time)

    def candidates(self) -> list[int]:
        return [word for word in range(len(self._tags)) if self._clauses.may_be_verb(word)]

    def of_word(self, word: int) -> list[str]:
        clauses, text = self._clauses, self._passage.words[word]
        tag = [self._tag(word, step) for step in (0, 1, 2, 3, -3, -2, -1)]
        stem, group = clauses.forms[word].stem, clauses.groups[word]
        return [
            *self._clause(word),
            f"end={text[-3:]}",
            f"capital={self._passage.is_capitalised[word]} hyphen={'-' in text} {tag[0]}",
            f"-2={self._word(word, -2)}",
            f"+2={self._word(word, 2)}",
            f"-3-2-1={tag[-3]} {tag[-2]} {tag[-1]}",
            f"-1 0 +1={tag[-1]} {tag[0]} {tag[1]}",
            f"0+1+2={tag[0]} {tag[1]} {tag[2]}",
            f"word+1={text} {tag[1]}",
            f"-1word={tag[-1]} {text}",
            f"stem group={stem} {group}",
        ]

    def of_pair(self, heads: Sequence[int], one: int, other: int) -> list[str]:
        first, second, events_between = heads[one], heads[other], other - one - 1
        clauses, passage = self._clauses, self._passage
        is_near = passage.sentence_of[first] == passage.sentence_of[second]
        place = "same" if is_near else "next"
        (a_group, a_opener), (b_group, b_opener) = self._role(first), self._role(second)
        a, b = clauses.forms[first], clauses.forms[second]
        features = [
            *(f"1{name}" for name in self._clause(first)),
            *(f"2{name}" for name in self._clause(second)),
            f"{place} events={_size(events_between)}",
            f"{place} words={_size(second - first)}",
            f"{place} groups={a_group}|{b_group}",
            f"{place} openers={a_opener}|{b_opener}",
            f"{place} 1={a_group} {a_opener}",
            f"{place} 2={b_group} {b_opener}",
            f"{place} alike={a.stem == b.stem} {a.is_saying}",
            f"{place} quoted={clauses.is_quoted[first]} {clauses.is_quoted[second]} {a.is_saying} {b.is_saying}",
            f"{place} dates={self._date_order(first, second)}",
            f"stems={a.stem} {b.stem}",
        ]
        if is_near:
            verbs = sum(clauses.is_verb[first + 1 : clauses.group_starts[second]])
            features += [f"between={tag}" for tag in self._joints(first, second)]
            features += [f"verbs={min(verbs, 3)} {b_opener} {b_group}", f"verbs={min(verbs, 3)} {a_opener} {a_group} 1"]
            if not verbs:
                features += [
                    f"governs={a.stem} {b_group}",
                    f"joined={' '.join(self._joints(first, second)[-3:])} {b_group}",
                ]
        else:
            start = passage.sentences[passage.sentence_of[second]].start
            features.append(f"paragraph={passage.opens_paragraph(start)} {a.is_saying} {b.is_saying}")
        return features

    def of_link(self, heads: Sequence[int], number: int, time: int) -> list[str]:
        event, events = heads[number], heads[max(0, number - 2) : number + 3]
        words, timex, clauses = self._times.words[time], self._times.timexes[time], self._clauses
        side, low, high = ("after", event, words.start) if event < words.start else ("before", words.stop - 1, event)
        place = f"{side} {min(sum(low < other < high for other in events), 2)}"
        verbs = min(sum(clauses.is_verb[low + 1 : high]), 3)
        times = len({clauses.time_at[word] for word in range(low + 1, high) if word in clauses.time_at})
        lead, (group, opener) = self._word(words.start, -1), self._role(event)
        lead_tag, follower = self._tag(words.start, -1), self._tag(words.stop - 1, 1)
        return [
            *self._clause(event),
            *(f"{side} between={tag}" for tag in self._joints(low, high)),
            *(f"time word={word}" for word in self._passage.words[words.start : words.stop][:6]),
            f"{place} verbs={verbs}",
            f"{place} words={_size(high - low)}",
            f"{place} times={min(times, 2)}",
            f"{place} lead={lead_tag}",
            f"{place} then={follower}",
            f"{place} group={group}",
            f"{place} opener={opener}",
            f"{place} type={timex.type}",
            f"{side} verbs={verbs} {lead_tag} {follower}",
            f"{side} lead={lead}",
            f"lead2={self._tag(words.start, -2)} {lead_tag}",
            f"date={self._dates[time]} {group}",
            f"date={self._dates[time]} {side} {verbs}",
            f"opens={words.start == self._sentence(event).start + (lead_tag != 'edge')} {place}",
        ]

    def _describe_clause(self, word: int) -> list[str]:
        clauses, passage, sentence = self._clauses, self._passage, self._sentence(word)
        form, start = clauses.forms[word], clauses.group_starts[word]
        group, opener = self._role(word)
        verbs = self._verbs[passage.sentence_of[word]]
        earlier, later = [one for one in verbs if one < start], [one for one in verbs if one > word]
        saying = "".join(str(int(any(clauses.forms[one].is_saying for one in side))) for side in (earlier, later))
        features = [
            "",
            f"word={passage.words[word]}",
            f"stem={form.stem}",
            f"group={group}",
            f"-1={self._word(start, -1)}",
            f"+1={self._word(word, 1)}",
            f"before={self._tag(start, -1)} {group}",
            f"before2={self._tag(start, -2)} {self._tag(start, -1)}",
            f"after={self._tag(word, 1)} {form.kind}",
            f"opener={opener}",
            f"opener={opener} {group}",
            f"verbs={min(len(earlier), 3)} {min(len(later), 2)}",
            f"saying={saying} {clauses.is_quoted[word]} {form.is_saying}",
            f"saying={saying} {group}",
            f"sentence={min(passage.sentence_of[word], 3)}",
            f"first={self._tags[sentence.start]} {min(len(earlier), 2)}",
            *(f"inside={passage.words[one]}" for one in range(start, word)),
            *(f"subject={passage.words[one]}" for one in range(max(sentence.start, start - 3), start - 1)),
            *(f"object={passage.words[one]}" for one in range(word + 2, min(sentence.stop, word + 5))),
        ]
        if earlier:
            last = earlier[-1]
            joint = " ".join(self._joints(last, start)[-2:])
            features += [
                f"last={clauses.forms[last].stem} {joint == ''} {start - last < 3}",
                f"last={self._role(last)[0]}|{joint}|{form.kind}",
                f"last opener={self._role(last)[1]}|{opener}",
                f"last group={self._role(last)[0]} {_size(start - last)}",
                *{f"earlier={self._role(one)[0]}": None for one in earlier},
            ]
        if later:
            joint = " ".join(self._joints(word, clauses.group_starts[later[0]])[:2])
            features += [f"next={self._role(later[0])[0]}|{joint}", f"next={form.kind}|{joint}|{min(len(earlier), 1)}"]
        features += {
            f"under={self._tags[one]}": None
            for one in range(sentence.start, start)
            if clauses.forms[one].kind in ("modal", "negation", "opener")
        }
        if (time := self._time_of(word)) is not None:
            words = self._times.words[time]
            features += [
                f"time={self._dates[time]}",
                f"time={self._tag(words.start, -1)} {self._times.timexes[time].type}",
            ]
        return features

    def _describe_role(self, word: int) -> tuple[str, str]:
        """Its verb group, and what opens its clause."""
        clauses, sentence = self._clauses, self._sentence(word)
        start, opener = clauses.group_starts[word], "start"
        for other in range(start - 1, sentence.start - 1, -1):
            form = clauses.forms[other]
            if form.kind == "opener" or (form.kind == "preposition" and other == start - 1):
                is_bare = other == start - 1
                opener = f"{form.tag} {'bare' * is_bare}"
                if is_bare or form.tag not in ("and", "or", "as", "than"):
                    break
            elif form.tag in _BREAKS and (other == start - 1 or form.tag != ","):
                opener = form.tag
                break
            elif clauses.is_verb[other]:
                has_comma = "," in self._tags[other:start]
                opener = opener if opener != "start" else f"{'say' if form.is_saying else 'verb'} {',' * has_comma}"
                break
        return clauses.groups[word] + " say" * clauses.forms[word].is_saying, opener

    def _nearest_time(self, word: int) -> int | None:
        """The time in a word's own clause, as far as verbs tell."""
        clauses, sentence = self._clauses, self._sentence(word)
        for others in (range(word + 1, sentence.stop), range(clauses.group_starts[word] - 1, sentence.start - 1, -1)):
            for other in others:
                if other in clauses.time_at:
                    is_taken = other < word and any(clauses.is_verb[sentence.start : other]) and word - other > 4
                    return None if is_taken else clauses.time_at[other]
                if clauses.is_verb[other] and clauses.forms[other].kind not in ("-ing", "plain"):
                    break
        return None

    def _date_order(self, first: int, second: int) -> str:
        a, b = self._time_of(first), self._time_of(second)
        if a is None or b is None:
            return f"{'-' if a is None else self._dates[a]}|{'-' if b is None else self._dates[b]}"
        one, other = self._times.timexes[a].interval, self._times.timexes[b].interval
        if not one or not other:
            return "unknown"
        return "overlap" if one.overlaps(other) else "before" if _wall(one.start) < _wall(other.start) else "after"

    def _joints(self, low: int, high: int) -> list[str]:
        forms = self._clauses.forms[low + 1 : high]
        return [form.tag for form in forms if form.kind == "opener" or form.tag in _BREAKS]

    def _sentence(self, word: int) -> range:
        return self._passage.sentences[self._passage.sentence_of[word]]

    def _word(self, word: int, step: int) -> str:
        if word + step not in self._sentence(word):
            return "edge"
        tag = self._tags[word + step]
        return tag if tag in ("name", "number") else self._passage.words[word + step]

    def _tag(self, word: int, step: int) -> str:
        return self._tags[word + step] if word + step in self._sentence(word) else "edge"


def _wall(moment: datetime | None) -> datetime:
    return (moment or datetime.min).replace(tzinfo=None)


def _date_class(timex: Timex, written: datetime | None) -> str:
    """How long before or after the text was written."""
    if timex.interval is None or written is None:
        return timex.value if timex.value and timex.value.endswith("_REF") else str(timex.type)
    start, end, now = _wall(timex.interval.start), _wall(timex.interval.end), _wall(written)
    if start.date() > now.date():
        return "future"
    days = (now - start).days
    return f"{'past' if end <= now else 'present'} {sum(days > most for most in (0, 1, 7, 45, 400))}"

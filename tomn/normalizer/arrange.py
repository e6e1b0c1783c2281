"""How a document's mentions belong together, before any has a value.

A clock time has a host, which is its day. The members of a range or a list are partners, day with day
and clock time with clock time: in "Monday at 9 to Friday at 5", Friday's partner is Monday.
"""

from typing import Final

from tomn.grammar.meanings import NOW, Duration, Meaning, Recurrence, Time, Vague
from tomn.grammar.operators import anchored, at_time, offset, open_grain, shift, within
from tomn.normalizer.context import NEAR, Context
from tomn.recognizer.mention import CHANGE, NONE, RANGE, UNLINKED, Mention
from tomn.text.cues import FUTURE, PAST, verb_near
from tomn.text.requests import asks_for_change, verb_of_command
from tomn.text.sentences import next_sentence_end
from tomn.time.cell import CENTURY, DAY, YEAR, Grain

_NOT_BEFORE_HOST: Final = ("after", "before", "from", "since", "starting", "beginning", "by", "until")
_FARTHEST_HOST: Final = 6  # mentions away


def arrange(mentions: list[Mention], context: Context) -> None:
    is_joined = False
    for number, mention in enumerate(mentions):
        is_joined |= mention.touches or mention.link != UNLINKED
        if mention.preposition == "in" or (context.commands and mention.following == "from"):
            mention.target = _target(mentions, number, context)
    if len(mentions) < 2 or not (is_joined or context.looks_ahead):
        return
    if context.looks_ahead:
        _mark_changes(mentions, context)
    _find_hosts(mentions, context)
    for number in range(1, len(mentions)):
        if mentions[number].link != UNLINKED:
            _link(mentions, number)


def is_present(mention: Mention) -> bool:
    first = mention.meanings[0] if mention.meanings else None
    return isinstance(first, Vague) and first.value == "PRESENT_REF"


def _target(mentions: list[Mention], number: int, context: Context) -> Time | None:
    """ "In an hour" points ahead, but not in "it sold out in an hour" or "the first in ten years"."""
    mention = mentions[number]
    lengths = [one for one in mention.meanings if isinstance(one, Duration)]
    if not lengths or lengths[0].side or lengths[0].sense == "counted" or context.follows_story:
        return None
    if mention.following == "from" and number + 1 < len(mentions) and mentions[number + 1].touches:
        if not is_present(mentions[number + 1]):
            return None
    elif mention.preposition != "in" or context.folded.startswith("the", mention.start) or mention.following == "'s":
        return None
    elif context.commands:
        if verb_of_command(context.text, context.folded, mention.start, mention.end).tense == PAST:
            return None
    else:
        verb = verb_near(context.text, context.folded, mention.start, mention.end)
        is_plan = verb.tense == FUTURE or (context.looks_ahead and verb.tense != PAST)
        if not is_plan:
            return None
    # A calendar needs the day that "in two weeks" lands on. In prose it is only as fine as its unit.
    today = offset(shift(anchored(NOW), DAY, 0), lengths[0], 1) if context.looks_ahead else None
    return today or offset(anchored(NOW), lengths[0], 1)


def _mark_changes(mentions: list[Mention], context: Context) -> None:
    """After "move", the first "to" says where to. A later one is a range again: "to Friday from 2 to 4"."""
    since = 0
    for mention in mentions:
        if mention.preposition == "to" and asks_for_change(context.text, context.folded, since, mention.start):
            mention.link = CHANGE if mention.link == RANGE else mention.link
            since = mention.end


def hole_of(mention: Mention) -> Grain | None:
    """What a mention leaves for a host to settle: "at 3" its day, "Friday" its week, "the 9th" its month."""
    time = mention.meanings[0] if mention.meanings else None
    if not isinstance(time, Time) or (time.sense == "military" and mention.preposition != "at"):
        return None
    hole = open_grain(time)
    return hole if hole is not CENTURY and time.sense != "this" else None


def settled(inner: Meaning, outer: Meaning | None) -> Meaning | None:
    if not isinstance(inner, Time):
        return None
    if isinstance(outer, Recurrence):
        return at_time(outer, inner) if open_grain(inner) is DAY or isinstance(outer.every, Duration) else None
    grain = outer.grain if isinstance(outer, Time) else None
    fits = grain is not None and grain is not YEAR and (grain is open_grain(inner) or grain.is_part_of_day())
    return within(inner, outer) if fits and isinstance(outer, Time) else None


def _can_host(host: Mention, guest: Mention) -> bool:
    for outer in host.meanings:
        # The Friday of "every week until Friday" is its end, not its day.
        if isinstance(outer, Recurrence) and hole_of(guest) is not DAY and guest.preposition in _NOT_BEFORE_HOST:
            continue
        for inner in guest.meanings:
            if settled(inner, host.target or outer) is not None:
                return True
    return False


def _find_hosts(mentions: list[Mention], context: Context) -> None:
    first = 0
    while first < len(mentions):
        hole, last = hole_of(mentions[first]), first
        if hole is not None:
            while (
                last + 1 < len(mentions) and mentions[last + 1].link != UNLINKED and hole_of(mentions[last + 1]) is hole
            ):
                last += 1
            _host_run(mentions, first, last)
            is_alone = mentions[first].host == NONE and mentions[first].link == UNLINKED
            if is_alone and hole is DAY and context.commands:
                mentions[first].host = _far_host(mentions, first, last, context)
        first = last + 1


def _host_run(mentions: list[Mention], first: int, last: int) -> None:
    """A day beside a range of hours is that of its start, so "10pm to 2am on Friday" ends on Saturday."""
    head, tail = mentions[first], mentions[last]
    has_before = head.touches and head.link == UNLINKED and _can_host(mentions[first - 1], head)
    after = mentions[last + 1] if last + 1 < len(mentions) else None
    has_after = (
        after is not None and after.touches and after.link == UNLINKED and after.preposition not in _NOT_BEFORE_HOST
    )
    has_after = has_after and after is not None and _can_host(after, tail) and after.following != "at"
    before = mentions[first - 1]
    if has_before and not (has_after and before.guest != NONE):
        head.host = first - 1
        if last > first and before.link == RANGE:  # "Monday to Friday from 9 to 5" starts on Monday
            head.host = first - 2
        else:
            before.guest = first
        if has_after and last > first and hole_of(mentions[last + 1]) is not DAY:
            tail.host, mentions[last + 1].guest = last + 1, last
    elif has_after:
        head.host, mentions[last + 1].guest = last + 1, first
    elif (
        hole_of(head) is not YEAR
        and head.touches
        and _can_host(before, head)
        and (before.guest == NONE or head.link == UNLINKED)
    ):
        head.host = first - 1  # "change Friday to 3pm"


def _far_host(mentions: list[Mention], first: int, last: int, context: Context) -> int:
    """The nearest day in the sentence, however many words away: "at 3 with the whole team on Friday"."""
    head, tail = mentions[first], mentions[last]
    for number in range(first - 1, max(-1, first - 1 - _FARTHEST_HOST), -1):
        if not _share_sentence(mentions[number], head, context):
            break
        if _can_host(mentions[number], head) and hole_of(mentions[number]) is not DAY:
            return number
    for number in range(last + 1, min(len(mentions), last + 1 + _FARTHEST_HOST)):
        day = mentions[number]
        # The day that "my 3pm" is moved to is not the one that it is on.
        if not _share_sentence(tail, day, context) or day.preposition in ("to", "until"):
            break
        if _can_host(day, head) and hole_of(day) is not DAY:
            is_taken = (
                number + 1 < len(mentions) and mentions[number + 1].touches and hole_of(mentions[number + 1]) is DAY
            )
            return NONE if is_taken else number
    return NONE


def _share_sentence(earlier: Mention, later: Mention, context: Context) -> bool:
    return later.start - earlier.end < NEAR and next_sentence_end(context.text, earlier.end, later.start) == later.start


def _day_of(mentions: list[Mention], number: int) -> int:
    host = mentions[number].host
    return host if host != NONE and mentions[host].guest == number else number


def _finest(mentions: list[Mention], number: int) -> int:
    guest = mentions[number].guest
    return number if guest == NONE or _day_of(mentions, guest) != number else guest


def _link(mentions: list[Mention], number: int) -> None:
    mention = mentions[number]
    if mention.host == number - 1:
        return
    begin, end = _finest(mentions, number - 1), _finest(mentions, number)
    if mention.link == RANGE and begin != end:
        mentions[end].begin = begin
    if hole_of(mention) is DAY and mention.host == NONE:
        partner, follower = begin, number
    else:
        partner, follower = _day_of(mentions, number - 1), _day_of(mentions, number)
    if partner < follower and mentions[partner].follower == NONE and mentions[follower].partner == NONE:
        mentions[partner].follower, mentions[follower].partner = follower, partner
        mentions[follower].partner_link = mention.link

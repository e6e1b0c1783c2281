"""TimeML's EVENT, MAKEINSTANCE and TLINK. A relation here is between starts, as in MATRES."""

from collections.abc import Iterator

from tomn.document import Document, Event, Relation

Attributes = dict[str, str]

_BETWEEN_EVENTS = {
    **dict.fromkeys(("BEFORE", "IBEFORE", "INCLUDES", "ENDED_BY"), "before"),
    **dict.fromkeys(("AFTER", "IAFTER", "IS_INCLUDED", "DURING", "ENDS"), "after"),
    **dict.fromkeys(("SIMULTANEOUS", "IDENTITY", "BEGINS", "BEGUN_BY"), "equal"),
}
_WITH_A_TIME = {
    **dict.fromkeys(("BEFORE", "IBEFORE"), "before"),
    **dict.fromkeys(("AFTER", "IAFTER"), "after"),
    **dict.fromkeys(("IS_INCLUDED", "INCLUDES", "SIMULTANEOUS", "DURING", "IDENTITY"), "equal"),
}
_WRITTEN = {"before": "BEFORE", "after": "AFTER", "equal": "SIMULTANEOUS"}  # TimeML has no vague


def _eid(eiid: str) -> str:
    return f"e{eiid.removeprefix('ei')}"


def events_of(text: str, spans: dict[str, tuple[int, int]], instances: list[Attributes]) -> tuple[Event, ...]:
    """One for each instance, since links name instances: "ei7" is the event "e7". `spans` are those of the tags."""
    found = {_eid(one.get("eiid", "")): spans.get(one.get("eventID", "")) for one in instances} or spans
    events = (Event(eid, *span, text[span[0] : span[1]]) for eid, span in found.items() if span)
    return tuple(sorted(events, key=lambda event: event.start))


def relations_of(links: list[Attributes]) -> tuple[Relation, ...]:
    def end(link: Attributes, event_key: str, time_key: str) -> str:
        return _eid(link[event_key]) if event_key in link else link.get(time_key, "")

    return tuple(
        Relation(
            end(link, "eventInstanceID", "timeID"),
            end(link, "relatedToEventInstance", "relatedToTime"),
            (_WITH_A_TIME if {"timeID", "relatedToTime"} & link.keys() else _BETWEEN_EVENTS).get(
                link.get("relType", ""), "vague"
            ),
        )
        for link in links
    )


def event_tags(document: Document) -> dict[str, str]:
    """The id that each event has in TimeML, whose schema wants "e" and a number."""
    return {event.eid: f"e{number}" for number, event in enumerate(document.events or (), 1)}


def link_lines(document: Document) -> Iterator[str]:
    """Tense and aspect are not marked, and the schema's word for that is NONE."""
    instances = {eid: f"ei{tag[1:]}" for eid, tag in event_tags(document).items()}
    for eiid in instances.values():
        yield (f'<MAKEINSTANCE eiid="{eiid}" eventID="{_eid(eiid)}" pos="VERB" tense="NONE" aspect="NONE"/>\n')
    firm = (relation for relation in document.relations or () if relation.relation in _WRITTEN)
    for number, relation in enumerate(firm, 1):
        source, target = instances.get(relation.source), instances.get(relation.target)
        kind = "IS_INCLUDED" if relation.relation == "equal" and source and not target else _WRITTEN[relation.relation]
        start = f'eventInstanceID="{source}"' if source else f'timeID="{relation.source}"'
        end = f'relatedToEventInstance="{target}"' if target else f'relatedToTime="{relation.target}"'
        yield f'<TLINK lid="l{number}" {start} {end} relType="{kind}"/>\n'

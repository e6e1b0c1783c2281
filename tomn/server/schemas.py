"""The bodies of requests and answers, for checking the former and for OpenAPI."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tomn.document import Event, Relation


class DocumentIn(BaseModel):
    """A line of JSON Lines. What it says of itself wins over the server's settings."""

    model_config = ConfigDict(strict=True)

    text: str = Field(examples=["We met last Friday."])
    id: str | int | None = None
    reference_time: str | None = Field(None, examples=["2024-03-13T09:00"])
    domain: str | None = Field(None, examples=["news"])
    timezone: str | None = Field(None, examples=["Europe/London"])
    date_order: Literal["mdy", "dmy"] | None = None


class IntervalOut(BaseModel):
    start: str
    end: str


class AlternativeOut(BaseModel):
    value: str
    probability: float


class TimexOut(BaseModel):
    tid: str
    start: int
    end: int
    text: str
    type: Literal["DATE", "TIME", "DURATION", "SET"]
    value: str | None
    confidence: float
    grain: str | None = None
    interval: IntervalOut | None = None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    anchor_id: str | None = None
    begin_id: str | None = None
    end_id: str | None = None
    uncertain: bool | None = None
    rrule: str | None = None
    alternatives: list[AlternativeOut] | None = None


class DocumentOut(BaseModel):
    id: str | int
    timexes: list[TimexOut]


class EventIn(BaseModel):
    model_config = ConfigDict(strict=True)

    start: int
    end: int
    eid: str | None = None


class StoryIn(DocumentIn):
    """`events` are used in place of the model's."""

    events: list[EventIn] | None = None


class StoryOut(DocumentOut):
    events: list[Event]
    relations: list[Relation]
    timeline: list[dict[str, str]]


class DucklingIn(BaseModel):
    """Duckling's form."""

    text: str = Field(examples=["see you tomorrow at 8pm"])
    locale: str | None = Field(None, examples=["en_GB"])
    lang: str | None = Field(None, examples=["en"])
    tz: str | None = Field(None, examples=["Europe/Berlin"])
    reftime: float | None = Field(None, allow_inf_nan=False, description="Milliseconds since 1970")
    dims: str | None = Field(None, examples=['["time"]'], description="A JSON list, or null")
    latent: bool = False


class DucklingOut(BaseModel):
    body: str
    start: int
    end: int
    dim: Literal["time", "duration"]
    latent: bool
    value: dict[str, object]


class Problem(BaseModel):
    detail: str

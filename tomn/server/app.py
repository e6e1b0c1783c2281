"""The routes, and where each request is worked on."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from multiprocessing import get_context
from typing import Any, Final

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from starlette.requests import ClientDisconnect

import tomn
from tomn.server.answers import Answer, Service, problem
from tomn.server.schemas import DocumentIn, DocumentOut, DucklingIn, DucklingOut, Problem, StoryIn, StoryOut
from tomn.workers import new_pool, run

SETTINGS_VARIABLE: Final = "TOMN_SERVE"  # uvicorn starts each worker afresh, so this is how they are told
# Compiled code keeps the interpreter's lock, so a thread would not do: all but short bodies go to other
# processes, in one lane for each of these sizes.
_SHORT: Final = 1_000
_LONG: Final = 50_000
_SLOW_ROUTES: Final = ("timeline", "page")  # these share a lane of their own
_MOST_WAITING: Final = 64  # in one lane


class _Lane:
    """One process, started when it is first needed."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def answer(self, request: tuple[str, bytes]) -> Answer:
        if self._waiting >= _MOST_WAITING:
            return problem(429, "too many large requests are waiting. Send this one again later.")
        pool = self._pool = self._pool or new_pool(self._service, 1, get_context("spawn"))
        self._waiting += 1
        try:
            answer: Answer = await asyncio.wrap_future(pool.submit(run, request))
        except BrokenProcessPool:
            self._pool = None if self._pool is pool else self._pool
            return problem(503, "the process that was tagging this request was killed. Send it again.")
        finally:
            self._waiting -= 1
        return answer

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


async def _body_of(request: Request, limit: int) -> bytes | None:
    """None if it is past the limit, which is known before all of it is read."""
    body = bytearray()
    if int(request.headers.get("content-length", 0)) > limit:
        return None
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            return None
    return bytes(body)


def _documented(media_type: str, schema: dict[str, Any], answer: Any) -> dict[str, Any]:
    """The routes read their own bodies, so OpenAPI is told of them here."""
    problems = {413: "Too large", 422: "Bad input", 429: "Too many large requests"}
    return {
        "response_model": answer,
        "responses": {status: {"model": Problem, "description": about} for status, about in problems.items()},
        "openapi_extra": {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}},
    }


def create_app(service: Service) -> FastAPI:
    medium, long, stories = _Lane(service), _Lane(service), _Lane(service)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        service.tagger({}).parse("at 3")  # so that the first caller does not wait for the model
        yield
        for lane in (medium, long, stories):
            lane.close()

    async def respond(route: str, request: Request) -> Response:
        try:
            body = await _body_of(request, service.most_bytes)
        except ClientDisconnect:
            return Response(status_code=400)
        if body is None:
            status, content = problem(413, f"the body is larger than the limit of {service.most_bytes:,} bytes.")
        elif route in _SLOW_ROUTES:
            status, content = await stories.answer((route, body))
        elif len(body) <= _SHORT:
            status, content = service((route, body))
        else:
            status, content = await (medium if len(body) <= _LONG else long).answer((route, body))
        return Response(content, status, media_type="text/html" if content.startswith(b"<") else "application/json")

    # The pages at /docs and /redoc would load their scripts from another host.
    app = FastAPI(title="tomn", version=tomn.__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    shared_schemas: dict[str, Any] = {}

    def one_or_many(given: type[DocumentIn], answer: Any) -> dict[str, Any]:
        one = given.model_json_schema(ref_template="#/components/schemas/{model}")
        shared_schemas.update(one.pop("$defs", {}))
        documents = {"anyOf": [one, {"type": "array", "items": one, "maxItems": service.most_documents}]}
        return _documented("application/json", documents, answer | list[answer])

    @app.post("/timeline", **one_or_many(StoryIn, StoryOut))
    async def timeline(request: Request) -> Response:
        """As /tag, with events, their relations and their order."""
        return await respond("timeline", request)

    @app.post("/tag", **one_or_many(DocumentIn, DocumentOut))
    async def tag(request: Request) -> Response:
        """The timexes of one document, or of each in a list."""
        return await respond("tag", request)

    form = DucklingIn.model_json_schema()

    @app.post("/parse", **_documented("application/x-www-form-urlencoded", form, list[DucklingOut]))
    async def parse(request: Request) -> Response:
        """Duckling's time and duration entities."""
        return await respond("parse", request)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": tomn.__version__}

    @app.api_route("/page", methods=["GET", "POST"], include_in_schema=False)
    async def page(request: Request) -> Response:
        return await respond("page", request) if request.method == "POST" else HTMLResponse(service.form({}))

    @app.get("/", include_in_schema=False, response_model=None)
    async def front(request: Request) -> Response | dict[str, str]:
        """A browser gets the page. Probes that look for Duckling here get the health check."""
        return await (page(request) if "text/html" in request.headers.get("accept", "") else health())

    app.openapi()["components"]["schemas"].update(shared_schemas)
    return app


def app_from_environment() -> FastAPI:
    return create_app(Service(**json.loads(os.environ[SETTINGS_VARIABLE])))

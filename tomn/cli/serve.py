"""tomn serve"""

import json
import os
import socket
from argparse import ArgumentParser, Namespace

from tomn.cli.console import say
from tomn.cli.tagging import MODELS_HELP, add_tagger, settings_of, tagger_of
from tomn.errors import SettingError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=8000, metavar="N", help="default: 8000")
    add("--host", default="127.0.0.1", metavar="ADDRESS", help="default: 127.0.0.1, which only this machine can reach")
    add("--workers", type=int, default=1, metavar="N", help="so many processes; default: 1")
    add("--max-body", type=int, default=10_000_000, metavar="BYTES", help="default: 10000000")
    add("--max-batch", type=int, default=1000, metavar="N", help="documents in one request; default: 1000")
    add_tagger(parser, takes_model=False)
    add("--model", action="append", default=[], metavar="FILE", help=MODELS_HELP)


def run(options: Namespace) -> None:
    if not 0 < options.port < 65_536 or min(options.workers, options.max_body, options.max_batch) < 1:
        raise SettingError("--port must be from 1 to 65535, and --workers, --max-body and --max-batch at least 1.")
    try:
        import uvicorn

        from tomn.server.app import SETTINGS_VARIABLE
    except ImportError:
        raise SettingError(
            "the server needs FastAPI and uvicorn. Install the extra: pip install 'tomn[serve]'."
        ) from None
    source: str | os.PathLike[str] = "bundled"
    if options.model:
        from tomn.events.interface import sorted_models

        options.model, source = sorted_models(options.model)
    options.model = options.model or None
    tagger_of(options)  # refuses a wrong setting here, and not in each worker
    try:
        socket.create_server(
            (options.host, options.port), family=socket.AF_INET6 if ":" in options.host else socket.AF_INET
        ).close()
    except OSError as error:
        raise SettingError(f"cannot listen on {options.host}:{options.port}: {error.strerror}.") from None
    limits = {"most_bytes": options.max_body, "most_documents": options.max_batch}
    service = {
        "settings": settings_of(options),
        "reference_time": options.reference_time,
        "event_model": source,
        **limits,
    }
    os.environ[SETTINGS_VARIABLE] = json.dumps(service, default=os.fspath)
    say(f"Serving on http://{options.host}:{options.port}. Open it in a browser, or see /openapi.json.")
    # No access log: a caller may put its text in the URL.
    uvicorn.run(
        "tomn.server.app:app_from_environment",
        factory=True,
        host=options.host,
        port=options.port,
        workers=options.workers,
        access_log=False,
        log_level="warning",
    )

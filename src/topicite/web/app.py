"""The application: the page, its components and the API, behind the guard."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from topicite.errors import TopiciteError
from topicite.reports.html import ASSETS
from topicite.web.guard import Guard
from topicite.web.routes import build, drafts, status, topics, works
from topicite.web.workspace import Workspace

_STATIC = Path(__file__).with_name("static")


def create_app(workspace: Workspace, token: str | None = None) -> Guard:
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which no browser runs
    app = FastAPI(
        title="topicite",
        version=version("topicite"),
        summary="Citation suggestions from a local library. An error is an object with a `detail` to show.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # this and ReDoc load their scripts from other hosts
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={TopiciteError: _bad_input, RequestValidationError: _bad_request},
    )
    app.state.workspace = workspace
    for routes in (status, drafts, works, topics, build):
        app.include_router(routes.router, prefix="/api")
    app.add_api_route("/", lambda: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    app.mount("/assets", StaticFiles(directory=ASSETS))
    return Guard(app, token)


async def _bad_input(request: Request, error: TopiciteError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 400)


async def _bad_request(request: Request, error: RequestValidationError) -> JSONResponse:
    """One message, as for every other error; FastAPI's own answer would send the whole body back."""
    first = error.errors()[0]
    return JSONResponse({"detail": f"{'.'.join(map(str, first['loc']))}: {first['msg']}."}, 422)

"""Who may talk to the server, how much they may send, and what a browser may do with its answers."""

import secrets
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_BYTES = 512 * 2**20
MAX_JSON_BYTES = 96 * 2**20

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass
class Guard:
    """With a `token`, every request must bring it. Without one, it must be addressed to loopback.

    Either rule stops a web site that points its own name at this machine.
    """

    app: ASGIApp
    token: str | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        refusal = _check_origin(request) or self._check_access(request) or _check_size(request)
        return await (refusal or self.app)(scope, receive, send_with_headers)

    def _check_access(self, request: Request) -> Response | None:
        name, port = _host_and_port(request)
        if self.token is None:
            return None if is_loopback(name) else _refusal(403, "Open this page as localhost or 127.0.0.1.")
        cookie = f"topicite-{port if port.isdecimal() else ''}"  # a browser shares cookies between ports
        if self._is_token(request.query_params.get("token")) and request.scope["path"] == "/":
            response = RedirectResponse("/", 303)  # takes the token out of the address bar
            response.set_cookie(cookie, self.token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._is_token(bearer) or self._is_token(request.cookies.get(cookie)):
            return None
        return _refusal(401, "This server needs its token. Open the address that `topicite serve` printed.")

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), str(self.token).encode())


def _host_and_port(request: Request) -> tuple[str, str]:
    host = request.headers.get("host", "")
    name, colon, port = host.rpartition(":")
    return (name, port) if colon and "]" not in port else (host, "")


def _check_origin(request: Request) -> Response | None:
    """Another site may link to the page, but may not call the API."""
    origin, host = request.headers.get("origin"), request.headers.get("host")
    is_foreign = origin not in (None, f"http://{host}", f"https://{host}") or (
        request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.scope["path"] != "/"
    )
    return _refusal(403, "Requests from other sites are refused.") if is_foreign else None


def _check_size(request: Request) -> Response | None:
    """The HTTP server reads no more than the announced length, so checking that is enough."""
    if "transfer-encoding" in request.headers:
        return _refusal(411, "Send the body with a Content-Length.")
    limit = MAX_UPLOAD_BYTES if request.scope["path"] == "/api/build" else MAX_JSON_BYTES
    if int(request.headers.get("content-length", 0)) > limit:
        return _refusal(
            413, f"That is over the limit of {limit // 2**20} MiB. Use the topicite command for it."
        )
    return None


def _refusal(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail}, status)

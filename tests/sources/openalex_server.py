"""A loopback stand-in for OpenAlex that enforces the limits in its documentation."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


def item(number, title=None, cites=(), **fields):
    return {
        "id": f"https://openalex.org/W{number}",
        "doi": f"https://doi.org/10.1000/{number}",
        "ids": {"pmid": f"https://pubmed.ncbi.nlm.nih.gov/{number}"},
        "title": title or f"Study {number} of topic models",
        "publication_year": 2000,
        "authorships": [{"author": {"display_name": "A. Author"}}],
        "abstract_inverted_index": {"Abstract": [0], str(number): [1]},
        "referenced_works": [f"https://openalex.org/W{cited}" for cited in cites],
        "is_retracted": False,
    } | fields


class OpenAlex(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.works = []
        self.merged = {}
        self.budget = 1000
        self.failures = []
        """The (status, headers, body) of the next answers."""
        self.requests = []
        """The (address, Authorization header) of each request."""

    def answer(self, address):
        path, query = unquote(urlsplit(address).path), dict(parse_qsl(urlsplit(address).query))
        if self.failures:
            return self.failures.pop(0)
        if len(address) > 4094 or int(query.get("per_page", 25)) > 100 or "." in query.get("select", ""):
            return 400, {}, {"message": "Past a documented limit."}
        if path != "/works":
            return self._single(path.removeprefix("/works/"))
        cost = 10 if "search" in query or ".search:" in query.get("filter", "") else 1
        if cost > self.budget:
            return 429, {"X-RateLimit-Remaining": self.budget, "X-RateLimit-Reset": 7200}, {}
        self.budget -= cost
        return self._page(query)

    def _single(self, name):
        if name in self.merged:
            return 301, {"Location": f"/works/{self.merged[name]}"}, {}
        found = [
            work
            for work in self.works
            if _matches(work, *(name if ":" in name else f"openalex:{name}").split(":", 1))
        ]
        return (200, {}, found[0]) if found else (404, {}, {})

    def _page(self, query):
        found = [work for work in self.works if _matches(work, "title.search", query.get("search", ""))]
        for condition in filter(None, query.get("filter", "").split(",")):
            name, _, values = condition.partition(":")
            if not values or values.count("|") >= 100:
                return 400, {}, {"message": f"Invalid filter: {name}"}
            found = [
                work for work in found if any(_matches(work, name, value) for value in values.split("|"))
            ]
        start = int(query.get("cursor", "*").replace("*", "0"))
        page = found[start : start + int(query.get("per_page", 25))]
        results = [{name: work.get(name) for name in query["select"].split(",")} for work in page]
        cursor = str(start + len(page)) if page and "cursor" in query else None
        return 200, {}, {"meta": {"count": len(found), "next_cursor": cursor}, "results": results}


def _matches(work, name, value):
    match name:
        case "title.search":
            return set(value.lower().split()) <= set(re.findall(r"\w+", work["title"].lower()))
        case "cites":
            return f"https://openalex.org/{value}" in work["referenced_works"]
        case "pmid":
            return work["ids"]["pmid"].endswith(f"/{value}")
    return (work[{"openalex": "id", "doi": "doi"}[name]] or "").endswith(f".org/{value}")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        status, headers, body = self.server.answer(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass

"""Requests to OpenAlex: the key, backing off, and the daily budget."""

import re
from time import sleep
from typing import Any

import httpx

from topicite.errors import InputError, TopiciteError
from topicite.sources.cleaning import plain
from topicite.sources.json_values import at, string
from topicite.sources.openalex.works import short_id

_ATTEMPTS = 6
_LONGEST_WAIT = 60
_SEARCH_COST = 10


class ServiceError(TopiciteError):
    """OpenAlex could not be reached, or refused a request."""


class BudgetSpentError(ServiceError):
    """The day's allowance of requests is used up."""


class Connection:
    def __init__(self, address: str, key: str = "") -> None:
        if not re.fullmatch(r"[!-~]*", key):
            raise InputError("The OpenAlex key holds a space or an unusual character. Copy it again.")
        if not re.fullmatch(r"https?://[\w.\[\]:-]+(/[\w./-]*)?", address):
            raise InputError("The OpenAlex address must look like https://api.openalex.org.")
        self.address, self._key = address.rstrip("/"), key
        headers = {"User-Agent": "topicite"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self._http = httpx.Client(headers=headers, timeout=httpx.Timeout(60, connect=10))

    def close(self) -> None:
        self._http.close()

    def get(self, path: str, query: dict[str, str]) -> Any:
        """The JSON answer, or None if there is no such work."""
        for _ in range(_ATTEMPTS):
            response = self._patiently(path, query)
            # A merged work points to its successor. Only the id is taken, so no other host is ever asked.
            successor = short_id(response.headers.get("Location", "").partition("?")[0].rpartition("/")[2])
            if not (response.is_redirect and successor):
                break
            path = f"works/{successor}"
        if response.status_code == httpx.codes.NOT_FOUND and path != "works":
            return None
        answer = _json(response)
        if not response.is_success or not isinstance(answer, dict):
            raise self._refusal(response.status_code, answer)
        return answer

    def _patiently(self, path: str, query: dict[str, str]) -> httpx.Response:
        cost = _SEARCH_COST if "search" in query or ".search:" in query.get("filter", "") else 1
        wait = 0.0
        for attempt in range(_ATTEMPTS):
            sleep(wait)
            wait = 2.0**attempt
            try:
                response = self._http.get(f"{self.address}/{path}", params=query)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                failure = f"could not be reached ({type(error).__name__}). Check the connection"
                if (
                    isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.InvalidURL)
                    and attempt
                ):
                    break  # Without a network, half a minute of trying helps nobody.
                continue
            if response.status_code not in (403, 429) and not response.is_server_error:
                return response
            failure = f"keeps answering with status {response.status_code}. Check the key, or wait a while"
            wait = max(wait, _number(response, "Retry-After") or 0)
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                self._check_budget(response, cost, wait)
            wait = min(wait, _LONGEST_WAIT)
        raise ServiceError(
            f"{self.address} {failure}, then run the same command: it goes on where it stopped."
        )

    def _check_budget(self, response: httpx.Response, cost: int, wait: float) -> None:
        remaining = _number(response, "X-RateLimit-Remaining")
        if (remaining is not None and remaining < cost) or wait > _LONGEST_WAIT:
            hours = (_number(response, "X-RateLimit-Reset") or wait) / 3600
            when = f"in {hours:.1f} hours" if hours >= 0.1 else "after midnight UTC"
            advice = "" if self._key else " A free key in OPENALEX_API_KEY gives ten times the budget."
            raise BudgetSpentError(
                f"Today's OpenAlex budget is spent. Run the same command {when}: "
                f"it goes on where it stopped.{advice}"
            )

    def _refusal(self, status: int, answer: Any) -> ServiceError:
        if status == httpx.codes.UNAUTHORIZED:
            return ServiceError("OpenAlex wants a valid key. Put yours in OPENALEX_API_KEY.")
        message = string(at(answer, "message") or at(answer, "error")) or "not an answer of OpenAlex"
        message = plain(message.replace(self._key, "[key]") if self._key else message)[:300]
        return ServiceError(f"{self.address} answered with status {status}: {message}")


def _json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except (ValueError, RecursionError):
        return None


def _number(response: httpx.Response, header: str) -> float | None:
    value = response.headers.get(header, "")
    return float(value) if re.fullmatch(r"-?\d{1,12}(\.\d+)?", value) else None

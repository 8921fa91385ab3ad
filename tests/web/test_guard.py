import pytest

from topicite.errors import InputError
from topicite.web import guard, server

TOKEN = "a-token-for-tests"


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "example.org"}, 403),
        ({"Host": "127.0.0.1.example.org"}, 403),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_host_and_origin_are_checked(serve, http, headers, code):
    response = http.get(f"{serve().url}api/status", headers=headers)
    assert response.status_code == code
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_token_is_needed_everywhere_and_moves_to_a_cookie(serve, http):
    url = serve(token=TOKEN).url
    for path in ("", "api/status", "static/app.js", "?token=wrong", "?token=é", f"api/status?token={TOKEN}"):
        assert http.get(url + path).status_code == 401
    assert http.get(f"{url}api/status", headers={"Authorization": f"Bearer {TOKEN}"}).is_success
    entered = http.get(f"{url}?token={TOKEN}")
    assert entered.headers["Location"] == "/"
    assert "HttpOnly" in entered.headers["Set-Cookie"]
    assert http.get(f"{url}api/status").is_success
    http.cookies.clear()


def test_an_address_that_is_not_loopback_gets_a_token(serve, http, monkeypatch):
    assert not any(map(guard.is_loopback, ["0.0.0.0", "::", "192.0.2.1", ""]))
    monkeypatch.setattr(server, "is_loopback", lambda address: False)
    started = serve()
    assert len(started.token) >= 32
    assert http.get(started.url).status_code == 401


def test_sizes_are_limited(serve, http, monkeypatch):
    monkeypatch.setattr(guard, "MAX_JSON_BYTES", 100)
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 1000)
    url = serve().url
    assert http.post(f"{url}api/recommend", json={"text": "a" * 100}).status_code == 413
    assert http.post(f"{url}api/build", files={"files": ("a.bib", b"a" * 1000)}).status_code == 413
    assert http.post(f"{url}api/recommend", content=iter([b"{}"])).status_code == 411


def test_only_the_pages_own_files_are_served(serve, http):
    url = serve().url
    assert http.get(f"{url}assets/dom.js").headers["Content-Type"].startswith("text/javascript")
    assert {http.get(url + path).status_code for path in ("static/%2e%2e/app.py", "docs", "redoc")} == {404}


def test_a_busy_port(serve, monkeypatch):
    taken = int(serve().url.strip("/").rpartition(":")[2])
    with pytest.raises(InputError, match="Change --host or --port"):
        serve(port=taken)
    monkeypatch.setattr(server, "DEFAULT_PORT", taken)
    assert f":{taken}/" not in serve(port=None).url

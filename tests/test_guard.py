"""The server answers only its own pages. Requests are handed to the middleware in memory."""

import asyncio
import tomllib

import pytest
from starlette.responses import PlainTextResponse
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from lithoapp.locations import DASHBOARD
from lithoapp.ui import guard


@pytest.fixture
def lookups(monkeypatch):
    asked = []
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append("external"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: asked.append("internal"))
    return asked


def answer(kind, guarded=True, **headers):
    async def streamlit(scope, receive, send):
        if scope["type"] == "http":
            return await PlainTextResponse("ok")(scope, receive, send)
        is_url_from_allowed_origins(headers["origin"])
        return await send({"type": "websocket.accept"})

    app, sent = streamlit, []
    for layer in reversed(guard.middleware() if guarded else []):
        app = layer.cls(app, **layer.kwargs)

    async def send(message):
        sent.append(message)

    raw = [(name.encode(), value.encode()) for name, value in headers.items()]
    asyncio.run(app({"type": kind, "headers": raw, "path": "/"}, None, send))
    return sent[0]


def test_a_foreign_page_is_refused_before_streamlit_looks_up_the_machines_address(lookups):
    foreign = {"host": "localhost:8501", "origin": "https://elsewhere.example"}
    assert answer("websocket", **foreign)["type"] == "websocket.close"
    assert answer("http", **foreign)["status"] == 403
    assert lookups == []
    answer("websocket", guarded=False, **foreign)
    assert "external" in lookups


def test_a_foreign_host_name_is_refused():
    assert answer("http", host="elsewhere.example:8501")["status"] == 400


def test_its_own_pages_are_served_with_a_policy_against_outside_requests(lookups):
    own = {"host": "localhost:8501", "origin": "http://localhost:8501"}
    assert answer("websocket", **own)["type"] == "websocket.accept"
    policy = dict(answer("http", **own)["headers"])[b"content-security-policy"]
    assert policy.startswith(b"default-src 'self'")
    assert lookups == []


def test_the_configuration_is_private():
    config = tomllib.loads((DASHBOARD / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False

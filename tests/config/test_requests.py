import httpx
import pytest
from django.test import Client

from tests.config.helpers import raw
from tests.server import cookie


@pytest.mark.parametrize("path", ["/api/campaigns", "/sign-in/", "/static/x", "/nothing"])
def test_an_oversize_request_is_refused_before_its_body_is_sent(server, path):
    assert " 413 " in raw(server, f"POST {path} HTTP/1.1\r\nContent-Length: {10**10}")


@pytest.mark.parametrize(
    ("method", "path", "host", "status", "words"),
    [
        ("GET", "/sign-in/", "localhost", 200, "Pull up a chair"),
        ("GET", "/nothing", "localhost", 404, "Nothing on this napkin"),
        ("GET", "/join/%00/", "localhost", 404, "Nothing on this napkin"),
        ("GET", "/sign-in/%00%ff/", "localhost", 410, "napkin link"),
        ("POST", "/sign-in/", "localhost", 403, "gone stale"),
        ("GET", "/", "elsewhere.test", 400, "--public-url"),
    ],
)
def test_every_page_is_a_real_one_under_a_strict_policy(server, method, path, host, status, words):
    response = httpx.request(method, server.url + path, headers={"Host": host})
    assert response.status_code == status
    assert words in response.text
    assert "/css/every-page.css" in response.text
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_form_from_another_port_is_refused_even_with_a_token(server):
    with httpx.Client(base_url=server.url) as browser:
        form = {"name": "Sid", "csrfmiddlewaretoken": cookie(browser.get("/sign-up/"), "csrf")[1]}
        response = browser.post("/sign-up/", data=form, headers={"Origin": "http://127.0.0.1:1"})
    assert response.status_code == 403


def test_opening_a_forms_address_is_explained(pat):
    response = pat.browser.get("/account/device/")
    assert response.status_code == 405
    assert "Back to the start" in response.text


@pytest.mark.causes_errors("Internal Server Error")
def test_a_fault_in_the_server_shows_a_page_and_none_of_its_insides(db, monkeypatch):
    monkeypatch.setattr("config.views.Player", None)
    response = Client(HTTP_HOST="localhost", raise_request_exception=False).get("/healthz")
    assert response.status_code == 500
    assert "Napkin fumbled" in response.text
    assert "AttributeError" not in response.text

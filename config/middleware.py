from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.middleware.gzip import GZipMiddleware
from servestatic.middleware import ServeStaticMiddleware

from accounts.middleware import View
from accounts.problems import problem

POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["Content-Security-Policy"] = POLICY
        # Pages are personal, and must not come back from a cache after their player signs out.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def follow_addresses(get_response: View) -> View:
    """What comes through the tunnel came by HTTPS, while the host's own address stays plain."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST", "")
        if split_domain_port(host)[0] not in settings.ALLOWED_HOSTS:
            settings.ADDRESSES.look_again()
        if not (settings.ADDRESSES.is_tunnel(host) and isinstance(request, ASGIRequest)):
            return get_response(request)
        request.scope = {**request.scope, "scheme": "https"}
        response = get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = True
        return response

    return middleware


def explain_wrong_method(get_response: View) -> View:
    """Django answers one with a blank page, and the API's library with plain text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 405:
            return response
        allowed = response.headers.get("Allow", "")
        detail = f"This address takes {allowed}, not {request.method}."
        explained = problem(request, 405, "Not that way", detail)
        explained.headers["Allow"] = allowed
        return explained

    return middleware


class CompressText(GZipMiddleware):
    """Pictures and archives are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        return super().process_response(request, response) if is_text else response


class ServeStatic(ServeStaticMiddleware):  # type: ignore[misc]
    def immutable_file_test(self, path: str, url: str) -> bool:
        return True  # see config/static.py

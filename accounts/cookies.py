"""Each server has cookies of its own name. A browser may hold its session under an older one."""

import re
from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.middleware import View

SESSION = re.compile(r"napkin_session(_[0-9a-f]+)?=[a-z0-9]{32}")  # 0.1.0 had no tag
OLD_CSRF = "napkin_csrf"


def session_key(cookies: Mapping[str, str]) -> str | None:
    """From this server's cookie or, failing that, any of Napkin's that names a session here."""
    if key := cookies.get(settings.SESSION_COOKIE_NAME):
        return key
    keys = session_cookies(cookies).values()
    ours = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    return ours.values_list("pk", flat=True).first()


def session_cookies(cookies: Mapping[str, str]) -> dict[str, str]:
    return {name: key for name, key in cookies.items() if SESSION.fullmatch(f"{name}={key}")}


def template_names(request: HttpRequest) -> dict[str, str]:
    return {"csrf_cookie": settings.CSRF_COOKIE_NAME}


def carry_over(get_response: View) -> View:
    """Copy an older cookie. It stays too, for a host who goes back to the older version."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name, sent = settings.SESSION_COOKIE_NAME, dict(request.COOKIES)
        if OLD_CSRF in sent:  # for a page that was open during an upgrade
            request.COOKIES.setdefault(settings.CSRF_COOKIE_NAME, sent[OLD_CSRF])
        if not (key := session_key(sent)):
            return get_response(request)
        request.COOKIES[name] = key
        response = get_response(request)
        if key != request.session.session_key and not request.session.modified:
            # It had ended before this request. The browser may hold its successor by now.
            response.cookies.pop(name, None)
        elif key != request.session.session_key:
            forget(key, sent, response)
        elif key != sent.get(name):
            remember(key, response)
        return response

    return middleware


def remember(key: str, response: HttpResponse) -> None:
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        key,
        max_age=settings.SESSION_COOKIE_AGE,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(key: str, cookies: Mapping[str, str], response: HttpResponse) -> None:
    """A session that has ended. A restore could bring it back, and sign this browser in again."""
    for name, value in session_cookies(cookies).items():
        if value == key and name not in response.cookies:
            response.delete_cookie(name, settings.SESSION_COOKIE_PATH)

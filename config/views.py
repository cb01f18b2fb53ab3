"""The health check, and the pages for when something is wrong."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import Player
from accounts.problems import problem
from sessions.plumbing import database, process_pool
from sessions.writing import writer


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    fault = what_is_wrong()
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status=503 if fault else 200)


def what_is_wrong() -> str | None:
    Player.objects.exists()  # `server_error` answers for the database
    database.release()
    if writer.thread.is_stuck():
        return "Actions are not being stored."
    if not process_pool.is_working():
        return "Worker processes can't be started."
    return None


@login_not_required
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs in order to put Napkin on its home screen."""
    return render(request, "manifest.json", content_type="application/manifest+json")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "If this is your server, start it with --public-url and the address that you used."
        return problem(request, 400, "Napkin doesn't know this address", advice)
    if isinstance(exception, RequestDataTooBig):
        return problem(request, 413, "That is too big", "The request is over the size limit.")
    return problem(request, 400, "That didn't make sense", "Napkin could not read the request.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, "Not for you", str(exception) or "You may not do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and try again. Napkin needs cookies to be allowed."
    return problem(request, 403, "That form has gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "There is nothing here, or it belongs to a table where you have no seat."
    return problem(request, 404, "Nothing on this napkin", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if (error := sys.exception()) and database.is_outage(error):
        advice = f"The server can't do that just now: {database.trouble(error)}. Tell its host."
        return problem(request, 503, "Napkin is stuck", advice)
    advice = "Something went wrong on the server. Try again; the host's log says more."
    return problem(request, 500, "Napkin fumbled", advice)

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.problems import problem
from rules.errors import Refusal
from sessions.errors import status_of


class RefusalMiddleware(MiddlewareMixin):
    """Answer a refusal that no view dealt with."""

    # As the innermost, this has Django run all the others in one thread, and not hop for each.
    async_capable = False

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return problem(request, status_of(error), "That didn't work", str(error))
        return None

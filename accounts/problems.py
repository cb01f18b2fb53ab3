from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

SENT_BY_SCRIPTS = ("application/json", "application/octet-stream")


def problem(request: HttpRequest, status: int, title: str, detail: str) -> HttpResponse:
    """An error as a page for people, a line for a dialog, or JSON for programs."""
    is_api = request.path.startswith(f"{settings.PREFIX}/api/")
    if is_api or request.content_type in SENT_BY_SCRIPTS:
        return JsonResponse({"detail": detail}, status=status)
    template = "problem_detail.html" if "HX-Request" in request.headers else "problem.html"
    # With no request, so that it renders even when sessions or the database are what failed.
    page = render_to_string(template, {"title": title, "detail": detail})
    return HttpResponse(page, status=status)

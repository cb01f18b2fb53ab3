"""The API as a whole, and how it words its errors."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError

from rules.errors import Refusal
from sessions.api import actions
from sessions.api.base import StrictJson, TokenAuth
from sessions.errors import details_of, status_of
from sessions.plumbing import features

api = NinjaAPI(
    title="Napkin",
    description="Make a token on your account page, or with `napkin token NAME`.",
    auth=TokenAuth(),
    parser=StrictJson(),
    docs=Swagger({"validatorUrl": None}),
)
for module in (actions, *features.modules("api")):
    api.add_router("", module.router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return JsonResponse(details_of(refusal), status=status_of(refusal))


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    first = error.errors[0]
    place, *path = first["loc"]
    if place == "body" and len(path) < 2:  # the first step is only our name for all of it
        return JsonResponse({"detail": "Send a JSON object."}, status=400)
    answer = {"detail": f"“{path[-1]}” is wrong: {first['msg']}.", "field": path[-1]}
    return JsonResponse(answer, status=404 if place == "path" else 400)


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    cause = f": {error.__cause__}" if error.__cause__ else ""
    return JsonResponse({"detail": f"{error}{cause}."}, status=error.status_code)


@api.exception_handler(AuthenticationError)
def unknown(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    detail = "Send a valid token in the header “Authorization: Bearer TOKEN”."
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})

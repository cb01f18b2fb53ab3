"""Answers that are files, and not pages."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import cache_control

# For an address that changes whenever its content does.
FOR_GOOD = {"private": True, "max_age": 365 * 24 * 3600, "immutable": True}
for_good = cache_control(**FOR_GOOD)


def attachment(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)


def file_stem(title: object, otherwise: str) -> str:
    """A player's own words, made fit for any system's file names."""
    return slugify(str(title), allow_unicode=True)[:60] or otherwise


def webp(picture: bytes | memoryview) -> HttpResponse:
    return HttpResponse(picture, content_type="image/webp")


def svg(picture: str) -> HttpResponse:
    return HttpResponse(picture, content_type="image/svg+xml")

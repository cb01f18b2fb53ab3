"""Answers that are files, and not pages."""

import asyncio
import os
from collections.abc import AsyncIterator
from typing import IO

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import cache_control

PIECE = 512 * 1024

# For an address that changes whenever its content does.
FOR_GOOD = {"private": True, "max_age": 365 * 24 * 3600, "immutable": True}
for_good = cache_control(**FOR_GOOD)


def attachment(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type, headers=headers)


def download(file: IO[bytes], content_type: str, name: str) -> HttpResponseBase:
    """Send a file a piece at a time, and close it. Under ASGI, `FileResponse` holds all of it."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if size <= PIECE:
        with file:
            return attachment(file.read(), content_type, name)
    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Content-Length": str(size),
    }
    return StreamingHttpResponse(pieces(file), content_type, headers=headers)


async def pieces(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        while piece := await asyncio.to_thread(file.read, PIECE):
            yield piece


def file_stem(title: object, otherwise: str) -> str:
    """A player's own words, made fit for any system's file names."""
    return slugify(str(title), allow_unicode=True)[:60] or otherwise


def webp(picture: bytes | memoryview) -> HttpResponse:
    return HttpResponse(picture, content_type="image/webp")


def svg(picture: str) -> HttpResponse:
    return HttpResponse(picture, content_type="image/svg+xml")

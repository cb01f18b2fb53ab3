from typing import Any

from django.http import HttpRequest
from ninja import Schema
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic import TypeAdapter
from pydantic_core import from_json

from accounts.models import Player


class TokenAuth(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return Player.objects.with_api_token(token)


class StrictJson(Parser):
    """Python's own reader lets through lone surrogates, which no database can store."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body)


class Call(HttpRequest):
    """A request with a valid token."""

    auth: Player


class Made(Schema):
    id: int


def body(schema: dict[str, Any], content_type: str = "application/json") -> dict[str, Any]:
    """Document a body that the view reads by itself."""
    return {"requestBody": {"required": True, "content": {content_type: {"schema": schema}}}}


BYTES = body({"type": "string", "format": "binary"}, "application/octet-stream")


def schema_of(adapter: TypeAdapter[Any]) -> dict[str, Any]:
    """The JSON Schema of each model in a union, written out in place for the OpenAPI page."""
    whole = adapter.json_schema()

    def in_place(part: Any) -> Any:
        if isinstance(part, list):
            return [in_place(each) for each in part]
        if isinstance(part, dict) and "$ref" in part:
            return in_place(whole["$defs"][part["$ref"].removeprefix("#/$defs/")])
        return {key: in_place(part[key]) for key in part} if isinstance(part, dict) else part

    return {key: in_place(whole[key]) for key in whole.keys() & {"oneOf", "anyOf"}}

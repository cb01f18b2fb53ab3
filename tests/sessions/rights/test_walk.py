"""Eight people try every address in routes.py and every action in actions.py."""

import json
import re
from unittest.mock import MagicMock

import markdown_it
import pytest
from django.urls import URLResolver, get_resolver

from sessions.live import routing
from sessions.writing import catalogue
from tests.sessions.rights import rows
from tests.sessions.rights.actions import deeds
from tests.sessions.rights.furnishing import MARKUP, furnish, secrets
from tests.sessions.rights.routes import routes
from tests.sessions.rights.walking import Walk

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def walk(django_db_setup, django_db_blocker):
    """Walked once, for all of these tests to look back on."""
    with django_db_blocker.unblock():
        empty = rows.stored()
        try:
            it = furnish()
            return it, list(Walk(it).steps())
        finally:
            rows.put_back(empty)


@pytest.fixture
def steps(walk):
    return walk[1]


def addresses(patterns, start=""):
    for each in patterns:
        address = start + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(each.pattern))
        if isinstance(each, URLResolver):
            yield from addresses(each.url_patterns, address)
        else:
            yield address


def test_every_address_has_a_stated_rule():
    served = set(addresses([*get_resolver().url_patterns, *routing.routes]))
    assert served == {route.pattern for route in routes(MagicMock())}


def test_every_action_has_a_stated_rule():
    public = {kind.model_fields["action"].default for kind in catalogue.discover()}
    assert public == {deed.action for deed in deeds(MagicMock())}


def none_of(steps):
    assert not (found := "\n".join(map(str, steps))), found


def test_nobody_breaks_the_server(steps):
    none_of(step for step in steps if step.status >= 500)


def test_those_who_may_get_through(steps):
    none_of(step for step in steps if step.may and step.is_refused)


def test_those_who_may_not_are_refused_and_change_nothing(steps):
    forbidden = [step for step in steps if step.may is False]
    none_of(step for step in forbidden if not step.is_refused)
    none_of(step for step in forbidden if step.changed)


def test_a_secret_reaches_those_who_may_know_it_and_nobody_else(walk):
    it, steps = walk
    for marker, may_know in secrets(it).items():
        # Whole, since a number's digits turn up by chance in digests and in times.
        whole = re.compile(rf"(?<![\w+./]){marker}(?![\w+])" if marker.isdigit() else marker)
        told = [s for s in steps if marker in s.text and whole.search(s.text)]
        told += [s for s in steps if marker in str(s.headers)]
        news = [s for s in told if marker not in s.what or s.what.startswith("the table")]
        none_of(f"{marker} to {step}" for step in news if step.who not in may_know)
        assert {step.who for step in news} == may_know, marker


def test_markup_is_text_in_every_page(steps):
    pages = [s for s in steps if re.search("html|svg", s.headers.get("Content-Type", ""))]
    none_of(page for page in pages if "<x-y" in page.text or "\"'&gt;" in page.text)
    assert sum("&lt;x-y&gt;" in page.text for page in pages) > 200


def test_markup_is_in_no_header_or_file_name(steps):
    none_of(step for step in steps if "<x-y" in str(step.headers))
    for step in (step for step in steps if step.what.endswith("/data/") and not step.is_refused):
        none_of(re.findall(r"(?m)^(?:notes|characters)/.*[<>\"'].*", step.text))


def test_files_hold_what_was_typed_and_no_browser_takes_them_for_pages(steps):
    for step in (s for s in steps if "<x-y" in s.text):
        assert step.headers["X-Content-Type-Options"] == "nosniff", step
    files = [s for s in steps if re.search(r"get .*/(file/?|events)$", s.what) and s.may]
    none_of(file for file in files if json.dumps(MARKUP)[1:-1] not in file.text)
    (recap, *_) = (s for s in steps if s.what.endswith("recap.md") and s.may)
    assert "x-y" in recap.text.replace("\\", "")
    assert "<x-y" not in markdown_it.MarkdownIt().render(recap.text)

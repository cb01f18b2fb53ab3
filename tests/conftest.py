import gc
import os
import sys

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db.models.signals import post_migrate
from django.test.signals import template_rendered
from hypothesis import settings
from jinja2 import Template

from sessions.models import Campaign
from sessions.state.viewer import SERVER_DICE
from tests.cast import Person
from tests.dice import ListedDice
from tests.library import ship  # noqa: F401  # a fixture
from tests.server import Server
from tests.watching import errors  # noqa: F401  # a fixture

if sys.platform == "win32":  # These need POSIX's signals, terminals or shell.
    collect_ignore = [
        "config/test_command.py",
        "config/test_launching.py",
        "faults",
        "sessions/plumbing/test_process_pool.py",
        "tunnels",
        "browser/test_two_evenings.py",
    ]

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Napkin reads neither table, and Django would fill both again after every test.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
post_migrate.disconnect(create_contenttypes)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests spend part of their time waiting."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    """As a server does, spare the garbage collector all that is here to stay."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def _contexts(monkeypatch):
    """Give responses a `context`, which Django does only for its own templates."""

    def render(template, context, render=Template.render):
        template_rendered.send(template, template=template, context=context)
        return render(template, context)

    monkeypatch.setattr(Template, "render", render)


@pytest.fixture
def game():
    return "badassery"


@pytest.fixture
def gail(transactional_db, game):
    """The server's host, and the owner and GM of a campaign."""
    person = Person("Gail", is_host=True, may_start_campaigns=True)
    person.campaign = Campaign.objects.start(person.player, "The Jail on the Boat", game)
    return person


@pytest.fixture
def pat(gail):
    """A player at Gail's table."""
    return Person("Pat", gail.campaign).join()


@pytest.fixture
def quinn(gail):
    """Another."""
    return Person("Quinn Quick", gail.campaign).join()


@pytest.fixture
def stranger(gail):
    """Someone on the same server, with no seat at that table."""
    return Person("Sid", gail.campaign)


@pytest.fixture
def load_dice(monkeypatch):
    """Say which faces the server rolls next. All of them must be used."""
    listed, fair = ListedDice([]), SERVER_DICE.roll
    monkeypatch.setattr(SERVER_DICE, "roll", lambda *d: (listed.roll if listed.left else fair)(*d))
    yield lambda *faces: listed.left.extend(faces)
    assert not listed.left


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all the tests that don't stop it or need it new."""
    folder = tmp_path_factory.mktemp("server")
    with Server(folder, NAPKIN_OPEN_SIGNUP="true", NAPKIN_ACTIONS_PER_MINUTE="0") as running:
        yield running

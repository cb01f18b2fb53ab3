"""The people that tests are played by, acting in this process through the real writer."""

import json

from django.test import Client

from accounts.models import Player
from accounts.tokens import new_token
from sessions import access, log
from sessions.features.campaigns.actions.seats import Join
from sessions.live.updates import Screen, Updater
from sessions.writing import catalogue
from sessions.writing.writer import perform
from sheets.models import Character


class Person:
    def __init__(self, name, campaign=None, **fields):
        self.player = Player.objects.create(name=name, **fields)
        self.id, self.campaign = self.player.pk, campaign
        self.browser = Client(HTTP_HOST="localhost")
        self.browser.force_login(self.player, "django.contrib.auth.backends.ModelBackend")
        token = self.player.replace_api_token()
        self.api = Client(HTTP_HOST="localhost", headers={"Authorization": f"Bearer {token}"})

    def join(self):
        self.campaign.refresh_from_db()
        perform(self.player, self.campaign.pk, Join(invite=self.campaign.invite))
        return self

    def do(self, action, **fields):
        message = json.dumps({"key": new_token(), "action": action, **fields})
        return perform(self.player, self.campaign.pk, catalogue.parse(message))

    def say(self, text, **fields):
        return self.do("say", text=text, **fields)

    def make(self, name="Gorp", **values):
        """A finished character, with these values in place of the rolled ones."""
        made = self.do("make_character", name=name, at_random=True)
        character = Character.objects.get(pk=made["character"])
        character.values |= values
        character.save()
        return character

    @property
    def table(self):
        return access.table_for(self.player, self.campaign.pk)

    def page(self, path="", **query):
        response = self.browser.get(f"{self.campaign.get_absolute_url()}{path}", query)
        assert response.status_code == 200, response.text
        return response.text

    def events(self):
        return log.after(self.table, 0)

    def replay(self, after=0, sheet=None):
        (pieces,) = Updater(self.campaign.pk).update([Screen(self.id, after, sheet)])
        return "".join(pieces)


def fresh(thing):
    return type(thing).objects.get(pk=thing.pk)


def new_browser():
    """One that nobody is signed in to."""
    return Client(HTTP_HOST="localhost")


def signed_in_as(browser):
    response = browser.get("/account/")
    return response.context["user"].pk if response.status_code == 200 else None

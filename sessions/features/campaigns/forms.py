from typing import Any

from django import forms

from accounts.forms import NameField, NameForm
from accounts.models import Player
from rules.games import GAMES
from sessions.features.campaigns.starting import OWN_GAME
from sessions.models import Campaign, Seat
from sessions.plumbing.text import folded


class CampaignForm(forms.Form):
    name = NameField(
        label="Campaign name",
        max_length=80,
        required=False,
        widget=forms.TextInput({"placeholder": "The Jail on the Boat", "dir": "auto"}),
    )
    game = forms.ChoiceField(
        choices=lambda: [(each, each) for each in (*GAMES, OWN_GAME)], initial=next(iter(GAMES))
    )


def check_free_at_their_tables(player: Player, name: str) -> None:
    """A player has one name at every table, and whispers are addressed by it."""
    if folded(name) == folded(player.name):
        return
    others = Seat.objects.filter(campaign__in=Campaign.objects.seating(player))
    for taken, campaign in others.values_list("player__name", "campaign__name"):
        if folded(taken) == folded(name):
            raise forms.ValidationError(f"Someone at {campaign} is called {name}. Add an initial.")


class RenameForm(NameForm):
    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        self.player = player

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_free_at_their_tables(self.player, name)
        return name


class JoinForm(NameForm):
    def __init__(self, campaign: Campaign, player: Player | None, data: Any) -> None:
        super().__init__(data, initial={"name": player.name if player else ""})
        self.campaign, self.player = campaign, player

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if folded(name) in map(folded, self.campaign.seats.values_list("player__name", flat=True)):
            raise forms.ValidationError(
                f"Someone at this table is called {name}. If that is you, choose "
                "“I've played here before”. If not, add an initial."
            )
        if self.player:
            check_free_at_their_tables(self.player, name)
        return name

    @property
    def new_name(self) -> str | None:
        """If someone who is signed in has typed another."""
        name: str | None = self.cleaned_data.get("name") if self.is_bound else None
        return name if self.player and name != self.player.name else None

    @property
    def must_confirm(self) -> bool:
        if not (self.player and self.new_name) or "everywhere" in self.data:
            return False
        return Campaign.objects.shared().seating(self.player).exists()

from collections.abc import Collection

from django.db import connection, models, transaction
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from accounts.links import FOR_SOMEONE_AWAY
from accounts.models import Player
from accounts.tokens import new_token
from rules.game import Game
from sheets.models import Character, Edition, Tracked, find_game


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def seating(self, player: Player) -> "CampaignQuerySet":
        return self.filter(seats__player=player)

    def shared(self) -> "CampaignQuerySet":
        return self.filter(is_shelf=False, is_deleted=False)

    def lock(self, *campaign_ids: int) -> None:
        """In id order, so that two processes cannot each hold what the other waits for."""
        if connection.features.has_select_for_update:
            locked = self.filter(pk__in=campaign_ids).order_by("pk")
            list(locked.select_for_update(no_key=True).values_list("pk"))

    @transaction.atomic
    def start(self, owner: Player, name: str, game_id: str) -> "Campaign":
        game = Edition.objects.keep(find_game(game_id))
        campaign = self.create(owner=owner, name=name, game_id=game.id)
        campaign.seats.create(player=owner)
        return campaign

    def shelf_of(self, player_id: int) -> "Campaign":
        """The hidden campaign that holds a player's characters while they are in no other."""
        shelf = self.filter(owner=player_id, is_shelf=True)
        return shelf.first() or self.get(pk=self.shelves_of([player_id])[player_id])

    @transaction.atomic
    def shelves_of(self, player_ids: Collection[int]) -> dict[int, int]:
        """The id of each one's. Another process may be making the same, hence the conflicts."""
        shelves = self.filter(owner__in=player_ids, is_shelf=True).values_list("owner", "pk")
        found = dict(shelves)
        if missing := set(player_ids) - found.keys():
            new = (Campaign(owner_id=each, is_shelf=True, name="My characters") for each in missing)
            Campaign.objects.bulk_create(new, ignore_conflicts=True)
            found = dict(shelves.all())
            seats = (Seat(campaign_id=found[each], player_id=each) for each in missing)
            Seat.objects.bulk_create(seats, ignore_conflicts=True)
        return found


class Campaign(Tracked):
    name = models.CharField(max_length=80)
    game_id = models.CharField(max_length=80, blank=True)  # a shelf takes every game
    owner = models.ForeignKey(Player, models.CASCADE, related_name="+")
    is_shelf = models.BooleanField(default=False)
    invite = models.CharField(max_length=32, unique=True, default=new_token)
    watch_invite = models.CharField(max_length=32, unique=True, default=new_token)
    house_rules = models.JSONField(default=dict)
    open_tables = models.JSONField(default=list)  # by name: the game's, that players may roll on
    is_archived = models.BooleanField(default=False)
    arriving_since = models.DateTimeField(null=True)  # from a file, and seating nobody until it has
    is_deleted = models.BooleanField(default=False)  # and seating nobody, while its rows go

    kind = "campaign"
    objects = CampaignQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("owner", condition=Q(is_shelf=True), name="one_shelf_each")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def game(self) -> Game | None:
        return find_game(self.game_id) if self.game_id else None

    @property
    def invite_path(self) -> str:
        return reverse("join", args=[self.invite])

    @property
    def watch_path(self) -> str:
        return reverse("join", args=[self.watch_invite])

    def has_heir(self) -> bool:
        others = self.seats.exclude(player=self.owner_id).exclude(role=Seat.Role.SPECTATOR)
        return others.filter(link=None).exists()


def shelf_id(owner: str) -> Subquery:
    """For an update, given the way from a row to its player."""
    return Subquery(Campaign.objects.filter(is_shelf=True, owner=OuterRef(owner)).values("pk"))


class Seat(models.Model):
    class Role(models.TextChoices):
        PLAYER = "player", "Player"
        GM = "gm", "Co-GM"
        SPECTATOR = "spectator", "Spectator"

    COLOURS = 8

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    colour = models.PositiveSmallIntegerField(default=0)
    preferences = models.JSONField(default=dict)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    link = models.CharField(max_length=32, unique=True, null=True)  # claims an imported seat, once
    read_to = models.PositiveIntegerField(null=True)  # an event's number. None until a first visit

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("campaign", "player", name="one_seat_each")]

    def __str__(self) -> str:
        return f"{self.player} at {self.campaign}"


class FormerSeat(models.Model):
    """A seat has passed on from this account, which keeps whatever was private to it."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="former")
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_seats")
    rolls = models.JSONField(default=list)  # saved ones, which otherwise live on the seat

    class Meta:
        constraints = [models.UniqueConstraint("seat", "player", name="one_former_seat_each")]

    def __str__(self) -> str:
        return f"{self.player}, once in the seat of {self.seat}"


class SeatClaimQuerySet(models.QuerySet["SeatClaim"]):
    def at(self, campaign: Campaign) -> "SeatClaimQuerySet":
        return self.filter(seat__campaign=campaign)

    def approved(self) -> "SeatClaimQuerySet":
        return self.filter(approved__isnull=False)

    def unexpired(self) -> "SeatClaimQuerySet":
        return self.exclude(approved__lt=timezone.now() - FOR_SOMEONE_AWAY)

    def made_by(self, browser: str, player_id: int | None) -> "SeatClaimQuerySet":
        either = Q(browser=browser, browser__gt="")
        return self.filter(either | Q(claimant=player_id) if player_id else either)


class SeatClaim(models.Model):
    """A browser says that a seat is its player's from before, and waits for the owner to agree."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    browser = models.CharField(max_length=32, default="")  # a name for it, kept in its session
    claimant = models.ForeignKey(Player, models.CASCADE, null=True, related_name="claims")
    approved = models.DateTimeField(null=True)

    objects = SeatClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Claim to the seat of {self.seat}"

    @property
    def code(self) -> str:
        """Shown on both screens, to tell apart two claims to one seat."""
        return f"{self.pk * 7919 % 1000:03}"

    @property
    def opens_account(self) -> bool:
        """Whether the owner may vouch for more than the seat, as they could with a link."""
        seat = self.seat
        return bool(seat.link) or (seat.campaign.owner.is_host and seat.player.is_guest)

    @property
    def is_being_taken(self) -> bool:
        return self.claimant_id == self.seat.player_id


class Placement(models.Model):
    """Where a character is. Every character is in exactly one campaign."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    campaign = models.ForeignKey(Campaign, models.RESTRICT, related_name="placements")

    def __str__(self) -> str:
        return f"{self.character} in {self.campaign}"

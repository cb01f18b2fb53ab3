"""All that a server holds of one player: gathered into a zip file, or erased."""

import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q, QuerySet

from accounts.models import Player
from rules.errors import Refusal
from sessions import log
from sessions.access import table_for
from sessions.features.board.models import Mark
from sessions.features.campaigns import clearing
from sessions.features.campaigns.actions.seats import EraseSeat
from sessions.features.characters import history
from sessions.features.desk import notes
from sessions.features.desk.models import Illustration
from sessions.features.pictures.models import Upload
from sessions.features.transfer import deliveries, moving
from sessions.live.hub import hub
from sessions.models import Campaign, Change, Event
from sessions.plumbing import db_worker, responses
from sessions.plumbing.database import in_turns, taking_turns
from sessions.state import prep
from sessions.state.refs import id_of
from sessions.writing.writer import perform
from sheets import files
from sheets.models import Character, Picture

ACCOUNT = ["name", "username", "is_host", "may_start_campaigns", "joined", "last_login"]


def gather(player_id: int, path: Path) -> None:
    player = Player.objects.get(pk=player_id)
    seats = player.seats.filter(campaign__is_shelf=False)
    account = {
        **{column: getattr(player, column) for column in ACCOUNT},
        "seats": list(seats.values("campaign", "campaign__name", "role", "preferences")),
        "npcs": [npc for seat in seats for npc in npcs_of(player, seat.campaign_id)],
        "notifications": list(player.subscriptions.values("seat__campaign", "origin", "wants")),
        "discord_ids": list(player.discordusers.values("seat__campaign", "number")),
    }
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("account.json", as_json(account))
        for each in player.characters.iterator():
            sheet = files.write(each.contents_for(player_id), each.game)
            archive.writestr(f"characters/{file_name(each.pk, each)}.napkin.json", sheet)
        for note in player.notes.iterator():
            text = f"# {note.title}\n\n{note.text}\n"
            for name, digest in notes.illustrations(note).values_list("name", "picture"):
                text = text.replace(f"picture:{name}", f"../pictures/{digest}.webp")
            archive.writestr(f"notes/{file_name(note.pk, note)}.md", text)
        for picture in pictures_of(player).iterator(10):
            archive.writestr(f"pictures/{picture.pk}.webp", bytes(picture.webp))
        with archive.open("log.jsonl", "w") as file:
            for event in Event.objects.filter(actor=player).order_by("pk").iterator():
                if seen := log.view(event, player_id):
                    file.write(as_json({"campaign": event.campaign_id, **seen}))
        with archive.open("boards.jsonl", "w") as file:
            marks = Mark.objects.filter(author=player).values("board__campaign", "shape")
            file.writelines(map(as_json, marks.iterator()))


def npcs_of(player: Player, campaign_id: int) -> list[dict[str, object]]:
    """Only while they are at the desk, since the next GM may write secrets on them."""
    kept = prep.npcs(table_for(player, campaign_id))
    theirs = (each for each in kept if each.author_id == player.pk)
    return [{"campaign": campaign_id, "values": dict(each.values)} for each in theirs]


def pictures_of(player: Player) -> QuerySet[Picture]:
    """Not only their uploads: what came in a campaign's file was uploaded by its importer."""
    return Picture.objects.filter(
        Q(pk__in=Upload.objects.filter(player=player).values("picture"))
        | Q(pk__in=Illustration.objects.filter(owner=player).values("picture"))
        | Q(pk__in=player.characters.values("portrait"))
    )


def as_json(data: object) -> bytes:
    return f"{json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)}\n".encode()


def file_name(number: int, thing: object) -> str:
    return responses.file_stem(f"{number} {thing}", str(number))


def erase(player: Player) -> None:
    """Shared logs keep what was said, since it is the others' story too."""
    if deliveries.under_way(player):
        raise Refusal("A campaign of yours is being imported. Wait until that has ended.")
    for interrupted in Campaign.objects.filter(owner=player, arriving_since__isnull=False):
        moving.discard(interrupted)
    for campaign in Campaign.objects.shared().seating(player):
        perform(player, campaign.pk, EraseSeat())
    digests = set(pictures_of(player).values_list("pk", flat=True))
    player_id = player.pk
    # Whatever may be large goes first, in turns, so that the account's own deletion is brief.
    erase_private_notes(player)
    for character in player.characters.only("pk"):
        history.forget(character, in_turns)
    in_turns(player.characters.all())
    in_turns(player.notes.all(), at_once=10)
    for campaign in Campaign.objects.filter(Q(is_shelf=True) | Q(is_deleted=True), owner=player):
        clearing.clear(campaign)
    for model in (Event, Change):
        in_turns(model.objects.filter(actor=player), lambda some: some.update(actor=None))
    in_turns(Mark.objects.filter(author=player), lambda some: some.update(author=None))
    player.delete()
    hub.recheck(player_id)
    if digests:
        db_worker.wait_for("sessions.features.pictures.uploads.tidy", digests)


def erase_private_notes(player: Player) -> None:
    """They are filed under their writer, also on characters that have been given away."""
    private = f"@{player.pk}"
    changes = Change.objects.filter(field__endswith=private)
    for ref in set(changes.filter(actor=player).values_list("thing", flat=True)):
        with taking_turns():
            for given in Character.objects.filter(pk=id_of(ref)):
                given.values = {k: v for k, v in given.values.items() if not k.endswith(private)}
                given.save(update_fields=["values"])
        in_turns(changes.filter(thing=ref))

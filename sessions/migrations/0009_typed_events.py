from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Q

STATUS = ["undone", "rerolled", "revealed", "answered", "called_off", "answers"]
RESULT = ["character", "npc", "fight", "note", "table_id", "table_ids", "link", "move", "name"]
RESULTS = {"note": RESULT, "move": ["character"], "board": ["board"]}
AT_ONCE = 500


def set_apart(apps: Apps, schema_editor: object) -> None:
    """Take an event's status and its result out of what it says."""
    events = apps.get_model("play", "Event").objects
    wanted = Q(data__has_any_keys=STATUS) | Q(replay__isnull=False)
    for kind, keys in RESULTS.items():
        wanted |= Q(kind=kind, data__has_any_keys=keys)
    ids = list(events.filter(wanted).values_list("pk", flat=True))
    for start in range(0, len(ids), AT_ONCE):
        for event in events.filter(pk__in=ids[start : start + AT_ONCE]):
            parts = [event.data, event.secret or {}]
            status = {key: part.pop(key) for part in parts for key in STATUS if key in part}
            keys = RESULTS.get(event.kind, [])
            result = {key: event.data.pop(key) for key in keys if key in event.data}
            event.status, event.result = status or None, result or None
            event.secret = event.secret or None
            if event.replay:
                del event.replay["action_name"]
                event.replay["action"].setdefault("action", "requested_roll")
            event.save()


def name_actions(apps: Apps, schema_editor: object) -> None:
    """Every other action that can wait already holds its public name."""
    for row in apps.get_model("play", "Pending").objects.filter(action_name="RequestedRoll"):
        row.action["action"] = "requested_roll"
        row.save()


class Migration(migrations.Migration):
    dependencies = [("play", "0008_tokens_without_numbers")]

    operations = [
        migrations.AddField("event", "status", models.JSONField(null=True)),
        migrations.AddField("event", "result", models.JSONField(null=True)),
        migrations.RunPython(set_apart),
        migrations.RunPython(name_actions),
    ]

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def mark_founding_changes(apps: Apps, schema_editor: object) -> None:
    """So that undoing what made an item, a foe or a fight still waits for what builds on it."""
    founding = Q(field__regex=r"\.[0-9]+\.(name|side)$")
    for kind, field in {"encounter": "state", "npc": "name", "session": "number"}.items():
        founding |= Q(thing__startswith=f"{kind}:", field=field)
    changes = apps.get_model("play", "Change").objects
    changes.filter(founding, Q(before__isnull=True) | Q(before=None)).update(makes=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0005_random_tables")]

    operations = [migrations.RunPython(mark_founding_changes, migrations.RunPython.noop)]

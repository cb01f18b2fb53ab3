import json
from pathlib import Path
from typing import Any

from django.db import migrations


def pin_starters(apps: Any, schema_editor: object) -> None:
    """A starter's bare name meant whatever the running release shipped. Keep it as 0.1.0 had it."""
    users = [apps.get_model('play', 'Campaign'), apps.get_model('sheets', 'Character')]
    starters = json.loads(Path(__file__).with_suffix('.json').read_bytes())
    for name, edition in starters.items():
        game_id = edition['game_id']
        if sum(model.objects.filter(game_id=name).update(game_id=game_id) for model in users):
            apps.get_model('sheets', 'Rulebook').objects.get_or_create(game_id=game_id, defaults=edition)


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0003_made_parts_and_held_notes'),
        ('sheets', '0001_initial'),
    ]

    operations = [
        migrations.RunPython(pin_starters, migrations.RunPython.noop),
    ]

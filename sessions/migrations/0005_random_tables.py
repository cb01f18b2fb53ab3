from django.apps.registry import Apps
from django.db import migrations, models

from rules.random_tables.version1 import inline


def respell_inline_rolls(apps: Apps, schema_editor: object) -> None:
    """So that an entry's [[d66]] or [[4d6 drop lowest]] rolls as it always has."""
    for table in apps.get_model("play", "RollTable").objects.iterator(50):
        rows = [[low, high, inline.upgraded(text)] for low, high, text in table.rows]
        if rows != table.rows:
            table.rows = rows
            table.save(update_fields=["rows"])


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0004_pin_starters'),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='open_tables',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='rolltable',
            name='corrections',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='rolltable',
            name='is_open',
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(respell_inline_rolls, migrations.RunPython.noop),
    ]

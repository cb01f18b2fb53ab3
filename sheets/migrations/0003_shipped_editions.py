from typing import Any

from django.db import migrations, models

STARTERS = [
    "plain--d642b605b2041d99d076f323b7b74197",
    "close_shave--0940328a14d655839611e0e6f334491e",
    "lantern_and_ladder--7e00ed67e5b9744b3e0f0f8fca0117e9",
    "night_work--d4c39ef5fd99eb09aba270fa19854b7b",
]


def mark_starters(apps: Any, schema_editor: object) -> None:
    """These are all the editions that 0.1.0 shipped."""
    apps.get_model("sheets", "Edition").objects.filter(pk__in=STARTERS).update(is_shipped=True)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_editions")]

    operations = [
        migrations.AddField("edition", "is_shipped", models.BooleanField(default=False)),
        migrations.RunPython(mark_starters, migrations.RunPython.noop),
    ]

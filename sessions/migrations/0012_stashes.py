from typing import Any

from django.db import migrations


def add_stashes(apps: Any, schema_editor: Any) -> None:
    sheets, database = apps.get_model("play", "SmallSheet"), schema_editor.connection.alias
    campaigns = apps.get_model("play", "Campaign").objects.using(database).filter(is_shelf=False)
    sheets.objects.using(database).bulk_create(
        sheets(campaign_id=each, is_stash=True, values={"name": "Stash"})
        for each in campaigns.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("play", "0011_cards_and_small_sheets")]

    operations = [migrations.RunPython(add_stashes)]

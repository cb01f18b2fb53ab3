from django.db import migrations


class Migration(migrations.Migration):
    # That one of the other app's fills the table under its first name.
    dependencies = [("sheets", "0001_initial"), ("play", "0004_pin_starters")]

    operations = [
        migrations.RenameModel("Rulebook", "Edition"),
        migrations.RenameField("edition", "source", "definition"),
    ]

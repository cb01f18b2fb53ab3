from django.db import migrations


class Migration(migrations.Migration):
    # Apart from that one, since PostgreSQL won't alter a table whose rows it has just updated.
    dependencies = [("play", "0009_typed_events")]

    operations = [migrations.RemoveField("pending", "action_name")]

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0007_plain_names")]

    operations = [migrations.RemoveField("token", "seq")]

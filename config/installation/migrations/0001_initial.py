import config.installation.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Installation',
            fields=[
                ('id', models.SmallIntegerField(default=1, primary_key=True, serialize=False)),
                ('tag', models.CharField(default=config.installation.models.new_tag, max_length=8)),
                ('secret_key', models.TextField()),
            ],
        ),
    ]

import accounts.tokens
import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models


def make_watch_invites(apps: Apps, schema_editor: object) -> None:
    campaigns = apps.get_model('play', 'Campaign').objects
    for pk in list(campaigns.values_list('pk', flat=True)):
        campaigns.filter(pk=pk).update(watch_invite=accounts.tokens.new_token())


def end_links_to_taken_seats(apps: Apps, schema_editor: object) -> None:
    """Someone who came into an imported seat by the host's link left the seat's own link working."""
    seats = apps.get_model('play', 'Seat').objects
    seats.filter(link__isnull=False, player__last_login__isnull=False).update(link=None)


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='campaign',
            name='watch_invite',
            field=models.CharField(max_length=32, null=True),
        ),
        migrations.RunPython(make_watch_invites, migrations.RunPython.noop),
        migrations.AlterField(
            model_name='campaign',
            name='watch_invite',
            field=models.CharField(default=accounts.tokens.new_token, max_length=32, unique=True),
        ),
        migrations.AddField(
            model_name='note',
            name='origin',
            field=models.CharField(default='', max_length=80),
        ),
        migrations.AddField(
            model_name='seatclaim',
            name='approved',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='seatclaim',
            name='browser',
            field=models.CharField(default='', max_length=32),
        ),
        migrations.AlterField(
            model_name='seatclaim',
            name='claimant',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='claims', to=settings.AUTH_USER_MODEL),
        ),
        migrations.CreateModel(
            name='FormerSeat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rolls', models.JSONField(default=list)),
                ('player', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former_seats', to=settings.AUTH_USER_MODEL)),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='former', to='play.seat')),
            ],
            options={
                'constraints': [models.UniqueConstraint(models.F('seat'), models.F('player'), name='one_former_seat_each')],
            },
        ),
        migrations.RunPython(end_links_to_taken_seats, migrations.RunPython.noop),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0017_measure_maps_and_marks'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='WordList',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first', models.PositiveIntegerField()),
                ('last', models.PositiveIntegerField()),
                ('version', models.PositiveIntegerField(default=0)),
                ('words', models.TextField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name='campaign',
            name='is_deleted',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='change',
            name='patch',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='change',
            name='series',
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(condition=models.Q(('series__isnull', False)), fields=['thing', 'field', 'id'], name='long_texts'),
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(condition=models.Q(('series__isnull', False)), fields=['series', 'id'], name='series_of_changes'),
        ),
        migrations.AddField(
            model_name='wordlist',
            name='campaign',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='word_lists', to='play.campaign'),
        ),
        migrations.AddConstraint(
            model_name='wordlist',
            constraint=models.UniqueConstraint(models.F('campaign'), models.F('first'), name='one_list_a_stretch'),
        ),
    ]

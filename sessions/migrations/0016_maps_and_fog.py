import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('play', '0015_seat_read_to'),
        ('sheets', '0003_shipped_editions'),
    ]

    operations = [
        migrations.AddField(
            model_name='board',
            name='background_x',
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name='board',
            name='background_y',
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name='board',
            name='fog',
            field=models.CharField(default='', max_length=64),
        ),
        migrations.AddField(
            model_name='board',
            name='grid',
            field=models.CharField(default='square', max_length=10),
        ),
        migrations.AddField(
            model_name='board',
            name='map_depth',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='board',
            name='map_height',
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name='board',
            name='map_seq',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='board',
            name='map_width',
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name='board',
            name='scale',
            field=models.CharField(default='', max_length=30),
        ),
        migrations.AddField(
            model_name='board',
            name='snaps',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='mark',
            name='bottom',
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name='mark',
            name='is_over_fog',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='mark',
            name='is_secret',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='mark',
            name='left',
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name='mark',
            name='right',
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name='mark',
            name='top',
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name='token',
            name='marker',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='token',
            name='size',
            field=models.FloatField(default=1),
        ),
        migrations.AlterField(
            model_name='board',
            name='background_squares',
            field=models.FloatField(default=20),
        ),
        migrations.CreateModel(
            name='Fog',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('left', models.FloatField(default=0)),
                ('top', models.FloatField(default=0)),
                ('right', models.FloatField(default=0)),
                ('bottom', models.FloatField(default=0)),
                ('seq', models.PositiveIntegerField(default=0)),
                ('digest', models.CharField(db_index=True, max_length=64)),
                ('area', models.BinaryField()),
                ('before', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='play.fog')),
                ('board', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fogs', to='play.board')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Tile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('level', models.PositiveSmallIntegerField()),
                ('column', models.PositiveSmallIntegerField()),
                ('row', models.PositiveSmallIntegerField()),
                ('board', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tiles', to='play.board')),
                ('picture', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='sheets.picture')),
            ],
            options={
                'ordering': ['level', 'column', 'row'],
                'constraints': [models.UniqueConstraint(models.F('board'), models.F('level'), models.F('column'), models.F('row'), name='one_tile_a_place')],
            },
        ),
    ]

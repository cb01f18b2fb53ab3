from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0006_earlier_made_parts")]

    operations = [
        migrations.RenameModel("Encounter", "FightRecord"),
        migrations.RenameModel("RollTable", "RandomTableRecord"),
        migrations.AlterField(
            "fightrecord",
            "campaign",
            models.ForeignKey("play.campaign", models.CASCADE, related_name="fights"),
        ),
        migrations.AlterField(
            "randomtablerecord",
            "campaign",
            models.ForeignKey("play.campaign", models.CASCADE, related_name="random_tables"),
        ),
    ]

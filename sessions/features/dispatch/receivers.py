from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from sessions.features.dispatch.models import Personal
from sessions.models import Seat


@receiver(post_save, sender=Seat)
def forget_former_holder(instance: Seat, created: bool, **kwargs: Any) -> None:
    for model in () if created else Personal.__subclasses__():
        model._default_manager.filter(seat=instance).exclude(player=instance.player_id).delete()

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from sessions.models import Campaign
from sessions.models.small_sheets import NEW_STASH


@receiver(post_save, sender=Campaign)
def add_stash(instance: Campaign, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw and not instance.is_shelf:
        instance.small_sheets.create(is_stash=True, values=dict(NEW_STASH))

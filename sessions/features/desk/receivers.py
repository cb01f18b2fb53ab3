from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver

from sessions.features.desk import notes
from sessions.features.desk.models import Illustration
from sessions.features.pictures.uploads import tidying
from sheets.models import Picture


@receiver(tidying)
def drop_pictures_edited_out(old: QuerySet[Picture], **kwargs: Any) -> None:
    """Only now, and not as a note is saved, so that one can be cut and pasted into another."""
    candidates = Illustration.objects.filter(picture__in=old.values("pk"))
    for campaign, owner in set(candidates.values_list("campaign", "owner")):
        with transaction.atomic():
            theirs = candidates.filter(campaign=campaign, owner=owner)
            notes.drop_unused(campaign, owner, set(theirs.values_list("name", flat=True)))

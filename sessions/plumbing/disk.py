"""Big jobs leave room on the data folder's disk, since play stops when that is full."""

import shutil

from django.conf import settings

MB = 1024 * 1024
SPARE = 200 * MB


def has_room(size: int) -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free >= size + SPARE

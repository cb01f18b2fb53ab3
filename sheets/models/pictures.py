import hashlib
import json

from django.db import models

from rules.fields import Values


def digest_of(webp: bytes, drawing: Values | None = None) -> str:
    return hashlib.sha256(webp + json.dumps(drawing, sort_keys=True).encode()).hexdigest()


class PictureManager(models.Manager["Picture"]):
    def store(self, webp: bytes, drawing: Values | None = None) -> "Picture":
        digest = digest_of(webp, drawing)
        return self.get_or_create(digest=digest, defaults={"webp": webp, "drawing": drawing})[0]


class Picture(models.Model):
    """Never changed, so that its address can be cached for good."""

    digest = models.CharField(max_length=64, primary_key=True)
    webp = models.BinaryField()
    drawing = models.JSONField(null=True)  # its strokes, if it came from the pad

    objects = PictureManager()

    def __str__(self) -> str:
        return self.digest

    @property
    def contents(self) -> tuple[bytes, Values | None]:
        return bytes(self.webp), self.drawing

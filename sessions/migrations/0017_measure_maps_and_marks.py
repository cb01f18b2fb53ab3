from io import BytesIO
from typing import Any
from unicodedata import east_asian_width

from django.db import migrations
from PIL import Image


def measure(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    boards, marks = (apps.get_model("play", name).objects.using(database) for name in ("Board", "Mark"))
    for board in boards.exclude(background=None).iterator(10):
        with Image.open(BytesIO(board.background.webp)) as picture:
            board.map_width, board.map_height = picture.size
        board.save()
    for mark in marks.iterator(100):
        if "points" in (shape := mark.shape):
            xs, ys, _ = zip(*shape["points"])
        else:
            widths = (
                0.44 if c.isascii() else 1 if east_asian_width(c) in "WF" else 0.6
                for c in shape["text"]
            )
            across, down = round(shape["size"] * sum(widths) / 2), shape["size"] // 3
            xs = shape["x"] - across, shape["x"] + across
            ys = shape["y"] - down, shape["y"] + down
        mark.left, mark.top, mark.right, mark.bottom = min(xs), min(ys), max(xs), max(ys)
        mark.save(update_fields=["left", "top", "right", "bottom"])


class Migration(migrations.Migration):
    dependencies = [("play", "0016_maps_and_fog")]

    operations = [migrations.RunPython(measure, migrations.RunPython.noop)]

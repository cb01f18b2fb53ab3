from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from accounts.links import is_local


def share(link: str, label: str) -> SafeString:
    """A link to pass on: to copy, or to scan."""
    context = {
        "link": link,
        "label": label,
        "qr": segno.make_qr(link).svg_data_uri(scale=5, light="white"),
        "is_local": is_local(link),
        "is_home_network": not settings.PUBLIC_URL,
        "port": urlsplit(link).port or 80,
    }
    return mark_safe(render_to_string("accounts/share.html", context))

import segno
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from accounts.links import is_local


def share(link: str, label: str, explains: bool = True) -> SafeString:
    """A link to pass on: to copy, or to scan. If it reaches few, it `explains` who can help."""
    context = {
        "link": link,
        "label": label,
        "explains": explains,
        "qr": segno.make_qr(link).svg_data_uri(scale=5, light="white"),
        "is_local": is_local(link),
        "is_home_network": not settings.ADDRESSES.for_anyone,
    }
    return mark_safe(render_to_string("accounts/share.html", context))

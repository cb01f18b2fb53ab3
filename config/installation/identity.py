"""The database keeps the key that it was first served with, and a server goes by that."""

import sys

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.core.signing import BadSignature, Signer
from django.db import connection
from django.utils import timezone

from config import secret
from config.installation.models import Installation


def kept_key() -> str | None:
    """There is none before the first start, or in a database from 0.1.0."""
    if Installation._meta.db_table not in connection.introspection.table_names():
        return None
    return Installation.objects.values_list("secret_key", flat=True).first()


def keep(key: str) -> None:
    """Unless one is kept already, or this one would lock everybody out."""
    if not Installation.objects.exists() and fits(key):
        Installation.objects.get_or_create(defaults={"secret_key": key})


def fits(key: str) -> bool:
    sessions = Session.objects.filter(expire_date__gt=timezone.now())
    signer = Signer(key=key, salt=SessionStore().key_salt)
    for data in sessions.values_list("session_data", flat=True):
        try:
            return bool(signer.unsign(data))
        except BadSignature:
            continue
    return not sessions.exists()


def take_up() -> None:
    """Before serving: sign with the database's key, and name cookies after its tag."""
    keep(settings.SECRET_KEY)
    if not (installation := Installation.objects.first()):
        raise ImproperlyConfigured(wrong_key())
    if installation.secret_key != settings.SECRET_KEY:
        change_to(installation.secret_key)
    settings.SESSION_COOKIE_NAME += f"_{installation.tag}"
    settings.CSRF_COOKIE_NAME += f"_{installation.tag}"
    CookieStorage.cookie_name = f"napkin_messages_{installation.tag}"


def change_to(key: str) -> None:
    settings.SECRET_KEY = key
    if settings.GIVEN_SECRET_KEY:
        print(
            "NAPKIN_SECRET_KEY is not the key that this database keeps, and is not used. "
            "`napkin sign_out_all` changes to it, and signs everybody out.",
            file=sys.stderr,
        )
    else:
        secret.store(settings.SECRET_KEY_FILE, key)


def wrong_key() -> str:
    place = "NAPKIN_SECRET_KEY" if settings.GIVEN_SECRET_KEY else settings.SECRET_KEY_FILE
    return (
        "its players signed in under another secret key, so guests would lose their accounts. "
        f"Put the old key back in {place}. An earlier backup has it, in napkin.json. "
        "If it is gone for good, run `napkin sign_out_all`."
    )

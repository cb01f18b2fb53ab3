"""Where a push may go, and how it is encrypted and signed. The libraries load when first used."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.crypto import salted_hmac

from sessions.features.dispatch.calling import Letter
from sessions.features.push.models import Subscription

# Chrome's and its relatives', Firefox's, Safari's and Edge's.
KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))"
)
ENDPOINT = re.compile(r"(https?://[^/]+)/[!-~]{1,2000}")


def is_known(endpoint: str) -> bool:
    parts = ENDPOINT.fullmatch(endpoint)
    return bool(parts and (KNOWN.fullmatch(parts[1]) or parts[1] == settings.PUSH_URL))


def signer(**options: Any) -> Any:
    """Its key comes from the secret key, which every process and every backup has.

    That changes only when all browsers are signed out, which ends their subscriptions anyway.
    """
    from cryptography.hazmat.primitives import serialization as forms
    from cryptography.hazmat.primitives.asymmetric import ec
    from webpush import WebPush

    seed = salted_hmac("vapid", "", algorithm="sha256").digest()
    key = ec.derive_private_key(int.from_bytes(seed[:31]) + 1, ec.SECP256R1())  # under its order
    pem = forms.Encoding.PEM
    private = key.private_bytes(pem, forms.PrivateFormat.PKCS8, forms.NoEncryption())
    public = key.public_key().public_bytes(pem, forms.PublicFormat.SubjectPublicKeyInfo)
    return WebPush(private, public, **options)


def public_key() -> str:
    vapid = signer().vapid
    return str(vapid.get_application_server_key(vapid.public_key))


def sealed(subscription: Subscription, payload: bytes, lasts: int) -> Letter:
    """Raises ValueError if the browser's keys are no good."""
    from webpush.types import WebPushSubscription

    to: Mapping[str, Any] = {"endpoint": subscription.endpoint, "keys": subscription.keys}
    contact = f"napkin@{urlsplit(subscription.origin).hostname}"  # services insist on one
    message = signer(subscriber=contact, ttl=lasts).get(payload, WebPushSubscription(**to))
    headers = {**message.headers, "content-type": "application/octet-stream", "urgency": "high"}
    return Letter(subscription.endpoint, message.encrypted, headers)

from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.tokens import digest, new_token

MAX_NAME = 40  # characters, in a username too


class PlayerManager(BaseUserManager["Player"]):
    def hosts(self) -> models.QuerySet["Player"]:
        return self.filter(is_host=True)

    def with_api_token(self, token: str) -> "Player | None":
        return self.filter(is_active=True, api_token=digest(token)).first()


class Player(AbstractBaseUser):
    """Someone with a name. A guest has nothing more, and is known only by a cookie."""

    name = models.CharField(max_length=MAX_NAME)
    # Null until a password is added, so that any number of guests fit the unique index.
    username = models.CharField(max_length=MAX_NAME, unique=True, null=True)
    is_host = models.BooleanField(default=False)
    may_start_campaigns = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined = models.DateTimeField(default=timezone.now)
    api_token = models.CharField(max_length=64, unique=True, null=True)
    session_secret = models.CharField(max_length=32, default=new_token)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        # Django hashes the password here, which would sign a guest out everywhere for adding one.
        return salted_hmac("session", self.session_secret, secret, algorithm="sha256").hexdigest()

    @property
    def is_guest(self) -> bool:
        return not self.username and not self.is_host

    @property
    def api_token_mark(self) -> str:
        """Tells one token from the next, and is no help in guessing either."""
        return (self.api_token or "")[:8]

    def revoke_api_token(self) -> None:
        self.api_token = None
        self.save(update_fields=["api_token"])

    def replace_api_token(self) -> str:
        token = new_token()
        self.api_token = digest(token)
        self.save(update_fields=["api_token"])
        return token


class SignInLinkQuerySet(models.QuerySet["SignInLink"]):
    def usable(self, token: str) -> "SignInLinkQuerySet":
        unexpired = self.filter(digest=digest(token), expires__gt=timezone.now())
        return unexpired.exclude(player__is_active=False)


class SignInLink(models.Model):
    """Works once. With no player, it makes whoever uses it the host."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True)
    expires = models.DateTimeField()

    objects = SignInLinkQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Sign-in link for {self.player or 'the first host'}"

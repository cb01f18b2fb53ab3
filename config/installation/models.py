import secrets

from django.db import models


def new_tag() -> str:
    return secrets.token_hex(4)


class Installation(models.Model):
    """The one row. It is in the database, so every process and every backup has it."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    # In its cookies' names, since a browser shares cookies among all the ports of a host.
    tag = models.CharField(max_length=8, default=new_tag)
    # What its sessions are signed with. Under any other, guests would lose their accounts.
    secret_key = models.TextField()

    def __str__(self) -> str:
        return self.tag

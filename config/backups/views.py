"""The host's page of backups."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone

from accounts.login import SignedIn
from config.backups import streaming
from config.backups.models import Rota


def backups(request: SignedIn) -> HttpResponseBase:
    if not request.user.is_host:
        raise PermissionDenied("Only this server's host can back it up.")
    if request.method == "POST":
        name = f"napkin-{timezone.now():%Y-%m-%d-%H%M}.zip"
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return StreamingHttpResponse(streaming.pieces(), "application/zip", headers=headers)
    context = {"kept": settings.BACKUPS_KEPT, "last": Rota.objects.exclude(made=None).first()}
    return render(request, "backups/backups.html", context)

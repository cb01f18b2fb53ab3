"""A player's name. It is their account's, but only their tables can say whether it is free."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from accounts.login import SignedIn
from accounts.views.account import account, done
from sessions.features.campaigns.forms import RenameForm


@require_POST
def rename(request: SignedIn) -> HttpResponse:
    form = RenameForm(request.user, request.POST)
    if not form.is_valid():
        return account(request, name_form=form)
    request.user.name = form.cleaned_data["name"]
    request.user.save(update_fields=["name"])
    return done(request, f"You are now {request.user.name}.")

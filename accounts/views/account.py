"""A player's own account."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import links, login
from accounts.forms import NameForm, PasswordForm
from accounts.login import SignedIn
from accounts.models import Player


def account(request: SignedIn, **shown: object) -> HttpResponse:
    forms = {
        "name_form": NameForm(initial={"name": request.user.name}),
        "password_form": PasswordForm(request.user),
    }
    return render(request, "accounts/account.html", {**forms, **shown})


def done(request: SignedIn, message: str) -> HttpResponse:
    messages.success(request, message)
    # Or the browser would keep the form's own anchor, and scroll the message off the screen.
    return redirect(f"{reverse('account')}#top")


@require_POST
def set_password(request: SignedIn) -> HttpResponse:
    form = PasswordForm(request.user, request.POST)
    had_one = bool(request.user.username)
    if not form.is_valid():
        return account(request, password_form=form)
    form.save()
    also = f" {end_other_ways_in(request)}" if had_one else ""
    return done(request, f"Your password is saved.{also}")


@require_POST
def add_device(request: SignedIn) -> HttpResponse:
    path = links.sign_in_path(request.user, links.FOR_A_DEVICE)
    return account(request, device_link=links.shareable(request, path))


@require_POST
def make_api_token(request: SignedIn) -> HttpResponse:
    mark = request.user.api_token_mark
    if request.POST.get("replaces", mark) != mark:
        return done(request, "Your token has changed since that page was opened, so it is kept.")
    token = request.user.replace_api_token()
    login.credentials_ended.send(Player, player=request.user)
    return account(request, api_token=token)


@require_POST
def revoke_api_token(request: SignedIn) -> HttpResponse:
    request.user.revoke_api_token()
    login.credentials_ended.send(Player, player=request.user)
    return done(request, "Your API token is revoked.")


@require_POST
def sign_out_elsewhere(request: SignedIn) -> HttpResponse:
    return done(request, end_other_ways_in(request))


def end_other_ways_in(request: SignedIn) -> str:
    """Returns what to tell the player."""
    also = ", and your API token is revoked" if request.user.api_token else ""
    login.sign_out_elsewhere(request)
    return f"Your other devices are signed out{also}."


def sign_out(request: SignedIn) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/sign_out.html")
    login.sign_out(request)
    return redirect("sign_in")

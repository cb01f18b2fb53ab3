"""The ways in that need no invite: a sign-in link, a password, or open sign-up."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.forms import NameForm, SignInForm
from accounts.login import sign_in
from accounts.models import Player, SignInLink
from accounts.problems import problem


class WithPassword(LoginView):
    template_name = "accounts/sign_in.html"
    authentication_form = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(open_signup=settings.OPEN_SIGNUP, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        sign_in(self.request, form.get_user())
        return HttpResponseRedirect(self.get_success_url())


@login_not_required
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    """A GET changes nothing, because chat apps fetch links to preview them."""
    link = SignInLink.objects.usable(token).first()
    if link is None:
        return link_is_spent(request)
    if link.player == request.user:
        return onwards(request)
    form = NameForm(request.POST or None)
    if request.method != "POST" or not (link.player or form.is_valid()):
        return render(request, "accounts/use_link.html", {"player": link.player, "form": form})
    with transaction.atomic():
        # Of two who press at once, only one deletes the row.
        if not SignInLink.objects.usable(token).delete()[0]:
            return link_is_spent(request)
        player = link.player or claim_server(form.cleaned_data["name"])
    sign_in(request, player)
    return onwards(request)


def onwards(request: HttpRequest) -> HttpResponse:
    page = request.GET.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    return redirect(page if is_ours else "home")


def claim_server(name: str) -> Player:
    SignInLink.objects.filter(player=None).delete()
    return Player.objects.create(name=name, is_host=True, may_start_campaigns=True)


def link_is_spent(request: HttpRequest) -> HttpResponse:
    advice = (
        "A sign-in link works once, and not for long. Make another on your account page, or ask "
        "the host for one. If you are the host, run “napkin link” (in a clone, “scripts/run link”)."
    )
    return problem(request, 410, "This link has been used, or has expired", advice)


@login_not_required
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Http404
    if request.user.is_authenticated:
        return redirect("home")
    form = NameForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/sign_up.html", {"form": form})
    sign_in(request, Player.objects.create(**form.cleaned_data, may_start_campaigns=True))
    return redirect("home")

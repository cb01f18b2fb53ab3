from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from config import views
from config.backups.views import backups

pages: list[URLPattern | URLResolver] = [
    path("healthz", views.healthz),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("backups/", backups, name="backups"),
    path("", include("accounts.urls")),
    path("", include("sessions.urls")),
]

urlpatterns = pages
if settings.PREFIX:
    urlpatterns = [
        path(f"{settings.PREFIX}/".removeprefix("/"), include(pages)),
        # For whoever comes past the proxy, such as Docker's health check.
        path("healthz", views.healthz),
        path("", login_not_required(RedirectView.as_view(pattern_name="home"))),
    ]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error

from django.urls import include, path

from config import views
from config.backups.views import backups

urlpatterns = [
    path("healthz", views.healthz),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("backups/", backups, name="backups"),
    path("", include("accounts.urls")),
    path("", include("sessions.urls")),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error

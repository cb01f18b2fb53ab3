from django.urls import include, path

from sessions.plumbing import features, query  # noqa: F401  # `query` registers <id:…>

urlpatterns = [
    path("api/", include("sessions.api.urls")),
    *(path("", include(module)) for module in features.modules("urls")),
]

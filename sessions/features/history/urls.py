from django.urls import include, path

from sessions.features.history import views

in_campaign = [
    path("log/", views.older, name="older"),
    path("log/later/", views.later, name="later"),
    path("transcript/", views.transcript, name="transcript"),
    path("search/", views.find, name="search"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
]

from django.urls import include, path

from sessions.features.page import views

in_campaign = [
    path("", views.table, name="table"),
    path("updates/", views.poll, name="poll"),
    path("actions/", views.act, name="act"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
]

from django.urls import include, path

from sessions.features.builder import views

in_campaign = [
    path("", views.builder, name="builder"),
    path("trial/", views.trial, name="builder_trial"),
]

urlpatterns = [path("campaigns/<id:campaign_id>/game/", include(in_campaign))]

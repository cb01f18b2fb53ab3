from django.urls import include, path

from sessions.features.builder import assets, views

in_campaign = [
    path("", views.builder, name="builder"),
    path("trial/", views.trial, name="builder_trial"),
    path("assets/import/", assets.page, name="builder_assets"),
]

urlpatterns = [path("campaigns/<id:campaign_id>/game/", include(in_campaign))]

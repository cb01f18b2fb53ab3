from django.urls import path

from sessions.features.offers import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/preview/", views.preview, name="preview"),
    path("games/<slug:game_id>/", views.rules, name="rules"),
]

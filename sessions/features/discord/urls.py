from django.urls import path

from sessions.features.discord import views

urlpatterns = [
    path("campaigns/<id:campaign_id>/discord/", views.dialog, name="discord"),
    path("campaigns/<id:campaign_id>/discord/test/", views.send_test, name="test_discord"),
]

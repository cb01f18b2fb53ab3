from django.urls import include, path

from sessions.features.push import views

in_campaign = [
    path("", views.dialog, name="notifications"),
    path("on/", views.subscribe, name="subscribe"),
    path("off/", views.unsubscribe, name="unsubscribe"),
    path("look/", views.look, name="look"),
]

urlpatterns = [
    path("notifications.js", views.service_worker, name="service_worker"),
    path("campaigns/<id:campaign_id>/notifications/", include(in_campaign)),
]

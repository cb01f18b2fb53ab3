from django.urls import path

from sessions.features.unread import views

urlpatterns = [path("campaigns/<id:campaign_id>/read/", views.move_mark)]

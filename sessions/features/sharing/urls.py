from django.urls import path

from sessions.features.sharing import views

urlpatterns = [path("campaigns/<id:campaign_id>/sharing/", views.sharing, name="sharing")]

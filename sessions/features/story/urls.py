from django.urls import include, path

from sessions.features.story import views

in_campaign = [
    path("scene/", views.scene, name="scene"),
    path("sessions/", views.sessions, name="sessions"),
    path("sessions/<id:session_id>/", views.session, name="session"),
    path("sessions/<id:session_id>/recap.md", views.recap_file, name="recap_file"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
]

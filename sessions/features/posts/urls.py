from django.urls import include, path

from sessions.features.posts import views

in_campaign = [
    path("log/upload/", views.upload, name="upload_for_post"),
    path("log/<id:seq>/", views.entry, name="entry"),
    path("log/<id:seq>/picture.webp", views.picture),
]

urlpatterns = [path("campaigns/<id:campaign_id>/", include(in_campaign))]

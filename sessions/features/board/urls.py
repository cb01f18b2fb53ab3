from django.urls import include, path

from sessions.features.board import views

in_campaign = [
    path("", views.frame),
    path("screen/", views.screen, name="board_screen"),
    path("news/", views.whats_new),
    path("<id:board_id>/settings/", views.settings),
    path("<id:board_id>/tokens/", views.tokens),
    path("<id:board_id>/upload/", views.upload),
    path(
        "<id:board_id>/map/<slug:version>/<id:level>-<id:column>-<id:row>.webp",
        views.tile,
        name="board_tile",
    ),
]

urlpatterns = [path("campaigns/<id:campaign_id>/board/", include(in_campaign))]

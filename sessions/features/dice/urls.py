from django.urls import include, path

from sessions.features.dice import table_views, views

in_campaign = [
    path("odds/", views.odds_of_text, name="odds"),
    path("request/", views.request_roll, name="request_roll"),
    path("tables/", table_views.listing, name="roll_tables"),
    path("tables/one/", table_views.one, name="roll_table"),
    path("tables/preview/", table_views.preview, name="preview_table"),
    path("tables/upload/", table_views.upload, name="upload_tables"),
    path("tables/download/", table_views.download, name="download_tables"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
]

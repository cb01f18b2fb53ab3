from django.urls import include, path

from sessions.features.transfer.views import account, campaign, importing

in_campaign = [
    path("export/", campaign.about_export, name="about_export"),
    path("file/", campaign.download, name="campaign_file"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
    path("campaigns/import/", importing.begin, name="import_campaign"),
    path("deliveries/<slug:name>/", importing.carry_on, name="delivery"),
    path("seats/<slug:link>/", campaign.claim, name="claim_seat"),
    path("account/data/", account.download, name="account_data"),
    path("account/delete/", account.delete, name="delete_account"),
]

from django.urls import include, path

from sessions.features.campaigns.views import dialogs, home, joining, naming, players

of_player = [
    path("allow/", players.allow_campaigns, name="allow_campaigns"),
    path("link/", players.link_back, name="link_back"),
    path("remove/", players.remove, name="remove_from_server"),
]

in_campaign = [
    path("invite/", dialogs.invite, name="invite"),
    path("invite/personal/", players.personal_links, name="personal_links"),
    path("campaign/", dialogs.campaign, name="campaign_dialog"),
    path("house-rules/", dialogs.house_rules_page, name="house_rules"),
]


urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
    path("", home.home, name="home"),
    path("demo/", home.demo, name="demo"),
    path("join/<slug:invite>/", joining.join, name="join"),
    path("join/<slug:invite>/again/", joining.played_before, name="played_before"),
    path("farewell/", joining.farewell),
    path("account/name/", naming.rename, name="rename_player"),
    path("players/", players.players, name="players"),
    path("players/<id:player_id>/", include(of_player)),
]

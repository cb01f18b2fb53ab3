from django.urls import include, path

from sessions.features.combat import views

in_campaign = [
    path("fights/<id:fight_id>/add/", views.add_foes, name="add_foes"),
    path("fights/<id:fight_id>/forecast/", views.forecast, name="forecast"),
    path("fights/<id:fight_id>/combatants/<slug:who>/", views.combatant, name="combatant"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
]

from django.urls import path

from sessions.features.cards import views

urlpatterns = [path("campaigns/<id:campaign_id>/cards/", views.put_away, name="cards_put_away")]

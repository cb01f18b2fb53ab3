from django.urls import include, path

from sessions.features.portraits.views import parts, portraits
from sheets.pictures.monster import monster
from sheets.pictures.plain import emblem, silhouette

of_character = [
    path("pictures/<slug:digest>.webp", portraits.picture, name="picture"),
    path("item-picture", parts.of_item, name="item_picture"),
    path("stick-figure.svg", portraits.stick_figure, name="stick_figure"),
    path("portrait/", portraits.editor, name="portrait_editor"),
    path("portrait/save/", portraits.save, name="save_portrait"),
    path("portrait/preview/", portraits.preview, name="preview_portrait"),
]

in_campaign = [
    path("pictures/<slug:digest>.webp", parts.picture, name="part_picture"),
    path("pictures/edit/", parts.editor, name="picture_editor"),
    path("pictures/save/", parts.save, name="save_picture"),
    path("pictures/preview/", parts.preview, name="preview_picture"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
    path("characters/<id:character_id>/", include(of_character)),
    path("monsters/<id:seed>.svg", parts.stand_in, {"draw": monster}, name="monster"),
    path("silhouettes/<id:seed>.svg", parts.stand_in, {"draw": silhouette}, name="silhouette"),
    path("emblems/<id:seed>.svg", parts.stand_in, {"draw": emblem}, name="emblem"),
]

from django.urls import include, path

from sessions.features.characters.views import manage, read_only

of_character = [
    path("", manage.character, name="character"),
    path("menu/", manage.menu, name="character_menu"),
    path("history/", manage.past, name="history"),
    path("bring/", manage.bring, name="bring_character"),
    path("file/", manage.download, name="sheet_file"),
    path("print/", read_only.printed, name="print_sheet"),
]

urlpatterns = [
    path("characters/new/", manage.new, name="new_character"),
    path("characters/<id:character_id>/", include(of_character)),
    path("characters/import/", manage.upload, name="import_character"),
    path("campaigns/<id:campaign_id>/characters/", manage.offstage, name="offstage"),
    path("games/<str:game_id>/sheet/", read_only.blank, name="blank_sheet"),
    path("sheets/<slug:link>/", read_only.linked, name="linked_sheet"),
    path("sheets/<slug:link>/portrait", read_only.linked_portrait),
]

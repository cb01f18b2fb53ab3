from django.urls import include, path

from sessions.features.desk.views import boundaries, calendar, kept_notes, notes, prep

in_campaign = [
    path("notes/", notes.listed, name="notes"),
    path("notes/new/", notes.edit, name="new_note"),
    path("notes/upload/", notes.upload, name="upload_illustration"),
    path("notes/<id:note_id>/", notes.read, name="note"),
    path("notes/<id:note_id>/edit/", notes.edit, name="edit_note"),
    path("notes/<id:note_id>/<slug:name>.webp", notes.illustration, name="illustration"),
    path("boundaries/", boundaries.listed, name="boundaries"),
    path("npcs/", prep.npcs, name="npcs"),
    path("npcs/paste/", prep.paste, name="paste_npcs"),
    path("npcs/<id:npc_id>/", prep.npc, name="npc"),
    path("prepared/", prep.fights, name="prepared_fights"),
    path("prepared/<id:fight_id>/", prep.fight, name="prepared_fight"),
    path("prepared/<id:fight_id>/forecast/", prep.forecast, name="prepared_forecast"),
    path("next-session.ics", calendar.next_session, name="calendar_file"),
]

kept = [
    path("", kept_notes.listed, name="kept_notes"),
    path("<id:note_id>/", kept_notes.read, name="kept_note"),
    path("<id:note_id>/delete/", kept_notes.delete, name="delete_kept_note"),
    path("<id:note_id>/<slug:name>.webp", kept_notes.illustration, name="kept_illustration"),
]

urlpatterns = [
    path("notes/", include(kept)),
    path("campaigns/<id:campaign_id>/", include(in_campaign)),
]

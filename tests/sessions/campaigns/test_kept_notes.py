import re

import pytest

from sessions.features.desk.models import Illustration, Note
from tests.sessions.desk.helpers import illustrate


@pytest.fixture
def note(pat):
    return pat.do("save_note", title="My plan", text=f"**Run** {illustrate(pat)}")["note"]


ENDINGS = {
    "deleted": lambda gail, pat: gail.do("delete_campaign"),
    "left": lambda gail, pat: pat.do("leave"),
    "removed": lambda gail, pat: gail.do("remove_player", player=pat.id),
    "left, then deleted": lambda gail, pat: (pat.do("leave"), gail.do("delete_campaign")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_note_and_its_picture_stay_with_their_author_alone(gail, pat, note, ending):
    assert 'href="/notes/"' not in pat.browser.get("/").text
    ENDINGS[ending](gail, pat)
    assert 'href="/notes/"' in pat.browser.get("/").text
    listed = pat.browser.get("/notes/").text
    assert "My plan" in listed
    assert "The Jail on the Boat" in listed
    page = pat.browser.get(f"/notes/{note}/").text
    assert "<strong>Run</strong>" in page
    (picture,) = re.findall(r'<img src="(/notes/[^"]+)"', page)
    assert pat.browser.get(picture).content.startswith(b"RIFF")
    assert "My plan" not in gail.browser.get("/notes/").text
    assert {gail.browser.get(path).status_code for path in (picture, f"/notes/{note}/")} == {404}


def test_a_player_who_comes_back_finds_their_notes_at_the_table(pat, note):
    pat.do("leave")
    assert "My plan" in pat.join().page("notes/")
    assert "My plan" not in pat.browser.get("/notes/").text


def test_a_kept_note_can_be_deleted_unless_a_table_still_reads_it(gail, pat, note):
    entry = pat.do("save_note", title="Day one", journal=True)["note"]
    gail.do("remove_player", player=pat.id)
    for each in (note, entry):
        pat.browser.post(f"/notes/{each}/delete/")
    assert [each.pk for each in Note.objects.all()] == [entry]
    assert not Illustration.objects.exists()
    gail.do("delete_campaign")
    pat.browser.post(f"/notes/{entry}/delete/")
    assert not Note.objects.exists()


def test_nothing_is_kept_for_an_account_that_has_ended(gail, pat, note):
    gail.browser.post(f"/players/{pat.id}/remove/")
    gail.do("delete_campaign")
    assert not Note.objects.exists()

import json
import re
from datetime import timedelta

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from rules.errors import Refusal
from sessions.errors import Conflict
from sessions.features.desk.models import Illustration, Note
from sessions.features.pictures import uploads
from sessions.features.pictures.models import Upload
from sessions.models import Event
from sessions.plumbing import markdown
from tests.sessions.desk.helpers import illustrate, status
from tests.sessions.transfer.test_file import exported, text_of


def test_a_note_and_its_picture_reach_only_its_readers(gail, pat, quinn):
    text = illustrate(gail)
    fields = {"title": "Letter", "text": text, "sharing": "chosen", "players": [pat.id]}
    note = gail.do("save_note", **fields)["note"]
    gail.do("show_note", note=note)
    (picture,) = re.findall(r'<img src="([^"]+)"', pat.page(f"notes/{note}/"))
    assert pat.browser.get(picture).status_code == 200
    assert "Letter" in pat.replay()
    assert quinn.browser.get(picture).status_code == status(quinn, f"notes/{note}/") == 404
    assert "Letter" not in quinn.replay() + quinn.page("notes/", q="let") + str(quinn.events())
    borrowed = quinn.do("save_note", title="Mine", text=text)["note"]
    assert "<img" not in quinn.page(f"notes/{borrowed}/")
    assert (
        quinn.browser.get(picture.replace(f"notes/{note}", f"notes/{borrowed}")).status_code == 404
    )
    gail.do("delete_note", note=note)
    assert not Illustration.objects.exists()


def test_a_picture_that_is_edited_out_of_a_note_is_freed_once_it_is_old(gail):
    note = gail.do("save_note", title="Letter", text=illustrate(gail))["note"]
    Upload.objects.update(at=timezone.now() - timedelta(days=2))
    assert uploads.tidy() == 0
    gail.do("save_note", note=note, title="Letter", text="No picture")
    assert uploads.tidy() == 1
    illustrate(gail)  # and not saved yet
    assert (uploads.tidy(), Illustration.objects.count()) == (0, 1)


def test_a_private_note_stays_its_authors_when_the_telling_moves_on(gail, pat, load_dice):
    note = gail.do("save_note", title="The butler did it")["note"]
    load_dice(6, 1)
    gail.do("roll_order")
    assert status(pat, f"notes/{note}/") == 404
    assert "butler" in gail.page("notes/", q="BUTLER did")
    assert "butler" not in gail.page("notes/", q="gardener")


def test_showing_a_private_note_gives_it_to_everyone_and_is_for_the_gm(gail, pat):
    gail.do("show_note", note=gail.do("save_note", title="Map")["note"])
    assert "Map" in pat.page("notes/")
    with pytest.raises(Refusal, match="Only the storyteller"):
        pat.do("show_note", note=pat.do("save_note", title="Doodle")["note"])


def test_everyone_reads_a_journal_entry_and_only_its_author_rewrites_it(gail, pat):
    note = pat.do("save_note", title="Day one", journal=True)["note"]
    assert "Day one" in gail.page("notes/", journal="")
    with pytest.raises(Refusal, match="whoever wrote"):
        gail.do("save_note", note=note, title="Day none")


def test_a_stale_save_overwrites_nothing_and_both_versions_can_be_kept(gail):
    note = gail.do("save_note", title="Plan")["note"]
    gail.do("save_note", note=note, version=1, title="Plan", text="laptop")
    phone = {"note": note, "version": 1, "title": "Plan", "text": "phone"}
    with pytest.raises(Conflict):
        gail.do("save_note", **phone)
    gail.do("save_note", **phone, as_new=True)
    assert sorted(Note.objects.values_list("text", flat=True)) == ["laptop", "phone"]


def test_the_list_costs_the_same_however_long(gail, pat, django_assert_max_num_queries):
    for n in range(60):
        gail.do("save_note", title=f"Note {n}", sharing="chosen", players=[pat.id])
    with django_assert_max_num_queries(9):
        assert "Earlier" in gail.page("notes/")


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1)) <javascript:alert(1)>",
        "![a](https://example.com/a.png) ![b](//example.com/b) ![c](/campaigns/1/)",
        "![a](data:image/png;base64,AAAA)",
        "[![a][b]](x)\n\n[b]: https://example.com/b.png",
        "| a |\n|--:|\n| ![a](https://example.com/a.png) |",
    ],
)
def test_markdown_carries_no_script_and_loads_nothing(text):
    assert not re.search(r'<script|<img|href="javascript|style=', markdown.render(text))


def test_a_line_is_stored_once_and_under_no_name(gail, pat):
    before = gail.table.roster.last_seq
    for _ in range(2):
        pat.do("add_boundary", key="resent", kind="line", text="Spiders")
    assert gail.page("boundaries/").count(">Spiders</bdi>") == 1
    for event in Event.objects.filter(seq__gt=before):
        assert (event.actor, event.key, event.audience) == (None, None, None)
        assert "Pat" not in str(model_to_dict(event))


def test_a_letter_for_chosen_players_waits_until_it_is_shown(gail, pat):
    letter = {"title": "Letter", "sharing": "chosen", "players": [pat.id]}
    note = gail.do("save_note", **letter)["note"]
    gail.do("save_note", note=note, text="Meet me", **letter)
    assert "Letter" not in pat.page("notes/")
    assert "once you show it" in gail.page("notes/")
    gail.do("show_note", note=note)
    gail.do("save_note", note=note, text="Meet me at noon", **letter)
    assert "at noon" in pat.page(f"notes/{note}/")


def test_a_note_is_not_shown_from_a_page_that_has_an_older_version(gail):
    note = gail.do("save_note", title="News", text="Dear all", sharing="all")["note"]
    version = re.search(r'name="version" value="(\d+)"', gail.page(f"notes/{note}/"))[1]
    gail.do("save_note", note=note, title="News", text="The duke did it")
    with pytest.raises(Refusal, match="has changed"):
        gail.do("show_note", note=note, version=version)


def test_only_its_author_is_told_who_else_a_handout_was_shown_to(gail, pat, quinn):
    letter = gail.do("save_note", title="Traitors", sharing="chosen", players=[pat.id, quinn.id])
    gail.do("show_note", note=letter["note"])
    assert [each.events()[-1]["to"] for each in (gail, pat)] == ["Pat, Quinn Quick", "you"]
    files = (map(json.loads, text_of(exported(each)).splitlines()) for each in (gail, pat))
    entries = [line["entry"] for file in files for line in file if "entry" in line]
    shown = [each for each in entries if each["kind"] == "handout"]
    assert [len(line["audience"]) for line in shown] == [3, 2]


def test_a_handout_that_is_to_wait_does_so_though_the_telling_has_passed(gail, pat, quinn):
    pat.do("save_note", title="Letter", sharing="chosen", players=[quinn.id], deliver=False)
    assert "Letter" not in quinn.page("notes/")

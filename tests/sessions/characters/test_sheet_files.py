import json

from django.core.files.uploadedfile import SimpleUploadedFile

from sessions.features.portraits import portraits
from sheets.models import Character, Picture
from sheets.pictures.process import NO_EDITS
from tests.sheets.pictures.samples import FILES

PICTURE = (FILES / "ok-transparent.png").read_bytes()
STROKE = {"colour": "#000000", "size": 4, "erase": False, "stylus": False, "points": [[1, 2, 3]]}


def export(person, character_id):
    return person.api.get(f"/api/characters/{character_id}/file").content


def send(person, data):
    return person.api.post("/api/characters/import", data, content_type="text/plain")


def test_export_then_import_elsewhere_gives_the_same_file(pat, stranger):
    made = [pat.make(name, notes="ü\n" * 1000) for name in ("こんにちは", "Иван")]
    pat.do("edit", character=made[0].pk, field="secrets", value="I am the spy")
    portraits.replace(pat.player, made[0].pk, PICTURE, NO_EDITS, {"strokes": [STROKE]})
    first, second = (export(pat, character.pk) for character in made)
    names = {pat.browser.get(f"/characters/{c.pk}/file/")["Content-Disposition"] for c in made}
    Character.objects.all().delete()
    Picture.objects.all().delete()
    assert len(names) == 2
    assert json.loads(first)["drawing"] == {"strokes": [STROKE]}
    assert json.loads(first)["sheet"]["secrets"] == "I am the spy"
    for data in (first, second):
        assert export(stranger, send(stranger, data).json()["id"]) == data


def test_only_the_owners_export_has_private_notes(gail, pat, stranger):
    gorp = pat.make()
    pat.do("edit", character=gorp.pk, field="secrets", value="I am the spy")
    assert json.loads(export(gail, gorp.pk))["sheet"]["secrets"] == ""
    assert b"the spy" not in export(gail, gorp.pk)
    assert stranger.api.get(f"/api/characters/{gorp.pk}/file").status_code == 404


def test_a_refused_file_makes_nothing(pat):
    data = export(pat, pat.make().pk).replace(b'"energy_max"', b'"max"')
    answer = send(pat, data)
    assert (answer.status_code, Character.objects.count()) == (400, 1)
    assert "energy_max" in answer.json()["detail"]
    page = pat.browser.post("/characters/import/", {"file": SimpleUploadedFile("a.json", data)})
    assert "energy_max" in page.text


def test_a_file_can_be_imported_straight_to_a_table(pat, quinn, stranger):
    data, address = export(pat, pat.make().pk), f"/characters/import/?campaign={pat.campaign.pk}"
    for person, status in ((quinn, 302), (stranger, 404)):
        file = SimpleUploadedFile("a.json", data)
        assert person.browser.post(address, {"file": file}).status_code == status
    assert str(quinn.table.my_character()) == "Gorp"

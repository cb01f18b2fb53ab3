"""Sheet, campaign and game files from earlier versions."""

import gzip
import json
import subprocess
import sys
import tomllib
from io import BytesIO

import pytest

from sessions.models import Campaign
from tests.released.files import RELEASES, like, lines, unpacked
from tests.sessions.transfer.test_file import send


def each(pattern):
    files = [file for release in RELEASES for file in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}/{f.name}")


@each("*.json")
def test_a_sheet_file_goes_in_and_comes_out_whole(gail, file):
    made = gail.api.post("/api/characters/import", file.read_bytes(), "text/plain").json()
    old = json.loads(file.read_bytes())
    assert like(old, gail.api.get(f"/api/characters/{made['id']}/file").json()) == old
    assert "Owes Pip" in gail.browser.get(f"/characters/{made['id']}/", follow=True).text


@each("*.napkin")
def test_a_campaign_file_goes_in_and_comes_out_whole_and_its_fight_goes_on(gail, file):
    assert send(gail, file.read_bytes())["refusal"] == ""
    gail.campaign = Campaign.objects.get(name=f"An evening of {file.stem}")
    again = gail.browser.get(f"{gail.campaign.get_absolute_url()}file/").content
    old, new = (sorted(lines(each), key=list) for each in (unpacked(file), gzip.decompress(again)))
    assert like(old, new) == old
    gail.do("end_turn", combatant=gail.table.world.fight.now[1].id)
    assert "turn ends" in gail.page()


@each("*.toml")
@pytest.mark.parametrize("game", ["close_shave"])
def test_a_game_file_opens_whole_and_is_played(gail, file):
    def press(do, **more):
        return gail.browser.post(f"{gail.campaign.get_absolute_url()}game/", {"do": do, **more})

    press("open", file=BytesIO(file.read_bytes()))
    old = tomllib.loads(file.read_text("utf-8"))
    assert like(old, tomllib.loads(press("download").text)) == old
    press("play")
    saved = gail.do("move", character=gail.make().pk, move="move_save")
    assert saved["outcome"] in ("Pass", "Fail")


def test_this_version_can_write_its_own_set(tmp_path):
    subprocess.run([sys.executable, "-m", "tests.released.make", tmp_path / "new"], check=True)
    made, released = (
        {f.name for f in folder.iterdir()} for folder in (tmp_path / "new", RELEASES[0])
    )
    assert made >= released

import gzip
import json
from random import Random

import pytest

from sessions.features.characters import history
from sessions.features.transfer import own_data
from sessions.live.updates import Screen, Updater
from sessions.models import Change
from sessions.state import long_texts
from tests.cast import fresh
from tests.sessions.plumbing.test_patches import prose
from tests.sessions.transfer.test_file import exported, round_trip

DIARY = f"Dear diary {prose(19_000)} the end"


def write(person, hero, text, field="notes"):
    return person.do("edit", character=hero.pk, field=field, value=text)


def stored_size(**which):
    return len(json.dumps(list(Change.objects.filter(**which).values("before", "after", "patch"))))


def steps(hero, field="notes"):
    rows = Change.objects.filter(thing=hero.ref, field=field).order_by("pk")
    return [(each.before, each.after) for each in long_texts.in_full(rows)]


@pytest.fixture
def gorp(pat):
    write(pat, hero := pat.make(), DIARY)
    return hero


def test_an_edit_of_a_long_note_stores_only_what_it_changed(pat, gorp):
    event = write(pat, gorp, f"PS {DIARY} PPS")
    assert stored_size(seq=event["seq"]) < 100


def test_so_does_an_edit_of_the_notes_on_an_npc(gail):
    npc = gail.do("new_npc", name="Ogg")["npc"]
    gail.do("edit_npc", npc=npc, about=DIARY[:3000])
    assert stored_size(seq=gail.do("edit_npc", npc=npc, about=f"!{DIARY[:3000]}")["seq"]) < 100


def test_a_note_on_the_desk_keeps_no_earlier_text(gail):
    note = gail.do("save_note", title="Plot", text=DIARY)["note"]
    gail.do("save_note", note=note, title="Plot", text="Rocks fall")
    kept = [*Change.objects.values(), *gail.campaign.events.values(), *gail.campaign.notes.values()]
    assert "Dear diary" not in str(kept)


def test_any_run_of_edits_and_undos_reads_back_as_it_happened(pat, gorp, monkeypatch):
    monkeypatch.setattr(long_texts, "LONGEST_SERIES", 7)
    random, happened, standing = Random(3), steps(gorp), []
    for n in range(60):
        old, cut = fresh(gorp).values["notes"], random.randrange(300)
        if standing and random.random() < 0.3:
            seq, new = standing.pop()
            pat.do("undo", seq=seq)
        elif random.random() < 0.1:  # as when a seat passes on, which leaves no change
            type(gorp).objects.update(values=fresh(gorp).values | {"notes": f"{n}{DIARY}"})
            standing.clear()
            continue
        else:
            new = random.choice(
                [f"Short {n}", *[f"{old[:cut]}🎲{n}{old[cut + 5 :]}."] * 5, f"{DIARY}{n}"]
            )
            standing.append((write(pat, gorp, new)["seq"], old))
        assert fresh(gorp).values["notes"] == new
        happened.append((old, new))
    assert steps(gorp) == happened
    assert Change.objects.exclude(patch=None).count() > 15


def test_the_history_shows_whole_texts_and_puts_one_back(pat, gorp):
    for word in ("foe", "friend"):
        write(pat, gorp, DIARY.replace("diary", word))
    (line,) = history.page(fresh(gorp), pat.id)[0].lines
    assert (line.before, line.after) == tuple(DIARY.replace("diary", w) for w in ("foe", "friend"))
    pat.do("put_back", character=gorp.pk, change=line.put_back)
    assert fresh(gorp).values["notes"] == line.before


def test_another_process_follows_an_edit_from_the_database(pat, gorp):
    updater, screens = Updater(pat.campaign.pk), [Screen(pat.id, 0)]
    updater.update(screens)
    mirror = updater.mirror
    write(pat, gorp, f"{DIARY} of all things")
    assert "the end of all things" in "".join(updater.update(screens)[0])
    assert updater.mirror is mirror


def test_a_file_has_whole_texts_and_its_import_stores_patches_again(gail, pat, gorp):
    for word in ("foe", "friend", "mule"):
        write(pat, gorp, DIARY.replace("diary", word))
    assert json.dumps(DIARY.replace("diary", "foe")).encode() in gzip.decompress(exported(gail))
    round_trip(gail)
    assert stored_size(campaign=None, field="notes") < len(DIARY) * 1.2


def test_patches_outlast_their_campaign_but_not_the_writer_of_a_private_note(gail, pat, gorp):
    for field in ("secrets", "notes"):
        write(pat, gorp, f"{DIARY} spy", field)
        write(pat, gorp, f"{DIARY} spy for {field}", field)
    pat.do("hand_over", character=gorp.pk, player=gail.id)
    own_data.erase(pat.player)
    gail.do("delete_campaign")
    assert "for secrets" not in str(list(Change.objects.values()))
    assert steps(gorp)[-1] == (f"{DIARY} spy", f"{DIARY} spy for notes")

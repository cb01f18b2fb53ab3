from itertools import product

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from sessions.features.history import search, word_lists
from sessions.models import Event, WordList


@pytest.fixture(autouse=True)
def _short_stretches(monkeypatch):
    monkeypatch.setattr(word_lists, "STRETCH", 3)


def found(person, text, by=None, kind="", seqs=None):
    table = person.table
    return [e["seq"] for e in search.find(table, text, by, kind, seqs or range(table.next_seq))]


def chatter(person):
    """Enough to finish a stretch."""
    for _ in range(3):
        person.say("La la")
    word_lists.catch_up()


def test_every_search_finds_the_same_with_lists_as_without(gail, pat, quinn, load_dice):
    pat.say("A Dragon! 100% ÉTÉ")
    load_dice(17, 19, 13)
    pat.say("/r d20 # dragonfly")
    quinn.say("/w gm the butler did it")
    pat.say("/r d20 # poison", mode="blind")
    chatter(quinn)
    gail.do("request_roll", formula="d20 vs 10", players=[pat.id], reason="ambush")
    pat.do("answer", pending=gail.campaign.pending.get().pk)
    chatter(gail)
    texts = ["", "rago", "a", "%", "_", "été", "17", "19", "13", "success", "butler", "poison"]
    texts += ["dragon été", "dragon butler", "ambush", "unicorn"]
    filters = [
        (None, "", None),
        (pat.id, "", None),
        (None, "Rolls", None),
        (None, "", range(4, 11)),
    ]

    def everything():
        asked = product([gail, pat], texts, filters)
        return [found(person, text, *more) for person, text, more in asked]

    listed = everything()
    assert all([found(gail, "butler"), found(gail, "19"), found(pat, "success", pat.id)])
    assert found(pat, "butler") == found(pat, "19") == []
    assert WordList.objects.exclude(words=None).delete()[0] >= 4
    assert listed == everything()


@pytest.mark.parametrize(("text", "by"), [("unicorn", None), ("777", None), ("", 10**6)])
def test_a_search_that_finds_nothing_reads_only_what_has_no_list(gail, text, by):
    for _ in range(7):
        gail.say("/r d6")
    word_lists.catch_up()
    table = gail.table
    with CaptureQueriesContext(connection) as queries:
        assert search.find(table, text, by, "", range(table.next_seq)) == []
    (of_events,) = [each["sql"] for each in queries if "play_event" in each["sql"]]
    assert '"seq" >= 7' in of_events


def test_an_edited_or_deleted_post_s_words_leave_its_list_at_once(pat):
    seq = pat.say("walrus")["seq"]
    chatter(pat)
    pat.do("edit_post", seq=seq, text="narwhal")
    assert "walrus" not in str(list(WordList.objects.values()))
    assert (found(pat, "walrus"), found(pat, "narwhal")) == ([], [seq])
    word_lists.catch_up()
    assert found(pat, "narwhal") == [seq]
    pat.do("delete_post", seq=seq)
    assert "narwhal" not in str(list(WordList.objects.values()))


def test_deleting_a_revealed_post_finds_its_twin_in_another_stretch(pat):
    seq = pat.say("walrus [[d6]]", mode="gm")["seq"]
    chatter(pat)
    twin = pat.do("reveal", seq=seq)["seq"]
    chatter(pat)
    assert found(pat, "walrus") == [twin, seq]
    pat.do("delete_post", seq=twin)
    assert found(pat, "walrus") == []


def test_a_list_is_not_kept_if_an_entry_changed_while_it_was_made(pat):
    seq = pat.say("walrus")["seq"]
    pat.say("La la")
    word_lists.mark_out(pat.campaign.pk)
    begun = WordList.objects.get()
    pat.do("edit_post", seq=seq, text="narwhal")
    word_lists.fill(begun)
    assert WordList.objects.get().words is None


def test_the_chore_lists_a_log_whose_numbers_leap(gail, pat):
    pat.say("walrus")
    gail.campaign.events.update(seq=F("seq") + 10**9)
    word_lists.attend()
    word_lists.catch_up()
    assert "walrus" in WordList.objects.get().words
    assert not word_lists.grown()


@pytest.mark.parametrize("said", ["O’Brien", "O'Brien"])
@pytest.mark.parametrize("typed", ["O’Brien", "O'Brien"])
def test_a_curly_apostrophe_is_an_apostrophe(pat, said, typed):
    post = pat.say(f"Ask {said}")
    Event.objects.filter(seq=post["seq"]).update(words=f"ask {said.lower()}")  # as 0.1.0 did
    pat.say("Ask Brien, or O")
    assert found(pat, typed) == found(pat, f"“ask {typed}”") == [post["seq"]]

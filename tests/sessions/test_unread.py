import re

from sessions import log
from sessions.features.unread import marks, news
from tests.sessions import fights


def home(person):
    return news.for_home(person.player)[person.campaign.pk]


def read(person, to):
    person.browser.post(f"{person.campaign.get_absolute_url()}read/?to={to}")


def shown(page):
    return [int(each) for each in re.findall(r'data-seq="(\d+)"', page)]


def test_a_count_has_only_what_its_reader_may_see_and_did_not_do(gail, pat, quinn):
    gail.say("Before Pat first looked")
    pat.page()
    first = gail.say("One")["seq"]
    gail.say("/w Pat Two")
    gail.say("/w [Quinn Quick] Not for Pat")
    gail.say("/r d6", mode="gm")
    pat.say("My own")
    assert home(pat).unread == 2
    assert "2 new" in pat.browser.get("/").text
    assert f'data-opens-at="{first}"' in pat.page()
    read(pat, first)
    assert home(pat).unread == 1


def test_a_deleted_post_is_not_new(gail, pat):
    pat.page()
    gone, kept = (gail.say(text)["seq"] for text in ("/w Pat Oops", "One"))
    gail.do("delete_post", seq=gone)
    assert home(pat).unread == 1
    assert f'data-opens-at="{kept}"' in pat.page()


def test_the_marks_of_many_seats_are_stored_by_one_query(
    gail, pat, quinn, django_assert_num_queries
):
    first, second = (gail.say(text)["seq"] for text in ("One", "Two"))
    marks.move(pat.campaign.pk, pat.id, first)
    marks.move(pat.campaign.pk, quinn.id, second)
    with django_assert_num_queries(1):
        marks.store()
    stored = dict(pat.campaign.seats.values_list("player", "read_to"))
    assert stored == {gail.id: None, pat.id: first, quinn.id: second}


def test_a_mark_never_goes_back_or_past_the_end(gail, pat):
    pat.page()
    read(pat, 10**6)
    read(pat, 1)
    gail.say("New")
    assert home(pat).unread == 1


def test_home_says_whose_turn_it_is_and_that_a_roll_is_waiting(gail, pat, quinn):
    pat.make()
    fights.begin(gail, {"foe": "level_1"})
    assert (home(pat).call, home(quinn).call) == ("Your turn", "")
    gail.do("request_roll", players=[quinn.id], formula="d6")
    assert "▶ A roll is waiting" in quinn.browser.get("/").text


def test_a_long_backlog_opens_at_its_start_and_can_be_read_through(gail, pat, settings):
    pat.page()
    seqs = [gail.say(f"Post {n}")["seq"] for n in range(3 * log.PAGE + 10)]
    assert "99+ new" in pat.browser.get("/").text
    page, found = pat.page(), []
    while True:
        found += shown(page)
        if not (gap := re.search(r"later/\?from=(\d+)&amp;before=(\d+)", page)):
            break
        page = pat.page("log/later/", **{"from": gap[1], "before": gap[2]})
    assert sorted(found)[-len(seqs) :] == seqs
    back = pat.page("log/later/", **{"from": seqs[5], "before": seqs[100], "upwards": ""})
    assert (shown(back), f"before={seqs[40]}" in back) == (seqs[40:100], True)
    assert seqs[20] in shown(pat.page(at=seqs[20]))

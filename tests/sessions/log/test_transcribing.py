from sessions import log
from sessions.features.history.transcribing import BODIES, told
from sessions.log.facts import kinds
from sessions.models import Event, Pending
from sessions.plumbing.markdown import render
from tests.sessions.rights.furnishing import furnish


def test_every_kind_of_entry_can_be_told():
    assert set(BODIES) == {name for name, kind in kinds().items() if not kind.is_quiet}


def test_a_roll_shows_its_dice_and_its_comment_stays_text(pat, load_dice):
    load_dice(1, 4, 6)
    page = render(told(pat.say("/r 3d6kh2+1 vs 9 # *not* bold")))
    assert "*not* bold" in page
    assert "[<s>1</s>, 4, 6] + 1 = <strong>11</strong> <strong>Success</strong>" in page


def test_a_post_is_markdown_already_but_holds_no_html(pat, load_dice):
    load_dice(3)
    assert told(pat.say("**[[d6]] rats** <b>")) == r"**(\[3\] = **3**) rats** &lt;b>"


def test_what_became_of_a_post_is_said(pat):
    post = pat.say("Hello")
    assert told(post | {"edited": True}) == "Hello\n\n*Edited.*"
    assert told(post | {"deleted": True, "pieces": []}) == "*Deleted.*"


def test_a_blind_roll_has_a_result_only_for_the_gm(gail, pat):
    assert told(pat.say("/r d1+76", mode="blind")) == "*Rolled.*\n\n*Blind.*"
    assert "**77**" in told(gail.events()[-1])


def test_a_request_gathers_its_answers(gail, pat, quinn, load_dice):
    asked = gail.do("request_roll", players=[pat.id, quinn.id], formula="d6", reason="Ice")
    load_dice(5)
    pat.do("answer", pending=Pending.objects.get(asked=pat.id).pk)
    text = told(log.view(Event.objects.get(seq=asked["seq"]), gail.id))
    assert r"\[5\] = **5**" in text
    assert text.endswith("Quinn Quick has not rolled.")


def test_every_entry_of_a_full_campaign_has_words_and_no_live_markup(transactional_db):
    it = furnish()
    for entry in log.visible(Event.objects.filter(quiet=False), it.owner.id):
        assert (text := told(entry))
        assert "<x-y" not in text.replace(r"\<", "")


def test_what_was_done_behind_the_screen_is_marked_as_secret(gail):
    gail.do("new_fight")
    assert "In secret" in told(gail.events()[-1])


def test_undoing_a_secret_is_marked_as_secret_too(gail):
    gail.do("undo", seq=gail.do("new_fight")["seq"])
    assert "In secret" in told(gail.events()[-1])


def test_a_transcript_has_the_whole_of_its_last_minute_and_its_plans_in_its_zone(gail):
    planned = gail.do("plan_session", at="2100-01-01T19:00:00Z")
    until = Event.objects.get(seq=planned["seq"]).at.replace(second=0, microsecond=0)
    text = gail.page("transcript/", until=until.isoformat(), zone="Asia/Tokyo")
    assert "Saturday 2 January 2100, 04:00 JST" in text

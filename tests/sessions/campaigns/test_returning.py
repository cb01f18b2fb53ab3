"""“I've played here before”: what comes back, to whom, and which accounts are left."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import links
from accounts.models import Player
from rules.errors import Refusal
from sessions.features.campaigns import returning
from sessions.features.campaigns.actions.returning import TakeClaimedSeat
from sessions.features.campaigns.actions.seats import NOBODY
from sessions.features.desk.models import Note
from sessions.models import Campaign, Event, Pending, SeatClaim
from sessions.plumbing import db_worker
from tests.cast import Person, fresh, new_browser, signed_in_as
from tests.sessions import fights
from tests.sessions.desk.helpers import illustrate
from tests.sessions.transfer.test_file import exported, imported

SEEN_BY_THE_GM = {"gm-whisper", "gm-handout", "pats-journal", "secret-roll", "asked-for"}
PRIVATE = {"own-note", "own-sheet", "own-roll", "saved-roll", "quinn-whisper", "quinn-handout"}
EVERYTHING = SEEN_BY_THE_GM | PRIVATE


@pytest.fixture
def pat(pat):
    """A guest who has nothing but a cookie."""
    Player.objects.filter(pk=pat.id).update(api_token=None)
    return pat


@pytest.fixture
def not_host(gail):
    Player.objects.filter(pk=gail.id).update(is_host=False)


@pytest.fixture
def gorp(gail, pat, quinn):
    """Pat's character, after an evening that has left Pat one of everything."""
    gorp = pat.make()
    pat.do("edit", character=gorp.pk, field="secrets", value="own-sheet")
    pat.do("save_note", title="own-note", text=illustrate(pat))
    pat.do("save_note", title="pats-journal", journal=True)
    pat.do("save_roll", text="/r d6 # saved-roll")
    pat.say("/r d6 # own-roll", mode="self")
    pat.say("/r d6 # secret-roll", mode="gm")
    for sender, name in ((gail, "gm"), (quinn, "quinn")):
        sender.say(f"/w Pat {name}-whisper")
        letter = {"sharing": "chosen", "players": [pat.id], "deliver": True}
        sender.do("save_note", title=f"{name}-handout", **letter)
    gail.do("request_roll", players=[pat.id], formula="d1+4140", reason="asked-for")
    return gorp


def again(campaign):
    return f"{fresh(campaign).invite_path}again/"


def ask(person, browser=None):
    browser = browser or new_browser()
    browser.post(again(person.campaign), {"player": person.id})
    return browser


def answer(owner, approve=True):
    owner.do("answer_claim", claim=SeatClaim.objects.latest("pk").pk, approve=approve)


def come_back(person, owner, browser=None):
    """The person as they are in the browser that asked."""
    browser = ask(person, browser)
    answer(owner)
    assert browser.get(again(person.campaign)).url == person.campaign.get_absolute_url()
    return in_browser(browser, person.campaign)


def in_browser(browser, campaign):
    person = Person.__new__(Person)
    person.browser, person.campaign, person.id = browser, campaign, signed_in_as(browser)
    person.player = Player.objects.get(pk=person.id)
    return person


def follow_hosts_link(browser, person):
    browser.post(links.sign_in_path(person.player, links.FOR_SOMEONE_AWAY))


def seen_by(person):
    text = person.page() + person.page("notes/") + person.page("notes/", journal="")
    return {marker for marker in EVERYTHING if marker in text + str(person.events())}


def names():
    return sorted(Player.objects.values_list("name", flat=True))


def test_the_hosts_approval_signs_the_browser_in_to_the_same_account(gail, pat, gorp):
    back = come_back(pat, gail)
    assert back.id == pat.id == signed_in_as(pat.browser)
    assert seen_by(back) == EVERYTHING
    assert names() == ["Gail", "Pat", "Quinn Quick"]
    assert not SeatClaim.objects.exists()


def test_only_the_browser_that_asked_gets_in_and_only_once_approved(gail, pat):
    asker, rival = ask(pat), new_browser()
    assert "Waiting for" in asker.get(again(pat.campaign)).text
    assert signed_in_as(asker) is None
    answer(gail)
    ask(pat, rival).get(again(pat.campaign))
    asker.get(pat.campaign.invite_path, follow=True)
    assert (signed_in_as(asker), signed_in_as(rival)) == (pat.id, None)


def test_another_owners_approval_moves_only_what_a_gm_could_see(gail, pat, gorp, not_host):
    back = come_back(pat, gail)
    assert fresh(gorp).owner_id == back.id != pat.id
    assert seen_by(back) == SEEN_BY_THE_GM
    assert "own-sheet" not in back.browser.get(f"/characters/{gorp.pk}/history/").text
    assert b"pictures/" not in back.browser.get("/account/data/").content
    back.do("save_note", note=Note.objects.get(is_journal=True).pk, title="Rewritten")
    back.do("answer", pending=Pending.objects.get().pk)
    assert "4141" in gail.page()
    assert "has not rolled" not in gail.page()


def test_an_owner_gains_nothing_by_first_making_everyone_a_co_gm(gail, pat, quinn, gorp, not_host):
    for each in (pat, quinn):
        gail.do("set_role", player=each.id, role="gm")
    assert seen_by(come_back(pat, gail)) == SEEN_BY_THE_GM


@pytest.mark.parametrize(("game", "moves"), [("badassery", False), ("usr", True)])
def test_what_was_prepared_moves_only_where_gms_share_it(gail, pat, not_host, moves):
    gail.do("set_role", player=pat.id, role="gm")
    pat.do("new_npc", name="The jailer")
    pat.do("prepare_fight", title="Ambush")
    back = come_back(pat, gail)
    assert ("The jailer" in back.page("npcs/")) == ("Ambush" in back.page("prepared/")) == moves
    if not moves:
        follow_hosts_link(back.browser, pat)
        assert "The jailer" in pat.page("npcs/")
        assert "Ambush" in pat.page("prepared/")


@pytest.mark.parametrize("account", [{"username": "pat"}, {"is_host": True}])
def test_the_host_never_hands_over_a_password_or_a_hosts_account(gail, pat, gorp, account):
    browser = ask(pat)
    answer(gail)
    Player.objects.filter(pk=pat.id).update(**account)  # even at the last moment
    browser.get(again(pat.campaign))
    back = in_browser(browser, pat.campaign)
    assert back.id != pat.id
    assert seen_by(back) == SEEN_BY_THE_GM


def test_the_old_account_reads_its_notes_and_can_ask_for_the_seat_back(gail, pat, gorp, not_host):
    back = come_back(pat, gail)
    assert "passed to another browser" in pat.browser.get("/").text
    assert "own-note" in pat.browser.get("/notes/").text
    assert come_back(back, gail, pat.browser).id == pat.id
    assert seen_by(pat) == EVERYTHING
    assert names() == ["Gail", "Pat", "Quinn Quick"]


def test_signing_in_to_the_old_account_puts_both_halves_together(gail, pat, quinn, gorp, not_host):
    back = come_back(pat, gail)
    back.do("edit", character=gorp.pk, field="secrets", value="later-sheet")
    back.do("save_roll", text="/r d8 # later-roll")
    quinn.say("/w Pat later-whisper")
    gail.do("pass_campaign", player=back.id)
    follow_hosts_link(back.browser, pat)
    assert seen_by(pat) == EVERYTHING
    assert all(f"later-{each}" in pat.page() for each in ("sheet", "roll", "whisper"))
    assert pat.table.is_owner
    assert names() == ["Gail", "Pat", "Quinn Quick"]


def test_sheet_notes_that_do_not_fit_together_become_a_note(gail, pat, gorp, not_host):
    back = come_back(pat, gail)
    back.do("edit", character=gorp.pk, field="secrets", value="x" * 20_000)
    follow_hosts_link(back.browser, pat)
    assert "own-sheet" in pat.page()
    assert pat.player.notes.filter(text="x" * 20_000, is_public=False).exists()


def test_a_link_to_the_newer_account_gives_it_nothing_of_the_older(gail, pat, gorp, not_host):
    impostor = come_back(pat, gail)
    follow_hosts_link(pat.browser, impostor)
    assert seen_by(impostor) == SEEN_BY_THE_GM


def test_the_hosts_approval_at_a_second_table_makes_one_account_again(gail, pat, gorp, not_host):
    hana = Person("Hana", is_host=True)
    first, hana.campaign = pat.campaign, Campaign.objects.start(hana.player, "Second", "usr")
    back = come_back(pat, gail)
    pat.campaign = hana.campaign
    assert come_back(pat.join(), hana, back.browser).id == pat.id
    pat.campaign = first
    assert seen_by(pat) == EVERYTHING
    assert names().count("Pat") == 1


def test_someone_with_an_account_of_their_own_stays_in_it(gail, pat, gorp, stranger):
    assert seen_by(come_back(pat, gail, stranger.browser)) == EVERYTHING
    assert fresh(gorp).owner == stranger.player
    assert "Pat" not in names()


def test_week_after_week_leaves_no_empty_account(gail, pat, not_host):
    gorp = pat.make()
    for week in range(3):
        pat.say(f"Week {week}")
        pat = come_back(pat, gail)
    assert names() == ["Gail", "Pat"]
    assert fresh(gorp).owner == pat.player
    assert {e.data["by"]["id"] for e in Event.objects.filter(kind="say")} == {pat.id}


def test_an_account_with_only_a_whisper_to_keep_is_kept(gail, pat, quinn, not_host):
    quinn.say("/w Pat quinn-whisper")
    follow_hosts_link(come_back(pat, gail).browser, pat)
    assert seen_by(pat) == {"quinn-whisper"}


def test_a_storyteller_who_is_back_in_their_seat_is_still_telling(gail, pat, quinn, not_host):
    gail.do("skip_storyteller")
    back = come_back(pat, gail)
    assert gail.table.roster.gm_ids == [back.id]


def test_a_reload_while_the_seat_is_being_taken_gets_the_same_account(gail, pat, not_host):
    browser = ask(pat)
    answer(gail)
    first = TakeClaimedSeat(claim=SeatClaim.objects.get().pk)
    taken = returning.take_seat(NOBODY, pat.campaign.pk, first)  # and its answer never arrives
    browser.get(again(pat.campaign))
    assert signed_in_as(browser) == taken.actor_id
    assert names() == ["Gail", "Pat"]


@pytest.mark.parametrize("game", ["usr"])
def test_a_reroll_that_was_on_offer_moves_with_the_seat(gail, pat, not_host):
    pat.make("Ace", narrative=3)
    fights.begin(gail, {"foe": gail.table.game.combat.foes[0].id})
    attack = fights.attack(gail, "Ace", "Bee")
    back = come_back(pat, gail)
    assert f'data-for="{back.id}"' in back.page()
    assert back.do("reroll", seq=attack["seq"], throw=attack["rerolls"][0]["throw"])["reroll"]


def test_a_refused_or_withdrawn_claim_leaves_no_account(gail, pat):
    browser = ask(pat)
    answer(gail, False)
    assert "turned down" in browser.get(f"{again(pat.campaign)}?asked").text
    assert "Which seat" in ask(pat, browser).post(again(pat.campaign), follow=True).text
    assert not SeatClaim.objects.exists()
    assert (names(), signed_in_as(browser)) == (["Gail", "Pat"], None)


def test_picking_the_wrong_seat_first_leaves_no_wrong_name(gail, pat, quinn, not_host):
    assert come_back(quinn, gail, ask(pat)).player.name == "Quinn Quick"


def test_joining_afresh_or_signing_in_withdraws_a_claim(gail, pat):
    ask(pat).post(pat.campaign.invite_path, {"name": "Newt"})
    follow_hosts_link(ask(pat), pat)
    assert not SeatClaim.objects.exists()


@pytest.mark.parametrize("ending", ["a day", "sign-out", "new invite", "new owner"])
def test_an_approval_that_is_not_taken_up_ends(gail, pat, quinn, ending):
    browser = ask(pat)
    answer(gail)
    {
        "a day": lambda: SeatClaim.objects.update(approved=timezone.now() - timedelta(hours=25)),
        "sign-out": lambda: pat.browser.post("/account/elsewhere/"),
        "new invite": lambda: gail.do("replace_invite"),
        "new owner": lambda: gail.do("pass_campaign", player=quinn.id),
    }[ending]()
    assert "Which seat" in browser.get(again(pat.campaign)).text
    assert signed_in_as(browser) is None


def test_only_the_owner_sees_and_answers_a_claim(gail, pat):
    ask(pat)
    assert "whole account" in gail.page()
    assert "answer_claim" not in pat.page()
    with pytest.raises(Refusal, match="owner"):
        answer(pat)
    answer(gail)
    assert "answer_claim" not in gail.page()


def test_the_owners_seat_cannot_be_claimed(gail):
    ask(gail)
    assert not SeatClaim.objects.exists()


def test_a_seat_does_not_pass_to_a_name_that_is_taken(gail, pat, quinn):
    namesake = Person("quinn quick")
    page = namesake.browser.post(again(pat.campaign), {"player": pat.id}).text
    assert "Someone at this table is called" in page
    assert not SeatClaim.objects.exists()


def test_an_imported_player_who_came_by_the_hosts_link_keeps_their_account(gail, pat):
    owner = imported(exported(gail))
    (seat_link,) = re.findall(r'(/seats/\w+/)"', owner.page("invite/"))
    browser = new_browser()
    follow_hosts_link(browser, owner.campaign.seats.get(link__isnull=False))
    assert new_browser().post(seat_link).status_code == 404
    back = in_browser(browser, owner.campaign)
    back.do("leave")
    assert signed_in_as(browser) == back.id


def test_an_imported_seat_can_be_asked_for_through_the_invite(gail, pat):
    owner = imported(exported(gail))
    stand_in = owner.campaign.seats.get(link__isnull=False)
    stand_in.id = stand_in.player_id
    assert come_back(stand_in, owner).id == stand_in.player_id
    assert not owner.campaign.seats.filter(link__isnull=False).exists()


def test_signing_in_on_a_shared_tablet_takes_nothing_of_whoever_has_the_seat_now(gail, pat):
    Player.objects.filter(pk=gail.id).update(is_host=False)
    pat.do("save_note", title="Old")
    sam = Person("Sam", gail.campaign)
    Player.objects.filter(pk=sam.id).update(api_token=None)
    sam = come_back(pat, gail, sam.browser)
    sam.do("save_note", title="Sams-own")
    follow_hosts_link(sam.browser, pat)
    assert Player.objects.get(name="Sam").notes.filter(title="Sams-own").exists()


def test_a_seats_log_follows_it_though_the_first_try_fails(gail, pat, monkeypatch):
    def busy(*args):
        raise Refusal("Busy.")

    Player.objects.filter(pk=gail.id).update(is_host=False)
    gail.say("/w Pat a-whisper")
    browser = ask(pat)
    answer(gail)
    with monkeypatch.context() as patched:
        patched.setattr(db_worker, "wait_for", busy)
        browser.get(again(pat.campaign))
    browser.get(again(pat.campaign))
    assert "a-whisper" in browser.get(gail.campaign.get_absolute_url()).text


@pytest.mark.parametrize("action", ["prepare_fight", "add_card"])
def test_an_account_with_only_a_preparation_to_keep_is_kept(gail, pat, not_host, action):
    gail.do("set_role", player=pat.id, role="gm")
    pat.do(action, title="Ambush", **{"secret": True} if action == "add_card" else {})
    come_back(pat, gail)
    assert Player.objects.filter(pk=pat.id).exists()


def test_the_shelf_follows_a_guest_back_into_their_old_account(gail, pat, gorp, not_host):
    back = come_back(pat, gail)
    back.do("edit", character=gorp.pk, field="secrets", value="later-sheet")
    back.do("take_away", character=gorp.pk)
    follow_hosts_link(back.browser, pat)
    assert fresh(gorp).placement.campaign == Campaign.objects.shelf_of(pat.id)
    file = pat.browser.get(f"/characters/{gorp.pk}/file/?private").text
    assert "own-sheet" in file
    assert "later-sheet" in file


def test_a_gm_who_is_back_can_call_off_their_blind_request(gail, pat, quinn, not_host):
    gail.do("set_role", player=pat.id, role="gm")
    (asked,) = pat.do("request_roll", players=[quinn.id], formula="d6", blind=True)["asked"]
    come_back(pat, gail).do("cancel", pending=asked["pending"])
    assert not Pending.objects.exists()

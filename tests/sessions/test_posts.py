from datetime import UTC, datetime

import pytest

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.posts import templating
from sessions.models import Event
from sessions.plumbing import markdown
from sessions.writing import writer
from tests.cast import Person
from tests.server import Server
from tests.sessions.desk.helpers import status, upload
from tests.sessions.live_page import LivePage
from tests.sessions.transfer.test_file import exported, imported, round_trip, text_of


def post(person, seq):
    return next(each for each in person.events() if each["seq"] == seq)


def test_a_post_has_lines_markdown_links_and_rolls(pat, quinn, load_dice):
    load_dice(4)
    pat.say("**I find [[d6]] coins**\nat https://example.org/a_b_c.\n\n- <b>one</b>")
    page = quinn.page()
    assert '<strong>I find <span class="working inline"' in page
    assert '<a href="https://example.org/a_b_c" target="_blank" rel="noopener noreferrer">' in page
    assert "<li>&lt;b&gt;one&lt;/b&gt;</li>" in page


@pytest.mark.parametrize("text", ["Hello, there!", "It's - well… fine. Yes?", "héllo 3 times"])
def test_plain_talk_comes_out_as_the_parser_would_have_it(text):
    assert templating.PLAIN.fullmatch(text)
    parsed = markdown.render(text, words=templating.linked)
    assert templating.as_html([], text) == parsed.strip()


def test_a_long_post_is_formatted_unless_it_is_built_to_be_slow():
    assert (
        templating.as_html([], "The *old* keep is [dark](https://a.test).\n" * 95).count("<em>")
        == 95
    )
    assert "too intricate" in templating.as_html([], "[" * 4000)


def test_a_roll_is_shown_wherever_it_is_put(pat, load_dice):
    load_dice(4, 4, 4)
    for text in ('[a](https://a.test "[[d6]]")', "https://a.test/[[d6]]", "[x]: [[d6]]"):
        pat.say(text)
    assert pat.page().count('class="working inline"') == 3


def test_a_post_from_before_markdown_stays_as_it_was_typed(pat):
    event = Event.objects.get(seq=pat.say("*shrugs*")["seq"])
    del event.data["is_markdown"]
    event.save()
    assert "*shrugs*" in pat.page()
    assert r"\*shrugs\*" in pat.page(f"log/{event.seq}/")


def test_a_name_after_an_at_sign_is_a_mention(gail, pat, quinn):
    assert pat.say("@quinn quick, and @GM!")["mentions"] == [gail.id, quinn.id]
    assert f'data-mentions="{gail.id} {quinn.id}"' in quinn.page()
    assert '<b class="mention">@quinn quick</b>' in quinn.page()
    assert "mentions" not in pat.say("me@Pat.org, @Patrick and @nobody")


@pytest.mark.parametrize("line", ["/w gm I steal it", " /R d20", "/gmroll d6"])
def test_a_command_on_a_later_line_is_not_sent_as_words(pat, line):
    with pytest.raises(Refusal, match="can't be inside a message"):
        pat.say(f"I say hello\n{line}")
    assert pat.say("Either\n/or both")["kind"] == "say"


def test_a_post_does_not_reach_into_the_rest_of_a_transcript(pat):
    pat.say("```\nnever closed")
    assert "> ```  \n> never closed" in pat.page("transcript/")


def test_ooc_is_table_talk_whatever_the_voice(pat):
    ref = pat.make().ref
    assert pat.say("Halt!", voice=ref)["voice"] == "Gorp"
    assert "voice" not in pat.say("/ooc back soon", voice=ref)


def test_a_picture_is_for_those_who_see_its_post_and_travels_with_it(gail, pat, quinn):
    digest = upload(pat, "log/upload/")
    with pytest.raises(Refusal, match="no longer here"):
        quinn.say("Mine", picture=digest)
    with pytest.raises(Refusal, match="goes with words"):
        pat.say("/r d6", picture=digest)
    seq = pat.say("", picture=digest, to=gail.id)["seq"]
    address = f"log/{seq}/picture.webp"
    assert [status(each, address) for each in (pat, gail, quinn)] == [200, 200, 404]
    round_trip(gail)
    assert status(imported(exported(gail), "Heir"), address) == 200
    pat.do("delete_post", seq=seq)
    assert status(gail, address) == 404


def test_a_picture_alone_can_be_whispered(gail, pat, quinn):
    with pytest.raises(Refusal, match="Type a message first"):
        pat.say("/w Gail")
    seq = pat.say("/w Gail", picture=upload(pat, "log/upload/"))["seq"]
    address = f"log/{seq}/picture.webp"
    assert [status(each, address) for each in (pat, gail, quinn)] == [200, 200, 404]


def test_an_edit_is_marked_and_keeps_each_roll(gail, pat, quinn, load_dice):
    load_dice(4)
    seq = pat.say("I steal [[d6 + 1]] coins from @Gail")["seq"]
    (formula,) = (each["formula"] for each in post(pat, seq)["pieces"][1:2])
    with pytest.raises(NotAllowed):
        gail.do("edit_post", seq=seq, text="No")
    for text, why in [
        ("I steal nothing", "can't be changed"),
        ("I steal [[d20]]", "can't be changed"),
        (f"[[{formula}]] and [[d20]]", "can't roll"),
    ]:
        with pytest.raises(Refusal, match=why):
            pat.do("edit_post", seq=seq, text=text)
    pat.do("edit_post", seq=seq, text=f"@Quinn Quick gives me [[{formula}]]")
    seen = post(quinn, seq)
    assert (seen["pieces"][1]["total"], seen["edited"], seen["mentions"]) == (5, True, [quinn.id])
    assert "(edited)" in quinn.replay(after=seq)
    assert "Nothing found" in quinn.page("search/", q="steal")


def test_a_roll_is_no_post(pat):
    seq = pat.say("/r d6 # climb")["seq"]
    for action, fields in (("edit_post", {"text": "x"}), ("delete_post", {})):
        with pytest.raises(Refusal, match="Only a post"):
            pat.do(action, seq=seq, **fields)


def test_the_gm_deletes_only_what_they_can_see(gail, pat, quinn):
    whisper, said = pat.say("/w [Quinn Quick] psst")["seq"], pat.say("Rude")["seq"]
    with pytest.raises(Refusal, match="no such entry"):
        gail.do("delete_post", seq=whisper)
    with pytest.raises(NotAllowed):
        quinn.do("delete_post", seq=said)
    gail.do("delete_post", seq=said)
    with pytest.raises(NotAllowed, match="deleted"):
        pat.do("edit_post", seq=said, text="Back")


@pytest.mark.parametrize("mode", ["public", "gm", "blind"])
@pytest.mark.parametrize("which", [0, -1])
def test_deleted_words_are_gone_and_their_roll_stays(gail, pat, load_dice, mode, which):
    load_dice(4)
    seqs = [pat.say("xyzzy [[d6]] plugh", mode=mode)["seq"]]
    seqs += [gail.do("reveal", seq=seqs[0])["seq"]] if mode != "public" else []
    pat.do("delete_post", seq=seqs[which])
    assert [[roll["total"] for roll in post(gail, seq)["pieces"]] for seq in seqs] == [[4]] * len(
        seqs
    )
    everywhere = [
        str(list(Event.objects.values())),
        text_of(exported(gail)),
        gail.page() + gail.page("transcript/"),
    ]
    assert not any("xyzzy" in each for each in everywhere)
    assert "Nothing found" in gail.page("search/", q="xyzzy")


def test_deleted_words_are_not_left_in_the_files_of_the_database(tmp_path):
    with Server(tmp_path, DATABASE_URL="") as server:
        (bot,) = server.bots("Gail")
        bot.do("delete_post", seq=bot.start().say("xyzzy " * 600)["seq"])
        files = list((tmp_path / "data").glob("napkin.sqlite3*"))
        assert [b"xyzzy" in each.read_bytes() for each in files] == [False] * 3


def test_a_transcript_is_a_stretch_of_what_its_reader_sees_in_their_zone(gail, pat, quinn):
    seqs = [pat.say(text)["seq"] for text in ("Early", "One\n**two**", "/w gm Psst", "Late")]
    for day, seq in enumerate(seqs, 1):
        Event.objects.filter(seq=seq).update(at=datetime(2027, 3, day, 23, 30, tzinfo=UTC))
    stretch = {"from": seqs[1], "until": "2027-03-04T00:00Z", "zone": "Europe/Paris"}
    assert quinn.page("transcript/", **stretch).endswith(
        "## Wednesday 3 March 2027\n\n**Pat** · 00:30  \nOne  \n**two**\n"
    )
    assert "Psst" in gail.page("transcript/", **stretch)
    assert status(gail, "transcript/?zone=Nowhere") == 400


def test_a_deleted_posts_roll_loses_its_comment(pat):
    post = pat.say("Hi [[1d6 # mutiny]]")
    pat.do("delete_post", seq=post["seq"])
    assert "mutiny" not in str(pat.events())


@pytest.mark.parametrize("text", ["/ooc /w gm a", "/me /w gm a", "a\n/wisper gm a", "a\n/ msg a"])
def test_a_command_inside_a_message_is_not_sent(pat, text):
    with pytest.raises(Refusal, match="can't be inside a message"):
        pat.say(text)


def test_a_slash_that_starts_no_command_is_only_words(pat):
    assert pat.say("See\n/etc/hosts and/or this\n/s")["pieces"]


@pytest.mark.parametrize("text", ["/w gm I have the key", "hello\n/w gm I have the key"])
def test_an_edit_is_no_whisper(pat, text):
    with pytest.raises(Refusal, match="An edit can't use /w"):
        pat.do("edit_post", seq=pat.say("hello")["seq"], text=text)


def test_a_whisper_that_could_be_for_two_people_is_not_sent(gail, quinn):
    namesake = Person("Quinn", gail.campaign).join()
    with pytest.raises(Refusal, match=r"/w \[Quinn\] or /w \[Quinn Quick\]"):
        gail.say("/w Quinn quick, you are the traitor")
    gail.say("/w [Quinn] Quick, hide")
    gail.say("/w Quinn Quickly now")
    assert all(words in namesake.page() for words in ("Quick, hide", "Quickly now"))
    assert "Quick, hide" not in quinn.page()


def test_the_same_words_revealed_twice_are_two_posts(pat):
    seqs = [pat.say("I search", mode="gm", talk_too=True)["seq"] for _ in range(2)]
    seqs += [pat.do("reveal", seq=seq)["seq"] for seq in reversed(seqs)]
    pat.do("edit_post", seq=seqs[1], text="I leave")
    words = [post(pat, seq)["pieces"][0] for seq in seqs]
    assert words == ["I search", "I leave", "I leave", "I search"]


@pytest.mark.parametrize("roll", ["1d6[poison]", "1d6+2[poison]", "1d6 poison + 1d4 cold"])
def test_a_deleted_posts_rolls_lose_their_labels(gail, pat, roll):
    said = pat.say(f"I stab [[{roll}]]")
    pat.do("delete_post", seq=said["seq"])
    assert "poison" not in str(gail.events()) + Event.objects.get(seq=said["seq"]).words
    assert post(gail, said["seq"])["pieces"][0]["total"] == said["pieces"][1]["total"]


def test_the_author_of_a_blind_post_sees_that_it_is_deleted(pat):
    seq = pat.say("peek [[1d20]]", mode="blind")["seq"]
    pat.do("delete_post", seq=seq)
    assert post(pat, seq)["deleted"]
    assert "pieces" not in post(pat, seq)


def test_a_transcript_from_before_all_time_is_refused(pat):
    assert status(pat, "transcript/?since=0001-01-01T00:00%2B10:00") == 400


def test_a_post_that_is_deleted_before_it_is_sent_arrives_deleted(gail, pat, monkeypatch):
    page, commits = LivePage(pat), []
    page.update()
    monkeypatch.setattr(writer, "listeners", [commits.extend])
    gail.do("delete_post", seq=gail.say("The butler did it")["seq"])
    page.room.update(commits)
    assert len(commits) == 2
    assert "butler" not in str(page.parts)
    page.check()


def test_a_deleted_post_s_words_are_not_left_in_the_question_for_its_dice(gail, pat):
    gail.do("set_house_rules", choices={"real_dice": True})
    pat.do("prefer", real_dice=True)
    waiting = pat.say("The butler did it [[d6]]")["pending"]
    pat.do("delete_post", seq=pat.do("answer", pending=waiting, choices={"faces": "3"})["seq"])
    assert "butler" not in str(list(Event.objects.values()))

import asyncio
from concurrent.futures import ThreadPoolExecutor

from sessions.plumbing import responses
from tests.sessions.transfer.test_file import exported


def test_a_large_file_is_sent_in_pieces_that_make_up_the_same_bytes(gail, monkeypatch):
    whole = exported(gail)
    monkeypatch.setattr(responses, "PIECE", 100)
    response = gail.browser.get(f"{gail.campaign.get_absolute_url()}file/")

    async def receive():
        return [piece async for piece in response]

    with ThreadPoolExecutor() as thread:  # since a browser's test may have left a loop in this one
        pieces = thread.submit(asyncio.run, receive()).result()
    assert (b"".join(pieces), len(pieces[0])) == (whole, 100)
    assert response["Content-Length"] == str(len(whole))
    assert "the-jail-on-the-boat.napkin" in response["Content-Disposition"]

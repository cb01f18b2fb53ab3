from ninja import Router, Schema

from accounts import links
from sessions import access
from sessions.api.base import Call, Made
from sessions.features.campaigns import starting
from sessions.features.campaigns.actions.seats import Join
from sessions.writing.writer import perform

router = Router(tags=["campaigns"])


class NewCampaign(Schema):
    name: str
    game: str


class Invite(Schema):
    invite: str


class Started(Invite, Made):
    watch_invite: str


@router.post("campaigns", response=Started)
def start_campaign(request: Call, new: NewCampaign) -> dict[str, object]:
    """Start a campaign, with you as its GM. `invite` and `watch_invite` are whole links."""
    campaign = starting.start_campaign(request.auth, new.name, new.game)
    return {
        "id": campaign.pk,
        "invite": links.shareable(request, campaign.invite_path),
        "watch_invite": links.shareable(request, campaign.watch_path),
    }


@router.post("join", response=Made)
def join(request: Call, link: Invite) -> dict[str, object]:
    """Take a seat, given an invite link. A link for watching seats you as a spectator."""
    token = link.invite.strip().partition("?")[0].rstrip("/").split("/")[-1]
    campaign = access.invite_for(token).campaign
    if not campaign.seats.filter(player=request.auth).exists():
        perform(request.auth, campaign.pk, Join(invite=token))
    return {"id": campaign.pk}

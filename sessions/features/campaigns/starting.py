from accounts.models import Player
from rules.errors import Refusal
from rules.games import game_called
from sessions.errors import NotAllowed
from sessions.features.builder.drafting import Drafting
from sessions.features.campaigns.actions.owning import CAMPAIGN_NAME
from sessions.models import Campaign
from sessions.plumbing import rate_limit

MAX_CAMPAIGNS = 1000
OWN_GAME = "own"  # chosen in place of a game: the table has plain sheets until one is built


def check_may_start(player: Player) -> None:
    if not player.may_start_campaigns:
        raise NotAllowed("Ask this server's host to let you start campaigns.")
    rate_limit.check(player.pk)
    if Campaign.objects.shared().filter(owner=player).count() >= MAX_CAMPAIGNS:
        raise Refusal(f"A player can own {MAX_CAMPAIGNS:,} campaigns.")


def start_campaign(player: Player, name: str, game_id: str) -> Campaign:
    check_may_start(player)
    game = game_called("plain" if game_id == OWN_GAME else game_id)
    campaign = Campaign.objects.start(player, CAMPAIGN_NAME.clean(name), game.id)
    if game_id == OWN_GAME:
        Drafting(campaign).start_from({})
    return campaign

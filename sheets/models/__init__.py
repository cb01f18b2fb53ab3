from sheets.models.characters import Character
from sheets.models.editions import Edition, find_game, of_family, stored_game
from sheets.models.pictures import Picture
from sheets.models.tracked import Holder, Tracked

__all__ = [
    "Character",
    "Edition",
    "Holder",
    "Picture",
    "Tracked",
    "find_game",
    "of_family",
    "stored_game",
]

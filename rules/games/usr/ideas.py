"""Napkin's own suggestions, by family of genres. None of them comes from a published setting."""

from typing import NamedTuple

NAMES = [
    *("Ada Flint", "Bram Okoro", "Cass Delgado", "Dex Harrow", "Etta Voss", "Finn Marlowe"),
    *("Greta Stone", "Hiro Vance", "Isla Crow", "Jax Moreau", "Kit Sparrow", "Lena Quill"),
    *("Mags Tully", "Nico Reyes", "Oona Pike", "Rook", "Sable", "Tam Lindqvist"),
]


class Ideas(NamedTuple):
    label: str
    specialisms: list[str]
    weapons: list[str]  # light, medium and heavy
    armour: list[str]  # likewise
    monsters: list[str]

    def gear(self, kind: str) -> list[str]:
        return self.weapons if kind == "weapon" else self.armour


def family(label: str, *lists: str) -> Ideas:
    return Ideas(label, *(text.split(", ") for text in lists))


ANY = family(
    "Any",
    "Athletics, Brawling, Driving, Fast talk, First aid, Marksman, Research, Sneaking, Tinkering",
    "Knife, Pistol, Great big axe",
    "Thick coat, Padded vest, Full armour",
    "Bandit, Henchman, Guard dog, Mastermind",
)
FAMILIES = {
    "fantasy": family(
        "Fantasy",
        "Swordplay, Archery, Spellcraft, Herb lore, Lockpicking, Riding, Ballads, Old runes",
        "Dagger, Longsword, Greataxe",
        "Leather jerkin, Chain mail, Plate armour",
        "Skeleton, Bog troll, Cultist, Wyvern, Barrow king",
    ),
    "horror": family(
        "Horror",
        "Occult lore, Steady nerves, Investigation, Dead languages, Medicine, Séances, Hiding",
        "Silver knife, Revolver, Shotgun",
        "Overcoat, Warding charm, Diving suit",
        "Ghoul, Poltergeist, Drowned sailor, Werewolf, Tracked in the well",
    ),
    "space": family(
        "Science fiction",
        "Piloting, Astrogation, Engineering, Xenobiology, Gunnery, Zero gravity, Haggling",
        "Stunner, Laser rifle, Plasma cannon",
        "Flight suit, Vacuum suit, Powered armour",
        "Space pirate, Hull crawler, Sentry drone, Hive queen, Rogue computer",
    ),
    "cyberpunk": family(
        "Cyberpunk",
        "Hacking, Streetwise, Cybernetics, Drones, Forgery, Parkour, Office politics",
        "Shock baton, Smart pistol, Rail gun",
        "Lined jacket, Dermal plates, Riot shell",
        "Ganger, Company enforcer, Hunter drone, Cyborg, Killer program",
    ),
    "action": family(
        "Modern action",
        "Stunt driving, Martial arts, Demolitions, One-liners, Disguise, Sharpshooting, Bluffing",
        "Brass knuckles, Magnum, Machine gun",
        "Leather jacket, Flak vest, Bomb suit",
        "Mercenary, Biker, Crooked cop, Hitman, Arms dealer",
    ),
    "western": family(
        "Western",
        "Quick draw, Riding, Tracking, Poker, Roping, Doctoring, Staring down",
        "Derringer, Six-shooter, Buffalo rifle",
        "Duster, Rawhide coat, Stove-door breastplate",
        "Rustler, Rattlesnake, Hired gun, Cougar, Cattle baron",
    ),
    "ancient": family(
        "The ancient world",
        "Oratory, Chariots, Shield wall, Omens, Hunting, Flint knapping, Seafaring",
        "Sling, Spear, War club",
        "Hides, Bronze cuirass, Legion armour",
        "Raider, Gladiator, Sabre-tooth, War elephant, Warlord",
    ),
    "samurai": family(
        "Samurai",
        "Duelling, Mounted archery, Etiquette, Poetry, Meditation, Strategy, Stealth",
        "Tanto, Katana, Naginata",
        "Padded robe, Lamellar coat, Great armour",
        "Ronin, Assassin, Fox spirit, Oni, Rival lord",
    ),
    "animals": family(
        "Animal people",
        "Keen nose, Burrowing, Climbing, Night eyes, Foraging, Swimming, Looking harmless",
        "Claws, Thorn rapier, Stone mallet",
        "Thick fur, Bark shield, Shell plate",
        "Weasel cutpurse, Crow spy, Adder, Boar captain, Old owl",
    ),
    "supers": family(
        "Superheroes",
        "Flight, Super strength, Telepathy, Gadgets, Super speed, Shapeshifting, Secret identity",
        "Throwing discs, Energy blast, Meteor hammer",
        "Costume, Force field, Battle suit",
        "Goon, Giant robot, Mad scientist, Evil twin, Alien tyrant",
    ),
}

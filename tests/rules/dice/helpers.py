from hypothesis import strategies as st

from rules.dice import parse, roll
from tests.dice import ListedDice

DIALECTS = st.sampled_from(["roll20", "foundry"])
FRAGMENTS = (
    "2d6 d20 4dF d% 0d4 (1d4)d6 1d(1d4) {1d8,1d6} d 0 1 3 0.5 1000 999999999 + - * / ( ) { } , "
    "kh kl1 dh dl2 k ! !! !p x xo r ro rr cs cf df f min max > < >= <= = vs under floor( round( "
    "[fire] [ ] [[ ]] # @brawn @{ @ − × ２ ² İ \u200b to "
    "adv drop lowest -L plus fire d66 w 2# ; brawn"
)
NOTATION = st.lists(st.sampled_from([*FRAGMENTS.split(" "), " ", " "]), max_size=7).map("".join)
ANY_TEXT = st.text(max_size=30) | NOTATION | NOTATION.map("3d6{}".format)


def sheet():
    return {"brawn": 3, "thunder": 1, "hit points": 12, "größe".casefold(): 2}


def rolled(text, faces, dialect="roll20"):
    dice = ListedDice(faces)
    result = roll(parse(text, dialect, sheet), dice)
    assert not dice.left
    return result


def faces_in(result):
    return [face for part in result["parts"] for face in part.get("faces", [])]

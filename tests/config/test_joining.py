import pytest
from django.core.exceptions import ImproperlyConfigured

from config import joining


def test_a_stylesheet_takes_in_its_imports_in_order_and_loses_its_comments(tmp_path):
    (tmp_path / "all.css").write_text('/* Both. */\n@import "b.css";\n@import "a.css";\n')
    (tmp_path / "a.css").write_text("a { top: 0; /* Why,\n at length. */ }")
    (tmp_path / "b.css").write_text('[accept="image/*"] { top: 1px; } /* Why. */')
    joined = joining.with_imports(tmp_path / "all.css")
    assert " ".join(joined.split()) == '[accept="image/*"] { top: 1px; } a { top: 0; }'


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",  # its importers would never see it change
        "export default 1;",
        "export { one };",
        "export const [one, two] = [1, 2];",
        'import { one as two } from "./b.js";',
        'import * as all from "./b.js";',
    ],
)
def test_a_line_that_cannot_be_joined_is_named(line):
    with pytest.raises(ImproperlyConfigured, match=r"a\.js can't be joined") as refusal:
        joining.join_modules({"a.js": line, "b.js": "export const one = 1;"})
    assert line in str(refusal.value)


def test_modules_that_import_in_a_circle_are_named():
    with pytest.raises(ImproperlyConfigured, match=r"circle: a\.js, b\.js, a\.js"):
        joining.join_modules({"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'})

"""Many small files as one, since a browser asks for six at a time, and waits for each lot.

Only the collected copies are joined. The sources work in a browser as they are.
"""

import re
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

FOLDERS = ["js/table"]  # the modules of each become one file in it
JOINED = "joined.js"

STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";$', re.M)
STYLE_COMMENT = re.compile(r"(?:^ *| )/\*.*?\*/", re.M | re.S)

IMPORT = re.compile(r'^import (?:(\{(?:\s*\w+\s*,)*\s*\w*\s*\}|\w+) from )?"([^"]+)";', re.M)
EXPORT = re.compile(r"^export (?=(?:const|class|function\*?|async function) (\w+))", re.M)
OTHER_FORM = re.compile(r"^(?:import|export)[ {].*", re.M)
COMMENT_LINE = re.compile(r"^ *//.*\n", re.M)
LOADER = """
const loaded = {};
export const loadModule = (name) => (loaded[name] ??= modules[name]());
"""


def with_imports(stylesheet: Path) -> str:
    """Each `@import` of a file beside it gives way to that file."""
    text = STYLE_COMMENT.sub("", stylesheet.read_text("utf-8"))
    return STYLE_IMPORT.sub(lambda line: with_imports(stylesheet.with_name(line[1])), text)


def join_modules(sources: dict[str, str]) -> dict[str, str]:
    """The modules of one folder, by name, as they are served.

    One file holds them all, each as a function that runs when the module is first wanted. Each
    module's own file only passes its exports on from there, so it is still imported as usual.
    """
    check_for_circles(sources)
    imported = {path for text in sources.values() for _, path in IMPORT.findall(text)}
    outside = sorted(path for path in imported if path.removeprefix("./") not in sources)
    joined = [
        *(f'import * as outside{n} from "{path}";' for n, path in enumerate(outside)),
        "const modules = {",
        *(f'"{path}": () => outside{n},' for n, path in enumerate(outside)),
        *(f'"./{name}"() {{\n{as_function(name, text)}}},' for name, text in sources.items()),
        "};",
    ]
    stand_ins = {name: stand_in(name, text) for name, text in sources.items()}
    return stand_ins | {JOINED: "\n".join(joined) + LOADER}


def as_function(name: str, text: str) -> str:
    body = EXPORT.sub("", IMPORT.sub(as_call, COMMENT_LINE.sub("", text)))
    if other := OTHER_FORM.search(body):
        raise ImproperlyConfigured(
            f"{name} can't be joined with “{other[0]}”. Import by plain names, "
            "and put `export` before a const, function or class."
        )
    return f"{body}return {exports(text)};\n"


def as_call(line: re.Match[str]) -> str:
    names, call = line[1], f'loadModule("{line[2]}")'
    if not names:
        return f"{call};"
    return f"const {names} = {call}{'' if names.startswith('{') else '.default'};"


def exports(text: str) -> str:
    return f"{{ {', '.join(EXPORT.findall(text))} }}"


def stand_in(name: str, text: str) -> str:
    return (
        f'import {{ loadModule }} from "./{JOINED}";\n'
        f'export const {exports(text)} = loadModule("./{name}");\n'
    )


def check_for_circles(sources: dict[str, str]) -> None:
    needs = {
        name: [path.removeprefix("./") for _, path in IMPORT.findall(text)]
        for name, text in sources.items()
    }
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = ", ".join(error.args[1])
        raise ImproperlyConfigured(f"these modules import in a circle: {circle}.") from None

"""Players' Markdown, as HTML that can carry no script and load nothing from elsewhere."""

import re
import time
from collections.abc import Callable, Mapping

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token

# Anywhere, and what starts a list, an underline or a table's rule.
MARKUP = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=:]", re.MULTILINE)
NUMBERED = re.compile(r"^(\d+)([.)])(?!\S)", re.MULTILINE)
INDENT = re.compile(r"^[ \t](?=[ \t]*[^ \t\n])", re.MULTILINE)

# A star in 2d6*10, STR*2, 3d6!*@level or 2*(d6+1).
TIMES = re.compile(r"(?:(?<=[a-zA-Z\d)])|(?<=[\dd][!%]))\*(?=-?\d|@|[dD][\d%F])|(?<=[\d)])\*\(")
# One in 2d6*level, which looks just like the last in *10*gp.
TIMES_OR_END = re.compile(r"(?<=[\d)])\*[a-zA-Z]")

MAX_STEPS = 120_000  # 100,000 characters of tables take about half of these
MAX_SECONDS = 0.5  # of processor time, for the few steps that read far ahead
MAX_LINKED = 1_000_000  # characters of addresses, since each [name] repeats its definition
AS_TYPED = (
    '<p class="hint">This is too intricate to format, so it is shown as it was typed.</p>\n'
    '<p class="words">{}</p>\n'
)


class TooIntricate(Exception):
    pass


class Allowance:
    """The work that one text may cause. Some runs of punctuation would take the parser seconds."""

    def __init__(self, most_steps: int = MAX_STEPS) -> None:
        self.steps, self.most_steps = 0, most_steps
        self.deadline = time.thread_time() + MAX_SECONDS

    def spend(self, steps: int, tokens: list[Token]) -> None:
        self.steps += steps
        if self.steps + len(tokens) > self.most_steps or time.thread_time() > self.deadline:
            raise TooIntricate


def meter_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    state.env["allowance"].spend(1, state.tokens)
    # One more list, and the parser would drop the rest of the text.
    if state.level + 2 >= state.md.options.maxNesting:
        raise TooIntricate
    return False


def meter_inline(state: StateInline, silent: bool) -> bool:
    # What lies inside brackets is read again for each one that is open.
    state.env["allowance"].spend(1 + state.level, state.tokens)
    return False


def multiply(state: StateInline, silent: bool) -> bool:
    """Keeps a formula's star from being taken for emphasis."""
    is_times = TIMES.match(state.src, state.pos)
    if not (is_times or TIMES_OR_END.match(state.src, state.pos)):
        return False
    if not emphasis.tokenize(state, silent):
        return False
    star = state.delimiters[-1]
    star.open, star.close = False, star.close and not is_times
    return True


def confine(state: StateCore) -> None:
    for block in state.tokens:
        block.attrs.pop("style", None)  # a table's alignment, which the CSP would report
        block.children = [confined(each, state.env["pictures"]) for each in block.children or ()]
    inline = (each for block in state.tokens for each in block.children or ())
    if sum(len(str(value)) for each in inline for value in each.attrs.values()) > MAX_LINKED:
        raise TooIntricate


def decorate(state: StateCore) -> None:
    """Plain words go to the caller's function, unless they are a link's."""
    for block in state.tokens if state.env.get("words") else ():
        is_linked = False
        for token in block.children or ():
            is_linked = token.type == "link_open" or (is_linked and token.type != "link_close")
            if token.type == "text" and not is_linked:
                token.type, token.content = "html_inline", state.env["words"](token.content)


def confined(token: Token, pictures: Mapping[str, str]) -> Token:
    if token.type == "link_open":
        token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    elif token.type == "image":
        if (source := str(token.attrs["src"])) not in pictures:
            return Token("text", "", 0, content=f"[{token.content or 'picture'}]")
        token.attrs["src"] = pictures[source]
    return token


# This preset leaves HTML as text, and drops links with a scheme such as javascript:.
PARSER = MarkdownIt("js-default", {"breaks": True})
# `alt` has it also asked about each line that one of these blocks looks ahead to.
PARSER.block.ruler.before(
    "table", "meter", meter_block, {"alt": ["paragraph", "reference", "blockquote", "list"]}
)
PARSER.inline.ruler.before("text", "meter", meter_inline)
PARSER.inline.ruler.before("emphasis", "multiply", multiply)
PARSER.core.ruler.push("confine", confine)
PARSER.core.ruler.push("decorate", decorate)


def render(
    text: str,
    pictures: Mapping[str, str] | None = None,
    words: Callable[[str], SafeString] | None = None,
    most_steps: int = MAX_STEPS,
) -> SafeString:
    """`pictures` has our own address for each source that may be shown. Others become text.

    `words` makes HTML of each run of plain text.
    """
    env = {"pictures": pictures or {}, "words": words, "allowance": Allowance(most_steps)}
    try:
        html = PARSER.render(text, env)
    except TooIntricate:
        return format_html(AS_TYPED, text)
    return SafeString(html)


def render_inline(text: str) -> SafeString:
    """For a line that stands inside a paragraph or a cell."""
    try:
        return SafeString(PARSER.renderInline(text, {"pictures": {}, "allowance": Allowance()}))
    except TooIntricate:
        return format_html("{}", text)


def escape(text: str) -> str:
    """Text that stays as it was typed when it is put into Markdown."""
    text = MARKUP.sub(r"\\\g<0>", re.sub(r"\r\n?", "\n", text))
    text = NUMBERED.sub(r"\1\\\2", text)
    # A backslash can't escape an indent, which would make code or let a list start after it.
    return INDENT.sub(lambda space: f"&#{ord(space[0])};", text)


def without_html(markdown: str) -> str:
    """For other programs, which would obey the HTML that Napkin shows as it was typed."""
    return markdown.replace("<", "&lt;")

from typing import Literal

from rules.errors import Refusal
from sessions.errors import NotAllowed
from sessions.features.dice import mentions
from sessions.features.dice.actions.chat import MESSAGE
from sessions.features.posts import words
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Id, private_note
from sessions.writing.rewriting import Rewrite

NO_MENTIONS: dict[str, object] = {"mentions": [], "called": []}


class EditPost(Rewrite):
    """Change the words of your own post. Each of its rolls must stay, as `[[its formula]]`."""

    action: Literal["edit_post"] = "edit_post"
    seq: Id
    text: str

    def run(self, table: Table) -> Entry:
        event, post = words.post_at(table, self.seq)
        if not words.may_edit(table, post):
            raise NotAllowed("That is deleted." if post.deleted else "That is not yours to edit.")
        self.check_unchanged(old := words.as_typed(post))
        if not (text := MESSAGE.clean(self.text).strip()) and not post.picture:
            raise Refusal("To take all its words away, delete it.", "text")
        if text == old:
            return private_note(table, "The post is as it was.")
        pieces = words.rewritten(post, text, table.house_rules["dialect"])
        fields = {"pieces": pieces, "is_markdown": True, "edited": True}
        changed = words.replace(event, fields | NO_MENTIONS | mentions.found_in(table, pieces))
        return private_note(table, "The post is edited.", *changed)


class DeletePost(Action):
    """Delete a post for good: your own or, as the GM, any that you can see. Its rolls stay."""

    right = None  # someone who now only watches may still take their words back

    action: Literal["delete_post"] = "delete_post"
    seq: Id

    def run(self, table: Table) -> Entry:
        event, post = words.post_at(table, self.seq)
        if not words.may_delete(table, post):
            raise NotAllowed(f"Only its author or the {table.gm_title} can delete a post.")
        rolls = list(map(words.wordless, words.rolls_in(words.whole(event).pieces)))
        fields = {"pieces": rolls, "picture": None, "deleted": True}
        changed = words.replace(event, fields | NO_MENTIONS)
        return private_note(table, "The post is deleted.", *changed)

from typing import Literal

from rules.fields import clean_all
from sessions.state import house_rules
from sessions.state.roster import Right
from sessions.state.table import Table
from sessions.writing.action import Action, Entry, Scalar, note


class SetHouseRules(Action):
    """Change some of the campaign's switches, such as `dialect` or `real_dice`."""

    right = Right.OWNER

    action: Literal["set_house_rules"] = "set_house_rules"
    choices: dict[str, Scalar]

    def run(self, table: Table) -> Entry:
        switches = house_rules.switches(table.campaign)
        before = table.house_rules
        after = table.campaign.house_rules = clean_all(switches, {**before, **self.choices})
        table.campaign.save(update_fields=["house_rules"])
        told = [
            f"{s.label}: {s.show(after[s.id])}." for s in switches if after[s.id] != before[s.id]
        ]
        return note(f"House rules. {' '.join(told)}", table.campaign.ref, quiet=not told)

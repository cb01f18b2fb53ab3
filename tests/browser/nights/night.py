"""What people do in any library game. The dice are the server's, so nothing counts on a face."""

import re
from dataclasses import dataclass

from playwright.sync_api import Page, expect

from tests.browser import people


@dataclass
class Night:
    gm: Page
    pat: Page  # on a phone
    quinn: Page

    def step_by_step(self, page, name, choices=None):
        """Takes each step as it stands, but for `choices`, which are by the step's title."""
        people.show(page, "Sheet")
        page.get_by_label("Character's name").fill(name)
        people.press(page, "Make one step by step")
        expect(page.locator("#sheet .steps")).to_be_visible()
        while page.locator("#sheet .steps").count():
            form = page.locator("#sheet form.move").first
            form_id = form.get_attribute("id")
            title = page.locator("#sheet .steps ~ h2").inner_text()
            choose(form, (choices or {}).get(title, {}))
            form.locator("> button").click()
            self.until(lambda form_id=form_id: not page.locator(f"#{form_id}").count())

    def make(self, page, move, choices=None, within="#sheet"):
        """Opens a move and sends it, answering whatever is then asked. Returns its entry."""
        people.show(page, "Sheet" if within == "#sheet" else "Scene")
        area = page.locator(within)
        opener = area.locator(".offer > button").filter(has_text=re.compile(f"^{re.escape(move)}$"))
        form = area.locator("form.move").filter(has_text=move).first
        self.until(lambda: opener.count() or form.count())  # the last move may have just offered it
        if opener.count():
            if not opener.first.is_visible():
                area.locator(".more-moves").first.click()
            opener.first.click()
            form = people.over(page).locator("form.move")
        choose(form, choices or {})
        return self.entry_after(form.locator("> button").click)

    def fight_a_round(self, move):
        """By sides, whichever goes first. Each player makes this move with its usual answers."""
        people.show(self.pat, "Scene")
        name = re.compile(f"^{re.escape(move)} ")
        players = (self.pat, self.quinn)
        left = [page.locator("#fight").get_by_role("button", name=name) for page in players]
        left.append(self.gm.get_by_role("button", name="Play the foes' turns"))
        while left:
            self.until(lambda: any(each.is_visible() for each in left))
            button = next(each for each in left if each.is_visible())
            left.remove(button)
            self.entry_after(button.click)

    def entry_after(self, do):
        entries = people.log(self.gm).locator(".is-move")
        before = entries.count()
        do()
        self.until(lambda: entries.count() > before)
        return entries.last

    def until(self, is_done):
        for _ in range(300):
            if is_done():
                return
            self.answer_any([self.gm, self.pat, self.quinn])
            self.gm.wait_for_timeout(50)
        raise AssertionError("Nothing came of that.")

    def answer_any(self, pages):
        """With its first button, which keeps a roll as it is."""
        for page in pages:
            if (form := page.locator(".waiting > form.move:visible").first).count():
                asked = page.locator(f"#{form.locator('..').get_attribute('id')}")
                form.get_by_role("button").first.click()
                expect(asked).to_have_count(0)


def choose(form, choices):
    """True ticks the box or picks the option of that label, and anything else is typed."""
    for label, value in choices.items():
        if value is True:
            form.locator("label.chip").filter(has_text=label).first.click()
        else:
            form.get_by_label(label, exact=True).fill(str(value))

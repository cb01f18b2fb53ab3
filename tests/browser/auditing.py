"""Looks at whatever a page is showing in both themes and at both sizes."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE, press, show

AXE = (Path(__file__).parent / "vendor" / "axe-core" / "axe.min.js").read_text()
RUN = """async (only) => {
  const scope = document.querySelector("dialog[open], .over:popover-open") ?? document;
  const options = { resultTypes: ["violations"], preload: false, ...(only && { runOnly: only }) };
  const { violations } = await axe.run(scope, options);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
NEXT_FRAME = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
SIDEWAYS = """() => [...document.querySelectorAll(
  "html, .scrolls, .over, #scroller, #notices, dialog")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `scrolls sideways: ${box.id || box.className || box.tagName}`)"""
ZOOMS_AN_IPHONE = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((field) => !["hidden", "radio", "checkbox", "range", "file"].includes(field.type))
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => `text under 16px: ${field.id || field.name}`)"""
UNFOLD = "() => document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
OPENERS = "button[hx-target='#dialog-body']"


class Auditor:
    def __init__(self):
        self.faults, self.seen = {}, set()

    def look(self, page, where):
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(AXE)
        page.evaluate(UNFOLD)
        self.note(where, page.evaluate(ZOOMS_AN_IPHONE))
        for device in (PHONE, DESKTOP):
            page.set_viewport_size(device["viewport"])
            page.evaluate(NEXT_FRAME)
            self.note(where, page.evaluate(SIDEWAYS))
            # A theme changes nothing but colours.
            for theme, only in (("light", None), ("dark", ["color-contrast"])):
                page.emulate_media(color_scheme=theme, reduced_motion="reduce")
                self.note(f"{where}, {theme}", page.evaluate(RUN, only))

    def note(self, where, faults):
        for fault in faults:
            self.faults.setdefault(fault, where)

    def look_at_panes(self, page, where, *tabs):
        for tab in tabs:
            page.locator(f".tabs [data-show-tab={tab}]").dispatch_event("click")
            self.look(page, f"{where}, {tab}")

    def look_at_table(self, page, where):
        self.look_at_panes(page, where, "sheet", "table", "log")
        self.look_at_popovers(page)
        self.look_at_dialogs(page, page.locator("#table"))
        for tab in ("Notes", "Foes", "Tables"):
            frame = show(page, tab)
            self.look(page, tab)
            frame.locator("button.tile").first.click()
            expect(
                frame.get_by_role("button", name=re.compile("Back to|All tables"))
            ).to_be_visible()
            self.look(page, f"one of the {tab}")

    def look_at_popovers(self, page):
        """One of each kind, in each panel."""
        for panel in ("sheet", "cards", "small_sheets"):
            page.locator(
                f".tabs [data-show-tab={'sheet' if panel == 'sheet' else 'table'}]"
            ).dispatch_event("click")
            for kind in (".offer", ".thing", ".pool", ".index-card", ".small-sheet", f"#{panel}"):
                for each in (
                    page.locator(f"{kind} > .over").and_(page.locator(f"#{panel} *")).all()[:1]
                ):
                    each.evaluate("(over) => over.showPopover()")
                    self.look(page, f"over {kind}")
                    page.keyboard.press("Escape")

    def look_at_dialogs(self, page, scope):
        """Every dialog that a button here opens, and those that it leads on to: each kind once."""
        for address in scope.locator(OPENERS).evaluate_all(
            "(buttons) => buttons.map((button) => button.getAttribute('hx-get'))"
        ):
            kind = "".join(letter for letter in address if not letter.isdigit())
            if kind not in self.seen:
                self.seen.add(kind)
                page.evaluate("(url) => htmx.ajax('GET', url, { target: '#dialog-body' })", address)
                expect(page.locator("#dialog-title")).to_be_visible()
                self.look(page, kind)
                self.look_at_dialogs(page, page.locator("#dialog-body"))
        if page.locator("#dialog").is_visible():
            press(page, "Close", page.locator("#dialog"))

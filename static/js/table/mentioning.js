// After an @ in the chat box, offers the names that it could be the start of.
const [box, names, hearers] = ["message", "names", "hearers"].map((id) => document.getElementById(id));
const BEGUN = /(?:^|[\s(])@([^@\n]{0,40})$/;
const MOST = 6;

function begun() {
  const before = box.value.slice(0, box.selectionStart);
  // In a roll, an @ names a number of the sheet.
  const isRoll = /^\s*[/!](?!(me|em|emote|w|whisper|ooc)\b)/.test(before) || /\[\[[^\]]*$/.test(before);
  return isRoll ? undefined : before.match(BEGUN)?.[1];
}

function offer() {
  const typed = begun()?.toLowerCase();
  const others = [...hearers.querySelectorAll("input")].filter(({ value }) => Number(value)).map(({ dataset }) => dataset.told);
  const fitting = typed === undefined ? [] : others.filter((name) => name.toLowerCase().startsWith(typed));
  names.replaceChildren(...fitting.slice(0, MOST).map((name) => Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: name })));
  names.hidden = !fitting.length;
}

function complete(name) {
  box.setRangeText(`${name} `, box.selectionStart - (begun()?.length ?? 0), box.selectionStart, "end");
  box.focus();
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

box.addEventListener("input", offer);
names.addEventListener("click", ({ target }) => target.matches("button") && complete(target.textContent));
// Capturing, to come before Enter sends the post. A name that is whole needs no completing.
box.parentElement.addEventListener("keydown", (event) => {
  if (names.hidden || event.target !== box || event.isComposing) return;
  const first = names.firstChild.textContent;
  const takesIt = event.key === "Tab" || (event.key === "Enter" && first.length > begun()?.length);
  if (event.key === "Escape") names.hidden = true;
  if (!takesIt || event.shiftKey) return;
  event.preventDefault();
  complete(first);
}, true);

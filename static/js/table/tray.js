// Builds a formula in the chat box from taps.
import { say, type } from "./chat.js";
import { send } from "./connection.js";
import { hold } from "./taps.js";

const [tray, toggle, box] = ["tray", "tray-button", "message"].map((id) => document.getElementById(id));

toggle.addEventListener("click", () => {
  tray.hidden = !tray.hidden;
  toggle.setAttribute("aria-expanded", !tray.hidden);
});

// What follows the sum, a goal or a comment, is left alone.
const ROLL = /^(\/\S+)?\s*(.*?)(\s*#.*|\s*(?:vs|under)\b.*|\s+[<>=≤≥].*|(?<![-+*/\s])\s+(?![kd][hl]\b)\p{L}{2,}(?![\p{L}\d]).*)?$/isu;
const INLINE = /\s*(?:\[\[([^[\]]*)\]\])?\s*$/; // At the end of some words.

// A whisper, an emote, several lines, or words with no dice at their start.
function isTalk(text) {
  const [, command, sum, rest] = text.match(ROLL);
  if (command) return /^\/(w|whisper|me|em|emote|ooc)$/i.test(command);
  const hasDice = /^(?:[^\p{L}[]|@\w+\b)*d[\d%f(@]/iu.test(sum);
  return text.includes("\n") || (!hasDice && /\p{L}/u.test(rest ?? sum.replace(/@\w+/g, "")));
}

function edit(change) {
  const text = box.value.trim();
  if (isTalk(text)) type(text.replace(INLINE, (_, roll = "") => ` [[${changed(roll, change)}]]`));
  else type(`${text.match(ROLL)[1] ?? "/r"} ${changed(text, change)}`);
}

function changed(roll, change) {
  const [, , sum, rest = ""] = roll.match(ROLL);
  const [, dice, bonus] = sum.trim().match(/^(.*?)\s*([-+]\s*\d+)?$/s);
  const [newDice, newBonus] = change(dice, Number(bonus?.replace(/\s/g, "") ?? 0));
  return `${newDice}${newBonus > 0 ? `+${newBonus}` : newBonus || ""}${rest}`;
}

function withDie(dice, sides) {
  const same = new RegExp(`(?<=^|\\+)(\\d+)d${sides}(?=$|[-+])`);
  if (same.test(dice)) return dice.replace(same, (_, count) => `${Number(count) + 1}d${sides}`);
  return `${dice}${dice && "+"}1d${sides}`;
}

tray.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const key = button?.dataset ?? {};
  if (key.die) edit((dice, bonus) => [withDie(dice, key.die), bonus]);
  if (key.bonus) edit((dice, bonus) => [dice, bonus + Number(key.bonus)]);
  if (key.say) hold(say(key.say), button);
  if ("clear" in key) type(isTalk(box.value.trim()) ? box.value.replace(INLINE, "") : "");
  if ("keep" in key) send({ action: "save_roll", text: box.value }, "chat");
});

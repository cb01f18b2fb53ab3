// Builds a formula in the chat box from taps.
import { say, type } from "./chat.js";
import { send } from "./connection.js";
import { hold } from "./taps.js";

const [tray, toggle, box] = ["tray", "tray-button", "message"].map((id) => document.getElementById(id));

toggle.addEventListener("click", () => {
  tray.hidden = !tray.hidden;
  toggle.setAttribute("aria-expanded", !tray.hidden);
});

// A whisper, an emote, several lines, or words with no roll at their start.
const TALK = /^\/(w|whisper|me|em|emote|ooc)\b|\n|^(?![-+\d(@{/!]|d[\d%f(@]|$)/i;

function edit(change) {
  const text = box.value.trim();
  if (TALK.test(text)) {
    const [, words, roll = ""] = text.match(/^(.*?)\s*(?:\[\[([^[\]]*)\]\])?$/s);
    return type(`${words} [[${changed(roll, change)}]]`.trim());
  }
  const [, command = "/r", roll] = text.match(/^(\/\S+)?\s*(.*)$/s);
  type(`${command} ${changed(roll, change)}`);
}

function changed(roll, change) {
  // What follows the sum, a goal or a comment, is left alone.
  const [, formula, rest = ""] = roll.match(/^(.*?)(\s*#.*|\s*(?:vs|under)\b.*|\s+[<>=≤≥].*)?$/is);
  const [, dice, bonus] = formula.trim().match(/^(.*?)\s*([-+]\s*\d+)?$/s);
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
  if ("clear" in key) type("");
  if ("keep" in key) send({ action: "save_roll", text: box.value }, "chat");
});

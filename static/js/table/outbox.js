// Actions that the server has not yet answered. They outlive a reload, and are sent until it has.
import { namesUnder, store, stored, unstore } from "../storage.js";
import { setAside, wordsOf } from "./unsent.js";

const { campaign, player, generation } = document.getElementById("table").dataset;
const PREFIX = `napkin:outbox:${campaign}:${player}:`;

// One storage item each, so that two tabs never overwrite each other's.
const letters = namesUnder(PREFIX).map((name) => stored(name)).filter(isStillMeant).sort((a, b) => a.made - b.made);
export const outbox = new Map(letters.map((letter) => [letter.action.key, letter]));

let lastName = "";
let latest = 0;
let blocker = null; // The key of an action that the server could not take. The rest wait behind it.
const AT_ONCE = 50; // More may meet the server's limit, and one that it put off would be overtaken.

// After a restore, the numbers in an older action may stand for other entries and other people.
function isStillMeant({ action, generation: then = generation }) {
  if (then === generation) return true;
  unstore(PREFIX + action.key);
  const words = wordsOf(action);
  setAside(words ? action.key : "restored", "The server has gone back to a backup, so what was waiting here was not sent.", words);
  return false;
}

/** Returns the action with its key. */
export function post(action, origin) {
  latest = Math.max(Date.now(), latest + 1);
  lastName = action.action;
  const letter = { action: { key: newKey(), ...action }, origin, made: latest, generation };
  outbox.set(letter.action.key, letter);
  store(PREFIX + letter.action.key, letter);
  return letter.action;
}

export const lastPosted = () => lastName;

export function discard(key) {
  outbox.delete(key);
  unstore(PREFIX + key);
}

/** The actions to send, in order. One may turn out to be a blocker while it is being sent. */
export function* due() {
  const actions = unanswered();
  if (actions.length > AT_ONCE) block(actions[0].key);
  for (const action of actions) {
    yield action;
    if (action.key === blocker) return;
  }
}

const unanswered = () => [...outbox.values()].filter((letter) => !letter.isAnswered).map(({ action }) => action);

export const isBlocked = () => outbox.has(blocker);

export function block(key) {
  if (!isBlocked()) blocker = key;
}

/** Says whether the others were waiting behind this one. If so, they follow one by one. */
export function markAnswered(key) {
  if (outbox.has(key)) outbox.get(key).isAnswered = true;
  if (key !== blocker) return false;
  blocker = unanswered()[0]?.key ?? null;
  return true;
}

export function newKey() {
  // crypto.randomUUID does not exist over plain HTTP.
  return [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
}

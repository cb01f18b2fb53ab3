// What the player wants in a field in place of the server's value, by the field's id.
//
// A draft has `was`, the value that they started from, so that the server can tell when two edits
// clash. On its way it is safe in the outbox. Once refused it is stored here, until it is settled.
import { namesUnder, store, stored, unstore } from "../storage.js";
import { outbox } from "./outbox.js";
import { dismiss, setAside } from "./unsent.js";

const { player, generation } = document.getElementById("table").dataset;
const PREFIX = `napkin:draft:${player}:`;

export const drafts = new Map();

export function keep(id) {
  const { character, sheet, field, value, was } = drafts.get(id);
  store(PREFIX + id, { character, sheet, field, value, was, generation });
}

export function forget(id) {
  drafts.delete(id);
  if (!stored(PREFIX + id)) return;
  unstore(PREFIX + id);
  dismiss(id);
}

// A refused draft is tried again when its field is next seen, which brings back the question too.
for (const name of namesUnder(PREFIX)) {
  const [id, draft] = [name.slice(PREFIX.length), stored(name)];
  // After a restore, its character's id may be someone else's.
  if ((draft.generation ?? generation) === generation) drafts.set(id, { ...draft, isUnsent: true, isKept: true });
  else {
    setAside(id, "This was not saved before the server was restored.", draft.value);
    unstore(name);
  }
}
for (const { action, origin } of outbox.values()) {
  if (action.action === "edit") drafts.set(origin, { ...action, was: action.value });
}

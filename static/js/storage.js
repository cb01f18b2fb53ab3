// JSON in this browser's localStorage, which outlives a reload.
import { ROOT } from "./root.js";

// Two servers under one name share the storage.
const OURS = ROOT.slice(1);

/** Says whether it worked. If storage is full, the page carries on with what it holds in memory. */
export function store(name, value, place = localStorage) {
  try {
    place.setItem(OURS + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const stored = (name, place = localStorage) => JSON.parse(place.getItem(OURS + name));
export const unstore = (name, place = localStorage) => place.removeItem(OURS + name);
export const namesUnder = (prefix, place = localStorage) =>
  Object.keys(place)
    .filter((name) => name.startsWith(OURS + prefix))
    .map((name) => name.slice(OURS.length));

// Tabs share a draft's place, so each keeps a copy of its own too, which a reload finds first.
export const DRAFT_PLACES = [sessionStorage, localStorage];
export const storedDraft = (name) => stored(name, sessionStorage) ?? stored(name);
export const storeDraft = (name, value) => DRAFT_PLACES.forEach((place) => store(name, value, place));
export const unstoreDraft = (name) => DRAFT_PLACES.forEach((place) => unstore(name, place));

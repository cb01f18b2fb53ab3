// JSON in this browser's localStorage, which outlives a reload.
import { ROOT } from "./root.js";

// Two servers under one name share the storage.
const OURS = ROOT.slice(1);

/** Says whether it worked. If storage is full, the page carries on with what it holds in memory. */
export function store(name, value) {
  try {
    localStorage.setItem(OURS + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const stored = (name) => JSON.parse(localStorage.getItem(OURS + name));
export const unstore = (name) => localStorage.removeItem(OURS + name);
export const namesUnder = (prefix) =>
  Object.keys(localStorage)
    .filter((name) => name.startsWith(OURS + prefix))
    .map((name) => name.slice(OURS.length));

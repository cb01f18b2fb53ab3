// The word in the top bar for how the page is connected, and what waits while it is not.
import { hideToast, showToast } from "./errors.js";
import { emit } from "./events.js";
import { outbox } from "./outbox.js";
import { wordsOf } from "./unsent.js";

const LABELS = { live: "Live", polling: "Live (slow)", offline: "Offline" };
const indicator = document.getElementById("connection");

export const isOffline = () => indicator.dataset.state === "offline";

export function showState(state) {
  if (state === indicator.dataset.state) return;
  indicator.dataset.state = state;
  indicator.textContent = LABELS[state];
  emit("state");
}

let notice;

// By name, since nothing new shows on the page until it arrives, and it would be typed again.
export function showWaiting() {
  const named = [...outbox.values()].map(({ action }) => wordsOf(action).split("\n")[0].slice(0, 24));
  const words = named.filter(Boolean).slice(-4).map((each) => `“${each}”`).join(", ");
  notice = `You are offline. ${words || "That"} will be sent as soon as you are back.`;
  showToast(notice);
}

document.addEventListener("table:answer", () => hideToast(notice));

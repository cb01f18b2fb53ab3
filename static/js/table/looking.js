// Tells the server while the table is in view, so that none of this player's devices is notified.
import { csrfToken } from "./http.js";

const EVERY = 20_000;
const tab = crypto.getRandomValues(new Uint32Array(2)).join("");
// There is one only if they have notifications on somewhere.
const address = () => document.querySelector("[data-look]")?.dataset.look;
let wasLooking = false;

function tell(isLooking) {
  const url = address();
  if (url && (isLooking || wasLooking)) {
    const fields = { tab, csrfmiddlewaretoken: csrfToken(), ...(isLooking && { visible: "" }) };
    navigator.sendBeacon(url, new URLSearchParams(fields));
  }
  wasLooking = Boolean(url) && isLooking;
}

const update = () => tell(!document.hidden);

document.addEventListener("visibilitychange", update);
document.addEventListener("table:swapped", () => wasLooking || update());
addEventListener("pagehide", () => tell(false));
setInterval(update, EVERY);
update();

// Plain requests to this campaign, and leaving the page when they say that the seat is gone.
import { ROOT } from "../root.js";
import { discard, lastPosted, outbox } from "./outbox.js";

const { campaign, csrf, csrfCookie } = document.getElementById("table").dataset;
const TIMEOUT = 10_000;
const GRACE = 1000;

let hasLeft = false;
let turnedAway = 0; // since when

export const isLeaving = () => hasLeft;

// The cookie, since signing in again in another tab replaces the page's token.
export const csrfToken = () => document.cookie.match(`(?:^|; )${csrfCookie}=(\\w+)`)?.[1] ?? csrf;

export async function request(path, options) {
  const response = await fetch(`${ROOT}campaigns/${campaign}/${path}`, {
    headers: { "X-CSRFToken": csrfToken() },
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
    ...options,
  });
  // Napkin's own word that this player is signed out or unseated, not a tunnel's error page.
  const isUnseated = response.status === 404 && response.headers.has("Content-Security-Policy");
  // Not at the first, since another tab may be just about to get this browser's new cookie.
  turnedAway = response.type === "opaqueredirect" ? turnedAway || Date.now() : 0;
  if (isUnseated || (turnedAway && Date.now() - turnedAway > GRACE)) goHome(isUnseated);
  if (!response.ok) throw new Error(response.statusText, { cause: response.status });
  return response.text();
}

function goHome(isUnseated) {
  if (hasLeft) return;
  hasLeft = true;
  // Nothing left over may be played if this player is ever seated here again.
  if (isUnseated) for (const key of [...outbox.keys()]) discard(key);
  location.replace(`${ROOT}farewell/?${new URLSearchParams({ after: lastPosted() })}`);
}

// The one line to the server: a socket when there can be one, and POST and polling when not.
import { ROOT } from "../root.js";
import { position, receive, refuse, whoIsOnline } from "./frames.js";
import { isLeaving, request } from "./http.js";
import { due, isBlocked, post } from "./outbox.js";
import { isOffline, showState } from "./status.js";

// A second screen `asks` for less than its player may see.
const { campaign, player, generation, digests = "", asks = "" } = document.getElementById("table").dataset;
const SILENCE = 25_000; // The server speaks every ten seconds.
const PATIENCE = 5_000; // How long an answer may take before the socket is doubted.
const POLL = 2_000;
const RETRY = 3_000;

let socket = null;
let isLive = false;
let deadline = Infinity;
let failures = 0;
let isPolling = false;
let needsPanels = true;
let isFirstSocket = true; // Only that one is spared the panels that came with the page.

export function start() {
  open(new URLSearchParams({ digests }));
  setInterval(() => Date.now() > deadline && drop(), 1000);
  setInterval(poll, POLL);
  setInterval(() => isBlocked() && resend(), RETRY);
  document.addEventListener("table:unblocked", resend);
  addEventListener("offline", drop);
  addEventListener("online", connect);
  // A sleeping phone's socket can die with no word, so waking always makes a new one.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
}

// `origin` is the id of the form or field that is told of the answer.
export function send(action, origin) {
  const keyed = post(action, origin);
  if (isBlocked()) return keyed;
  if (isLive) {
    socket.send(JSON.stringify(keyed));
    deadline = Math.min(deadline, Date.now() + PATIENCE);
  } else {
    poll();
  }
  return keyed;
}

// Worth nothing later, so it is dropped when there is no socket. Says whether it was sent.
export function gesture(message) {
  const isOpen = isLive && socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

// Also for when the page's address has changed to another sheet.
export function connect() {
  hangUp();
  open();
}

function open(more = "") {
  const address = `${location.origin.replace("http", "ws")}${ROOT}ws/campaigns/${campaign}/?${query()}&${more}`;
  const parts = [];
  socket = new WebSocket(address);
  deadline = Date.now() + 2 * PATIENCE;
  socket.onclose = drop;
  socket.onmessage = ({ data }) => {
    deadline = Date.now() + SILENCE;
    if (!isLive) goLive();
    // A frame that is too long for the server comes in parts.
    const [mark = "", number, count] = data.match(/^<!--part (\d+) of (\d+)-->/) ?? [];
    parts.push(data.slice(mark.length));
    if (number === count) receive(parts.splice(0).join(""));
  };
}

function goLive() {
  [isLive, failures] = [true, 0];
  showState("live");
  resend();
}

function resend() {
  if (isLive) for (const action of due()) socket.send(JSON.stringify(action));
}

function hangUp() {
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  [socket, isLive, isFirstSocket, needsPanels, deadline] = [null, false, false, true, Infinity];
}

function drop() {
  if (isLive) showState("offline");
  hangUp();
  const wait = Math.min(250 * 2 ** failures++, 15_000) * (0.5 + Math.random());
  setTimeout(() => socket || connect(), wait);
  poll();
}

async function poll() {
  if (isLive || isPolling || isLeaving()) return;
  isPolling = true;
  try {
    for (const action of due()) await submit(action);
    const [online, asked] = [needsPanels ? "" : whoIsOnline(), location.search];
    const frame = await request(`updates/?${query()}&online=${online}`);
    if (isLive || asked !== location.search) return;
    needsPanels = false;
    // The server is back, so a socket is worth trying at once. Or the page is no longer as it came.
    if ((isOffline() && !socket) || isFirstSocket) connect();
    receive(frame);
    showState("polling");
  } catch {
    if (!isLive) showState("offline");
  } finally {
    isPolling = false;
  }
}

async function submit(action) {
  try {
    receive(await request(`actions/?${new URLSearchParams({ generation, player })}`, { method: "POST", body: JSON.stringify(action) }));
  } catch (error) {
    // Too big for the socket too. Resending it would hold up all the others for ever.
    if (error.cause !== 413) throw error;
    refuse(action.key, "That is too big to send.");
  }
}

function query() {
  const sheet = new URLSearchParams(location.search).get("sheet") ?? "";
  return new URLSearchParams({ after: position(), sheet, generation, player }) + asks;
}

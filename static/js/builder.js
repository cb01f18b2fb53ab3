// Keeps the game builder's draft: on the server soon after each key, and in this browser until then.
// Only the boxes that were typed in are sent, each with what it held, since another tab may be open.
import { namesUnder, store, stored, unstore } from "./storage.js";

const form = document.getElementById("draft");
const status = document.getElementById("kept");
const boxes = [...form.querySelectorAll("[name*='.']:not([type=hidden])")];
const KEPT = `draft box ${location.pathname} `;
const PAUSE = 400;
const RETRY = 3000;

// By box: its `text`, what it `was` on the server, and what was `sent` and not yet answered.
const unsent = new Map();
const onServer = new Map(boxes.map((box) => [box, asDrawn(box)]));
let timer;
let isSending = false;
let afterwards = null; // a press that waits for the draft to be kept

function asDrawn(box) {
  if (box.type === "checkbox") return box.defaultChecked ? "True" : "False";
  return box.options ? (box.querySelector("[selected]") ?? box.options[0]).value : box.defaultValue;
}

const textOf = (box) => (box.type === "checkbox" ? (box.checked ? "True" : "False") : box.value);
const keyOf = (box) => KEPT + box.name;

function show(box, text) {
  if (box.type === "checkbox") box.checked = text === "True";
  else box.value = text;
}

function remember(box, edit) {
  unsent.set(box, { was: onServer.get(box), ...unsent.get(box), ...edit });
  store(keyOf(box), unsent.get(box));
}

function forget(box, text) {
  onServer.set(box, text);
  unsent.delete(box);
  unstore(keyOf(box));
}

// One from another page can be mended only there, so it must not hold this one up.
function leaveToItsPage(box) {
  if (!box.isConnected) unsent.delete(box);
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => (isSending ? saveIn(PAUSE) : form.dispatchEvent(new Event("save"))), delay);
}

form.addEventListener("input", ({ target }) => {
  if (!boxes.includes(target)) return;
  remember(target, { text: textOf(target) });
  status.textContent = "Saving…";
  saveIn(PAUSE);
});

form.addEventListener("formdata", ({ formData }) => boxes.forEach((box) => formData.delete(box.name)));

form.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  isSending = true;
  ctx.request.body.delete("file");
  for (const [box, { text, was, sent = text }] of unsent) {
    // What got no answer may have arrived, so it goes again before anything newer.
    remember(box, { sent });
    ctx.request.body.set(box.name, sent);
    ctx.request.body.set(`was.${box.name}`, was);
  }
});

form.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  isSending = false;
  // A sign-in page is a 200 too, but it has no preview.
  if (ctx.response?.status === 200 && ctx.text.includes("#preview")) answered(pageOf(ctx));
  else failed(ctx);
});

const pageOf = (ctx) => new DOMParser().parseFromString(ctx.text, "text/html").body;

function answered(page) {
  const clashes = [...page.querySelectorAll("data.clashed")].map(({ value }) => value);
  for (const [box, { text, sent }] of unsent) {
    if (sent === undefined) continue;
    if (clashes.includes(box.name)) remember(box, { sent: undefined });
    else if (sent === text) forget(box, text);
    else remember(box, { was: sent, sent: undefined });
    if (clashes.includes(box.name)) leaveToItsPage(box);
  }
  if ([...unsent.keys()].some((box) => !clashes.includes(box.name))) return saveIn(PAUSE);
  status.textContent = unsent.size ? "Not kept: another tab changed the same box." : "Draft kept";
  if (!unsent.size) afterwards?.();
  else if (afterwards) form.querySelector(".clash button")?.focus();
  afterwards = null;
}

function failed(ctx) {
  const isRefused = ctx.response?.status >= 400 && ctx.response.status < 500;
  for (const box of isRefused ? unsent.keys() : []) {
    remember(box, { sent: undefined });
    leaveToItsPage(box);
  }
  const why = isRefused ? pageOf(ctx).textContent.trim().slice(0, 200) : "";
  status.textContent = `Not sent yet. It is kept in this browser. ${why}`;
  // A plain load waits for nothing, so there is a way out if this part has left the draft.
  if (isRefused) status.append(" ", Object.assign(document.createElement("a"), { href: location.pathname, textContent: "First page" }));
  afterwards = null;
  saveIn(RETRY);
}

form.addEventListener("click", ({ target }) => {
  const clash = target.closest(".clash");
  if (!clash || !target.dataset.keep) return;
  const box = boxes.find(({ name }) => name === clash.dataset.box);
  const { theirs } = clash.dataset;
  if (target.dataset.keep === "theirs") show(box, theirs);
  remember(box, { was: theirs, text: target.dataset.keep === "theirs" ? theirs : textOf(box), sent: undefined });
  box.focus();
  saveIn(0);
});

// Nothing leaves the page before what was typed is on the server.
function onceKept(event, then) {
  if (!isSending && !unsent.size) return;
  event.preventDefault();
  afterwards = () => setTimeout(then);
  saveIn(0);
}

form.addEventListener("submit", (event) => {
  const { submitter } = event;
  if (submitter.ariaBusy) return event.preventDefault();
  onceKept(event, () => form.requestSubmit(submitter));
  // A second tap would add a second part. A download leaves the page where it is.
  if (!event.defaultPrevented && submitter.value !== "download") submitter.ariaBusy = true;
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (link) onceKept(event, () => link.click());
});

// What was typed just before a reload, with no connection, or before this script had loaded.
for (const box of boxes) {
  const edit = stored(keyOf(box));
  if (edit) show(box, edit.text);
  if (edit || isTypedIn(box)) remember(box, edit ?? { text: textOf(box) });
}
// And what was typed on a page that was then left by Back.
for (const key of namesUnder(KEPT)) {
  const name = key.slice(KEPT.length);
  if (!boxes.some((box) => box.name === name)) remember(Object.assign(document.createElement("input"), { name }), stored(key));
}
if (unsent.size) saveIn(0);

// A box of one line drops the line ends that a file gave it.
function isTypedIn(box) {
  return textOf(box).replaceAll("\n", "") !== asDrawn(box).replaceAll("\n", "");
}

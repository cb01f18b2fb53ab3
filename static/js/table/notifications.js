// The dialog that subscribes this browser to Web Push.
import htmx from "../../vendor/htmx/htmx.esm.min.js";

const body = document.getElementById("dialog-body");

function obstacle() {
  if (!isSecureContext) return "http";
  // Only Safari on an iPhone or iPad has `standalone` and a touch screen.
  if (!window.PushManager) return "standalone" in navigator && navigator.maxTouchPoints ? "iphone" : "browser";
  if (!navigator.serviceWorker || !window.Notification) return "browser";
  return Notification.permission === "denied" ? "blocked" : null;
}

function explain(form) {
  const found = obstacle();
  for (const notice of body.querySelectorAll("[data-obstacle]")) notice.hidden = notice.dataset.obstacle !== found;
  form.hidden = Boolean(found);
}

async function subscribe({ key, worker }) {
  await navigator.serviceWorker.register(worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  try {
    return await pushManager.subscribe(options);
  } catch (error) {
    // It has one already, made for a key that the server no longer has.
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe();
    return pushManager.subscribe(options);
  }
}

async function turnOn(form) {
  // First of all, since Safari asks only during a tap.
  if ((await Notification.requestPermission()) !== "granted") return "The browser was not allowed to show notifications.";
  const { endpoint, keys } = (await subscribe(form.dataset)).toJSON();
  await htmx.ajax("POST", form.action, { source: form, target: body, values: { endpoint, ...keys } });
  return "That needs a connection. Try again in a moment."; // seen only if the form was not replaced
}

document.addEventListener("htmx:after:swap", () => {
  const form = document.getElementById("subscribing");
  if (form) explain(form);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "subscribing") return;
  event.preventDefault();
  form.inert = true;
  const failed = () => "This browser could not reach its push service. Some have that turned off in their settings.";
  form.querySelector(".error").textContent = await turnOn(form).catch(failed);
  form.inert = false;
  explain(form);
});

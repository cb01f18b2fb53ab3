// Offline, the page shows what an action is going to do. The server draws the truth when it is back.
export function showPending(form, { action, by, choices, text, title }) {
  const step = Number(by ?? choices?.by);
  const item = form?.closest(".thing") ?? document.getElementById(form?.dataset.from);
  if (step) showStep(form, step);
  else if (["remove_item", "give_item"].includes(action)) item?.classList.add("leaving");
  else if (action === "add_item") showNew(form.closest("[data-list]")?.querySelector(".things"), "thing", text);
  else if (action === "add_card") showNew(document.querySelector(".cards"), "index-card", title);
}

function showStep(form, step) {
  const output = form?.querySelector("output");
  const [, now, between = "", most] = output?.textContent.match(/^(-?\d+)(?:(\/| of )(\d+))?$/) ?? [];
  if (!now || "inTicks" in form.dataset) return;
  const next = Math.max(form.dataset.low ?? 0, Math.min(Number(now) + step, Math.max(now, most ?? Infinity)));
  output.textContent = `${next}${between}${most ?? ""}`;
  for (const shown of document.querySelectorAll(`b[data-shows="${output.dataset.shows}"]`)) shown.textContent = next;
}

function showNew(list, className, text) {
  const ghost = Object.assign(document.createElement("li"), { className: `${className} arriving`, textContent: text });
  list?.insertBefore(ghost, list.querySelector(".slot"));
}

// Offline, − and + move their number at once. The server draws the true one when it is back.
export function showStep(form, { by, choices }) {
  const output = form?.querySelector("output");
  const step = Number(by ?? choices?.by);
  if (!output || !step) return;
  const [now, most] = output.textContent.split("/").map(Number);
  const next = Math.max(0, Math.min(now + step, Math.max(now, most ?? Infinity)));
  output.textContent = most === undefined ? next : `${next}/${most}`;
}

// The server deals in UTC. An empty <time> is filled here in the reader's own zone.
const SHORT = { dateStyle: "medium", timeStyle: "short" };
const APPOINTMENT = { weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function fill() {
  for (const time of document.querySelectorAll("time:empty")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], "appointment" in time.dataset ? APPOINTMENT : SHORT);
  }
  for (const field of document.querySelectorAll("[data-zone]")) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A picker shows the local time of the hidden field that it names.
  for (const picker of document.querySelectorAll("[data-instant]")) {
    const at = new Date(picker.form.elements[picker.dataset.instant].value);
    if (!picker.value && !isNaN(at)) picker.value = new Date(at - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
}

document.addEventListener("input", ({ target: picker }) => {
  if (picker.dataset.instant) picker.form.elements[picker.dataset.instant].value = new Date(picker.value).toJSON() ?? "";
});

for (const name of ["htmx:after:swap", "table:swapped"]) document.addEventListener(name, fill);
fill();

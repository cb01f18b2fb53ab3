// Sends a campaign's file a piece at a time, and then watches the server import it.
const PATIENCE = 10 * 60_000; // with no answer, before giving up
const SLOWEST = 100_000; // for one request
const SENDING = "Step 1 of 2: sending the file. Keep this page open.";
const IMPORTING = "Step 2 of 2: importing. This goes on if you leave.";

const form = document.getElementById("import");
const [picker, button, bar, error] = ["#file", "button", "progress", ".error"].map((each) => form.querySelector(each));
const stage = document.getElementById("import-stage");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function deliver(file) {
  let state = await ask(`${form.action}?size=${file.size}`, new ArrayBuffer(0));
  while (state.received < state.size) {
    show(SENDING, state.received / state.size);
    const { address, received, piece } = state;
    state = await ask(`${address}?start=${received}`, await read(file.slice(received, received + piece)));
  }
  return state;
}

async function read(blob) {
  try {
    return await blob.arrayBuffer();
  } catch {
    throw new Error("The file can’t be read. Choose it again.");
  }
}

async function watch(state) {
  for (let wait = 100; !state.table; wait = Math.min(2 * wait, 1000)) {
    if (state.refusal) throw new Error(`${state.refusal} Nothing was imported.`);
    show(IMPORTING, state.imported / state.size);
    await pause(wait);
    state = await ask(state.address);
  }
  location.replace(`${state.table}#invite`);
}

// Any of these requests is safe to send twice.
async function ask(address, body) {
  const deadline = Date.now() + PATIENCE;
  for (let wait = 500; Date.now() < deadline; wait = Math.min(2 * wait, 8000)) {
    const answer = await attempt(address, body);
    if (answer?.address) return answer;
    stage.textContent = `${answer?.detail ?? "The server isn’t answering."} Trying again…`;
    await pause(wait);
  }
  throw new Error("The server can’t be reached. When it is back, look for the campaign on your home page.");
}

// It throws unless another try may do better.
async function attempt(address, body) {
  const response = await fetch(address, {
    method: body ? "POST" : "GET",
    body,
    headers: { "Content-Type": "application/octet-stream", "X-CSRFToken": form.elements.csrfmiddlewaretoken.value },
    signal: AbortSignal.timeout(SLOWEST),
  }).catch(() => null);
  if (!response) return null;
  if (response.redirected) throw new Error("You have been signed out. Reload the page and try again.");
  const answer = await response.json().catch(() => null);
  if (response.ok || response.status >= 500) return answer;
  if (!answer?.detail && [408, 429].includes(response.status)) return null; // a proxy's
  throw new Error(answer?.detail ?? `The server couldn’t take that (error ${response.status}).`);
}

function show(words, fraction) {
  if (stage.textContent !== words) stage.textContent = words;
  bar.value = fraction;
}

function setBusy(isBusy) {
  picker.disabled = button.disabled = isBusy;
  bar.parentElement.hidden = !isBusy;
}

async function follow(words, begun) {
  error.textContent = "";
  setBusy(true);
  show(words, 0);
  try {
    await watch(await begun);
  } catch (problem) {
    error.textContent = problem.message;
    setBusy(false);
    picker.focus();
  }
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  follow(SENDING, deliver(picker.files[0]));
});

if (form.dataset.going) follow(IMPORTING, ask(form.dataset.going));
else setBusy(false);

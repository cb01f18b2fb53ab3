// A POST with progress, which `fetch` cannot report. It resolves to the answer as a Blob, or
// rejects with a message for the player.
const UNREACHABLE = "That didn’t get through. Check your connection and try again.";
const UNANSWERED = "The connection broke before the server answered. Look whether it arrived, or try again.";

export async function send(url, body, options) {
  const request = await exchange(url, body, options);
  // Being sent on to the sign-in page also ends in a 200, with nothing saved.
  if (new URL(request.responseURL).pathname !== url.pathname) {
    throw new Error("You have been signed out. Reload the page and try again.");
  }
  if (request.status !== 200) throw new Error(await reason(request));
  return request.response;
}

function exchange(url, body, { csrfToken, signal, onProgress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const type = body instanceof Blob ? "application/octet-stream" : "application/json";
    request.open("POST", url);
    request.responseType = "blob";
    request.setRequestHeader("Content-Type", type);
    request.setRequestHeader("X-CSRFToken", csrfToken);
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error(UNREACHABLE));
    request.upload.onload = () => (request.onerror = () => reject(new Error(UNANSWERED)));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

async function reason({ response, status }) {
  try {
    const { detail } = JSON.parse(await response.text());
    if (typeof detail === "string") return detail;
  } catch {
    // A proxy or a crash answers in HTML.
  }
  if (status === 413) return "That is too big for this server.";
  return `The server couldn’t take that (error ${status}). Try again in a moment.`;
}

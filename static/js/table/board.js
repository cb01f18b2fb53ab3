// Opening the board, whose code and styles are fetched only then.
import { showToast } from "./errors.js";

const section = document.getElementById("board");
let mounted;

export async function openBoard() {
  try {
    await (mounted ??= import("../board/main.js").then(({ mount }) => mount(section)));
  } catch {
    mounted = null;
    showToast("The board needs a connection to open. Try again in a moment.");
  }
}

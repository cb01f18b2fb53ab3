// A post's old words leave this browser with it: from search results, and from a draft of its edit.
import { closeDialog } from "./dialog.js";
import { emit } from "./events.js";
import { draftsUnder, dropDraft } from "./form-drafts.js";

const DRAFT = "post:";
const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;
export const isDeleted = (body) => body.querySelector(".deleted") !== null;

document.addEventListener("table:amended", ({ detail: { seq, html } }) => {
  const link = document.querySelector(`#found .to-log[href="?at=${seq}"]`);
  link?.parentElement.replaceChildren(link, parse(html));
  if (!isDeleted(parse(html))) return;
  emit("deleted", seq);
  dropDraft(DRAFT + seq);
  if (document.querySelector(`[data-draft="${DRAFT}${seq}"]`)) closeDialog();
});

// It may have been deleted while this browser was away.
async function check(seq) {
  const dialog = await fetch(`log/${seq}/`, { redirect: "manual" });
  if (isDeleted(parse(await dialog.text()))) dropDraft(DRAFT + seq);
}

for (const seq of draftsUnder(DRAFT)) check(seq).catch(() => {});

// Where Napkin's own paths start: "/", or "/napkin/" behind a proxy that serves other things too.
export const ROOT = document.documentElement.dataset.root;

// A sheet's element says whose it is: a character's, or one such as the stash.
export function holderOf(element) {
  const { character, sheet } = element.closest("[data-character], [data-sheet]")?.dataset ?? {};
  return { character, sheet };
}

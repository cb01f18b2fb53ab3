// How the table's modules hear from the connection: events on the document.
//
//   table:swapped   an update has been drawn; its detail is the panels and entries that it went to
//   table:filled    just after that, with those that were drawn anew as a whole
//   table:amended   an earlier entry is about to be drawn again, if the page has it
//   table:deleted   so is a post that has been deleted; its detail is the number
//   table:changed   a value may have changed, whether or not the page shows it
//   table:answer    an action was done or refused
//   table:board     marks or tokens have changed
//   table:missed    a board may have, with no word of how
//   table:gesture   someone's ping or drag
//   table:prepared  how much of this player's map is ready
//   table:state     the connection is now live, polling or offline
//   table:unread    the count of unread entries, as it is shown, has changed
//   table:unblocked the server stores actions again, after it could not
export function emit(name, detail) {
  document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
}

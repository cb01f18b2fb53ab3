// The table page. Each module sets itself up; this one only starts the connection.
// All are named here, so that a slow line fetches them together and not one level after another.
import "../storage.js";
import "./announcing.js";
import "./attaching.js";
import "./attention.js";
import "./board.js";
import "./chat.js";
import "./choices.js";
import "./dating.js";
import "./dialog.js";
import "./errors.js";
import "./events.js";
import "./faces.js";
import "./field-drafts.js";
import "./focus.js";
import "./form-drafts.js";
import "./forms.js";
import "./frames.js";
import "./giving.js";
import "./handouts.js";
import "./holders.js";
import "./http.js";
import "./illustrating.js";
import "./keyboard.js";
import "./keypad.js";
import "./log.js";
import "./looking.js";
import "./markers.js";
import "./mentioning.js";
import "./mode.js";
import "./navigation.js";
import "./notifications.js";
import "./odds.js";
import "./outbox.js";
import "./pending.js";
import "./random-tables.js";
import "./rewriting.js";
import "./saving.js";
import "./status.js";
import "./side.js";
import "./stats.js";
import "./taps.js";
import "./targeting.js";
import "./tray.js";
import "./turns.js";
import "./unread.js";
import "./unsent.js";
import { start } from "./connection.js";

// For Safari 16, which is the newest that an iPhone 8 or X can have.
if (!HTMLElement.prototype.showPopover) import("../../vendor/popover-polyfill/popover.min.js");

start();

// Makes the answer to a form an ordinary page, so that Reload and Back don't send the form again.
const { replaceAddress } = document.querySelector("[data-replace-address]").dataset;
history.replaceState(null, "", replaceAddress + location.hash);

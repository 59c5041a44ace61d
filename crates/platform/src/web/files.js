
// What outlasts the page: the browser's storage, and files that the player keeps.

const MOST_FILE_BYTES = 256 << 20;
let hasAskedToPersist = false;
let chosenFile = null;

/** Without this a browser may clear the storage when it is short of room, or after days unused. */
function askToPersist() {
  if (hasAskedToPersist || navigator.userActivation?.hasBeenActive === false) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

function offerFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function askForFile() {
  const chooser = document.getElementById("chooser");
  chooser.value = "";
  chooser.onchange = async () => {
    const file = chooser.files[0]?.slice(0, MOST_FILE_BYTES);
    if (file) chosenFile = new Uint8Array(await file.arrayBuffer().catch(() => []));
  };
  chooser.click();
}

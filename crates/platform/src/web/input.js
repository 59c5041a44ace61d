// Keyboard, mouse and focus, queued as lists of numbers that the wasm takes each frame.

const EVENT = { control: 0, pointer: 1, pointerGone: 2, wheel: 3, focus: 4, pad: 5, close: 6, tap: 7, swipe: 8, letter: 9 };
const canvas = document.querySelector("canvas");
const events = [];
/** Key codes and button names, in the order in which the wasm numbers them. */
let controlNames = [];
/** Whether the game has a use for these. If not, the page around it keeps them. */
const captured = { tab: false, wheel: false };

function setControl(name, down) {
  const index = controlNames.indexOf(name);
  if (index >= 0) events.push([EVENT.control, index, down ? 1 : 0]);
  return index >= 0;
}

function reportFocus(focused = document.hasFocus() && !document.hidden) {
  events.push([EVENT.focus, focused ? 1 : 0]);
}

/** A game in an iframe gets no keys until it asks for focus. */
function takeFocus() {
  canvas.focus();
  reportFocus(true);
}

function canvasPixel({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  return [((clientX - box.left) * canvas.width) / box.width, ((clientY - box.top) * canvas.height) / box.height];
}

function reportLetter(code, letter) {
  const index = controlNames.indexOf(code);
  if (index >= 0 && letter?.length === 1) events.push([EVENT.letter, index, letter.charCodeAt(0)]);
}

function listenToKeys() {
  // Only Chromium has this, and not in every iframe, so each press tells of its own key too.
  navigator.keyboard?.getLayoutMap?.().then((keys) => keys.forEach((letter, code) => reportLetter(code, letter)), () => {});
  addEventListener("keydown", (event) => {
    // macOS sends no keyup for a key that went down with Command.
    if (event.metaKey) return;
    if (!event.shiftKey && !event.altKey && !event.ctrlKey) reportLetter(event.code, event.key);
    const ours = event.repeat ? controlNames.includes(event.code) : setControl(event.code, true);
    const shortcut = (event.ctrlKey && !event.code.startsWith("Arrow")) || /^F(5|11|12)$/.test(event.code);
    if (ours && !shortcut && (event.code !== "Tab" || captured.tab)) event.preventDefault();
  });
  addEventListener("keyup", (event) => setControl(event.code, false));
  addEventListener("focus", () => reportFocus());
  addEventListener("blur", () => reportFocus(false));
}

function listenToMouse() {
  // A second button that goes down arrives as a move, so every event reports them all.
  let held = 0;
  const report = (event) => {
    if (!event.isPrimary || (event.pointerType !== "mouse" && event.type === "pointermove" && !held)) return;
    if (event.type !== "pointercancel") events.push([EVENT.pointer, ...canvasPixel(event)]);
    ["MouseLeft", "MouseRight", "MouseMiddle"].forEach((name, bit) => {
      if (((event.buttons ^ held) >> bit) & 1) setControl(name, (event.buttons >> bit) & 1);
    });
    held = event.buttons;
  };
  canvas.addEventListener("pointerdown", (event) => {
    takeFocus();
    canvas.setPointerCapture(event.pointerId);
  });
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    canvas.addEventListener(type, report);
  }
  canvas.addEventListener("pointerleave", (event) => {
    // A lifted finger leaves at once, perhaps before a frame has seen where it tapped.
    if (event.pointerType === "mouse") events.push([EVENT.pointerGone]);
  });
  const onWheel = (event) => {
    if (event.ctrlKey) return;
    if (captured.wheel) event.preventDefault();
    const perNotch = [100, 3, 1][event.deltaMode];
    events.push([EVENT.wheel, -event.deltaY / perNotch]);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());
}

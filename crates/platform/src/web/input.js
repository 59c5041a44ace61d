// Keyboard, mouse, gamepads and focus, queued as lists of numbers that the wasm takes each frame.

const EVENT = { control: 0, pointer: 1, pointerGone: 2, wheel: 3, focus: 4, pad: 5, close: 6 };
const MAX_PADS = 4;
const canvas = document.querySelector("canvas");
const events = [];
/** Key codes and button names, in the order in which the wasm numbers them. */
let controlNames = [];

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

function listenToKeys() {
  addEventListener("keydown", (event) => {
    // macOS sends no keyup for a key that went down with Command.
    if (event.metaKey) return;
    const ours = event.repeat ? controlNames.includes(event.code) : setControl(event.code, true);
    const shortcut = (event.ctrlKey && !event.code.startsWith("Arrow")) || /^F(5|11|12)$/.test(event.code);
    if (ours && !shortcut) event.preventDefault();
  });
  addEventListener("keyup", (event) => setControl(event.code, false));
  addEventListener("focus", () => reportFocus());
  addEventListener("blur", () => reportFocus(false));
}

function listenToMouse() {
  // A second button that goes down arrives as a move, so every event reports them all.
  let held = 0;
  const report = (event) => {
    if (!event.isPrimary) return;
    const box = canvas.getBoundingClientRect();
    const x = ((event.clientX - box.left) * canvas.width) / box.width;
    const y = ((event.clientY - box.top) * canvas.height) / box.height;
    if (event.type !== "pointercancel") events.push([EVENT.pointer, x, y]);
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
    event.preventDefault();
    const perNotch = [100, 3, 1][event.deltaMode];
    events.push([EVENT.wheel, -event.deltaY / perNotch]);
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());
}

function connectedPads() {
  try {
    return [...navigator.getGamepads()];
  } catch {
    // Pages that are not served securely, and some iframes, may not ask.
    return [];
  }
}

/** The browser's index of the pad in each slot. */
const padSlots = Array(MAX_PADS).fill(null);

function pollPads() {
  const pads = connectedPads().filter((pad) => pad?.connected);
  for (let slot = 0; slot < MAX_PADS; slot++) {
    const free = () => pads.find((pad) => !padSlots.includes(pad.index));
    const pad = padSlots[slot] === null ? free() : pads.find((pad) => pad.index === padSlots[slot]);
    if (pad) {
      const buttons = pad.buttons.slice(0, 16).reduce((bits, button, i) => bits | (button.pressed << i), 0);
      events.push([EVENT.pad, slot, buttons, ...pad.axes.slice(0, 4)]);
    } else if (padSlots[slot] !== null) {
      events.push([EVENT.pad, slot, -1]);
    }
    padSlots[slot] = pad ? pad.index : null;
  }
}

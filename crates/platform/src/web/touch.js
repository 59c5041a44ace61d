
// A touch screen: a directional pad and buttons beside the picture, and taps and swipes on it.
// The controls appear at a touch, and go at a key or a gamepad's button.

const touch = document.getElementById("touch");
const cross = document.getElementById("cross");
const CROSS_CONTROLS = ["PadRight", "PadDown", "PadLeft", "PadUp"];
/** In CSS pixels: how far outside a control a thumb still presses it, and how far a tap may move. */
const THUMB_SLACK = 16;
const TAP_SLACK = 10;
/** Each finger that is down, by its id: `on` is the cross, the buttons or the picture. */
const fingers = new Map();
let touchedControls = [];

const touchButtons = () => [...touch.querySelectorAll(".button")];

function distanceFrom(element, { clientX, clientY }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return Math.hypot(clientX - x - width / 2, clientY - y - height / 2) - width / 2;
}

function nearest(elements, finger) {
  const near = elements.filter((element) => distanceFrom(element, finger) < THUMB_SLACK);
  return near.sort((a, b) => distanceFrom(a, finger) - distanceFrom(b, finger))[0];
}

function directionsAt({ clientX, clientY }) {
  const box = cross.getBoundingClientRect();
  const x = ((clientX - box.left) / box.width) * 2 - 1;
  const y = ((clientY - box.top) / box.height) * 2 - 1;
  // Up and down need a surer push, since a thumb that runs sideways wanders.
  const sideways = Math.abs(x) > Math.max(0.2, Math.abs(y) * 0.45);
  const upright = Math.abs(y) > Math.max(0.35, Math.abs(x) * 0.7);
  const held = [sideways && x > 0, upright && y > 0, sideways && x < 0, upright && y < 0];
  return CROSS_CONTROLS.filter((_, quarter) => held[quarter]);
}

/** Tells the game what has changed in all that the fingers hold. */
function reportTouchedControls() {
  const held = [...new Set([...fingers.values()].flatMap((finger) => finger.holds))];
  touchedControls.filter((name) => !held.includes(name)).forEach((name) => setControl(name, false));
  held.filter((name) => !touchedControls.includes(name)).forEach((name) => setControl(name, true));
  touchedControls = held;
  for (const part of touch.querySelectorAll("[data-control]")) {
    part.classList.toggle("held", held.includes(part.dataset.control));
  }
}

function putFingerDown(event) {
  const onMouse = event.pointerType === "mouse";
  // The touch that brings the controls out is not meant for one of them.
  const wasShown = !touch.hidden;
  if (!onMouse) showTouchControls(true);
  const control = wasShown && (event.target.closest?.(".button") ?? nearest([cross, ...touchButtons()], event));
  const isBeside = event.target !== canvas || !isInFreeArea(event);
  const on = control && isBeside ? (control === cross ? "cross" : "buttons") : "picture";
  if (on === "picture" && (onMouse || event.target !== canvas)) return;
  takeFocus();
  if (on !== "picture") {
    event.preventDefault();
    event.stopPropagation();
  }
  fingers.set(event.pointerId, { on, holds: [], last: event, isSwipe: false });
  moveFinger(event);
}

function moveFinger(event) {
  const finger = fingers.get(event.pointerId);
  if (finger?.on === "cross") {
    finger.holds = directionsAt(event);
  } else if (finger?.on === "buttons") {
    // A thumb that slips off a button keeps it, and one that slides onto another takes that.
    const button = nearest(touchButtons(), event);
    if (button && (finger.holds.length === 0 || button.parentNode.id !== "corner")) {
      finger.holds = [button.dataset.control];
    }
  } else if (finger) {
    const [from, to] = [finger.last, event].map(canvasPixel);
    finger.isSwipe ||= Math.hypot(event.clientX - finger.last.clientX, event.clientY - finger.last.clientY) > TAP_SLACK;
    if (finger.isSwipe) {
      events.push([EVENT.swipe, to[0] - from[0], to[1] - from[1]]);
      finger.last = event;
    }
  }
  reportTouchedControls();
}

function liftFinger(event) {
  const finger = fingers.get(event.pointerId);
  if (finger?.on === "picture" && !finger.isSwipe && event.type === "pointerup") {
    events.push([EVENT.tap, ...canvasPixel(finger.last)]);
  }
  fingers.delete(event.pointerId);
  reportTouchedControls();
}

function liftAllFingers() {
  fingers.clear();
  reportTouchedControls();
}

function showTouchControls(shown) {
  if (!shown) liftAllFingers();
  touch.hidden = !shown;
  document.body.classList.toggle("touch", shown);
}

/** What the controls and the screen's notches leave to the game. The page's style decides it. */
const freeArea = () => document.getElementById("free").getBoundingClientRect();

function isInFreeArea({ clientX, clientY }) {
  const { left, top, right, bottom } = freeArea();
  return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
}

function listenToTouch() {
  CROSS_CONTROLS.forEach((name, quarter) => {
    const arrow = cross.appendChild(document.createElement("i"));
    arrow.style.transform = `rotate(${quarter * 90}deg)`;
    arrow.dataset.control = name;
  });
  showTouchControls(matchMedia("(pointer: coarse)").matches);
  // Before the canvas hears of it, so that a thumb beside a control is no click.
  addEventListener("pointerdown", putFingerDown, true);
  addEventListener("pointermove", moveFinger, true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, liftFinger, true);
  // `touch-action` alone now and then lets a browser take a finger away for a scroll.
  addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  addEventListener("blur", liftAllFingers);
  addEventListener("keydown", (event) => controlNames.includes(event.code) && showTouchControls(false));

  let wasUpright = innerHeight > innerWidth;
  addEventListener("resize", () => {
    const hasTurned = wasUpright !== innerHeight > innerWidth;
    wasUpright = innerHeight > innerWidth;
    if (!hasTurned || touch.hidden) return;
    // Every control has moved from under the thumbs, so it is an interruption like any other.
    liftAllFingers();
    reportFocus(false);
    reportFocus(true);
  });
}

/** Each is a label and a control's name. A finger keeps hold of a control that still has a button. */
function setTouchButtons(buttons) {
  touchButtons().forEach((button) => button.remove());
  for (const [label, name] of buttons) {
    const group = ["PadStart", "PadSelect"].includes(name) ? "corner" : "buttons";
    const button = document.getElementById(group).appendChild(document.createElement("div"));
    Object.assign(button, { className: "button", textContent: label });
    button.dataset.control = name;
    button.style.setProperty("--letters", Math.max(...label.split(" ").map((word) => word.length)));
  }
  document.body.classList.toggle("many", document.getElementById("buttons").children.length > 6);
  for (const finger of fingers.values()) {
    if (finger.on === "buttons") finger.holds = finger.holds.filter((held) => buttons.some(([, name]) => name === held));
  }
  reportTouchedControls();
}

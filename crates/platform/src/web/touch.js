
// The directional pad and buttons of a touch screen. They appear at a touch and go at a key.

const touch = document.getElementById("touch");
/** How to let go of each part of the controls. */
const touchReleases = new Map();

/** Calls `update` with the newest finger on `element` as it moves, and with null once none is. */
function followFinger(element, update) {
  let finger = null;
  const release = () => {
    if (finger !== null) update(null);
    finger = null;
  };
  element.onpointerdown = (event) => {
    event.preventDefault();
    takeFocus();
    finger = event.pointerId;
    element.setPointerCapture(finger);
    update(event);
  };
  element.onpointermove = (event) => event.pointerId === finger && update(event);
  element.onpointerup = element.onpointercancel = (event) => event.pointerId === finger && release();
  touchReleases.set(element, release);
}

function holdTouched(element, name, down) {
  if (element.classList.contains("held") !== down) setControl(name, down);
  element.classList.toggle("held", down);
}

function listenToTouch() {
  const cross = document.getElementById("cross");
  const arrows = ["PadRight", "PadDown", "PadLeft", "PadUp"].map((name, quarter) => {
    const element = cross.appendChild(document.createElement("i"));
    element.style.rotate = `${quarter * 90}deg`;
    return { element, name };
  });
  followFinger(cross, (finger) => {
    const box = cross.getBoundingClientRect();
    const x = finger ? ((finger.clientX - box.left) / box.width) * 2 - 1 : 0;
    const y = finger ? ((finger.clientY - box.top) / box.height) * 2 - 1 : 0;
    // Up and down need a surer push, since a thumb that runs sideways wanders.
    const sideways = Math.abs(x) > Math.max(0.2, Math.abs(y) * 0.45);
    const upright = Math.abs(y) > Math.max(0.35, Math.abs(x) * 0.7);
    const held = [sideways && x > 0, upright && y > 0, sideways && x < 0, upright && y < 0];
    arrows.forEach(({ element, name }, i) => holdTouched(element, name, held[i]));
  });

  const releaseAll = () => touchReleases.forEach((release) => release());
  touch.hidden = !matchMedia("(pointer: coarse)").matches;
  addEventListener("pointerdown", (event) => (touch.hidden &&= event.pointerType !== "touch"));
  addEventListener("blur", releaseAll);
  addEventListener("keydown", () => {
    releaseAll();
    touch.hidden = true;
  });
}

function clearTouchButtons() {
  for (const button of touch.querySelectorAll(".button")) {
    touchReleases.get(button)();
    touchReleases.delete(button);
    button.remove();
  }
}

function addTouchButton(label, name) {
  const group = ["PadStart", "PadSelect"].includes(name) ? "corner" : "buttons";
  const button = document.getElementById(group).appendChild(document.createElement("div"));
  button.className = "button";
  button.textContent = label;
  followFinger(button, (finger) => holdTouched(button, name, finger !== null));
}

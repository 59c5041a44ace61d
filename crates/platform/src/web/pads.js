
// Gamepads, with those that the browser has no mapping for brought into the standard order.

const MAX_PADS = 4;
/** For each standard button up to the thumbs, its index on an Xbox pad as Linux reports it. */
const XBOX_BUTTONS = [0, 1, 2, 3, 4, 5, null, null, 6, 7, 9, 10];
/** Up, down, left and right as bits, for each eighth of a turn of a hat switch from up. */
const HAT_DIRECTIONS = [1, 9, 8, 10, 2, 6, 4, 5];
const HAT_AXIS = 9;
/** For each slot, the browser's index of its pad and what has been seen of that pad's axes. */
const padSlots = Array(MAX_PADS).fill(null);

function connectedPads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    // Pages that are not served securely, and some iframes, may not ask.
    return [];
  }
}

const asBits = (flags) => flags.reduce((bits, flag, i) => bits | (flag << i), 0);

/** A directional pad is one axis that rests beyond 1, or the last two, which are only ever -1, 0 or 1. */
function directionalBits({ axes, buttons }, seen) {
  if (seen.beyondOne.has(HAT_AXIS)) return HAT_DIRECTIONS[Math.round((axes[HAT_AXIS] + 1) * 3.5)] ?? 0;
  const pair = [axes.length - 2, axes.length - 1];
  if (axes.length >= 6 && pair.every((axis) => seen.centred.has(axis) && !seen.between.has(axis))) {
    const [x, y] = pair.map((axis) => axes[axis]);
    return asBits([y < 0, y > 0, x < 0, x > 0]);
  }
  return buttons.length >= 16 ? asBits(buttons.slice(-4).map((button) => button.pressed)) : 0;
}

/** The bits of the 16 standard buttons, and then both sticks. */
function readPad(pad, seen) {
  const pressed = pad.buttons.map((button) => button.pressed);
  if (pad.mapping === "standard") return [asBits(pressed.slice(0, 16)), ...pad.axes.slice(0, 4)];
  pad.axes.forEach((value, axis) => {
    const size = Math.abs(value);
    if (size < 0.2) seen.centred.add(axis);
    if (size > 0.02 && size < 0.98) seen.between.add(axis);
    if (size > 1.1) seen.beyondOne.add(axis);
  });
  // A trigger rests at -1, and must not be taken for a stick that is pushed.
  const stick = (axis) => (seen.centred.has(axis) ? pad.axes[axis] : 0);
  const isXbox = pad.axes.length === 8 && pressed.length === 11;
  const buttons = isXbox ? XBOX_BUTTONS.map((index) => pressed[index] ?? false) : pressed.slice(0, 12);
  if (isXbox) [buttons[6], buttons[7]] = [pad.axes[2] > 0.1, pad.axes[5] > 0.1];
  const right = pad.axes.length === 8 ? [3, 4] : pad.axes.length > HAT_AXIS ? [2, 5] : [2, 3];
  return [asBits(buttons) | (directionalBits(pad, seen) << 12), pad.axes[0] ?? 0, pad.axes[1] ?? 0, ...right.map(stick)];
}

function pollPads() {
  const pads = connectedPads();
  padSlots.forEach((known, slot) => {
    const isFree = (pad) => !padSlots.some((taken) => taken?.index === pad.index);
    const pad = pads.find(known ? (pad) => pad.index === known.index : isFree);
    if (!pad) {
      if (known) events.push([EVENT.pad, slot, -1]);
      padSlots[slot] = null;
      return;
    }
    const seen = known ?? { index: pad.index, centred: new Set(), between: new Set(), beyondOne: new Set() };
    const state = readPad(pad, seen);
    const isInUse = state[0] !== 0 || Math.hypot(state[1], state[2]) > 0.5;
    if (isInUse && !seen.wasInUse) showTouchControls(false);
    padSlots[slot] = Object.assign(seen, { wasInUse: isInUse });
    events.push([EVENT.pad, slot, ...state]);
  });
}

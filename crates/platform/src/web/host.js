
// Loads the wasm, supplies the functions that it imports, and calls it once a frame.

const ABSENT = -1;
const REFUSED = -2;
const message = document.getElementById("message");
const painter = canvas.getContext("2d", { alpha: false });
/** A small canvas for each plane. */
const planes = [];
let game;
let bundle = null;
let answer = null;
let started = false;
let running = false;
let failed = false;
let wantsFullscreen = false;
/** The canvas's size in the display's real pixels. */
let realSize = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));

// Addresses arrive as signed numbers, and the memory's buffer changes whenever it grows.
const view = (Type, address, length) => new Type(game.memory.buffer, address >>> 0, length);
const text = (address, length) => new TextDecoder().decode(view(Uint8Array, address, length));

function answerWith(bytes) {
  answer = bytes;
  return bytes ? bytes.length : ABSENT;
}

function withStorage(use) {
  try {
    return use(localStorage) ?? 0;
  } catch {
    return REFUSED;
  }
}

/** Keeps the first error: a panic's own message comes before the trap that follows it. */
function fail(error) {
  console.error(error);
  if (!failed) message.textContent = `The game has stopped.\n\n${error.message ?? error}`;
  failed = true;
  running = false;
  speakers.forEach((_, id) => closeSpeaker(id));
}

function watchSize() {
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
    const rounded = [contentRect.width, contentRect.height].map((side) => Math.round(side * devicePixelRatio));
    const box = devicePixelContentBoxSize?.[0];
    // The box is exact where there is one, but device emulation leaves the ratio out of it.
    const exact = box && Math.abs(box.inlineSize - rounded[0]) <= 2;
    realSize = exact ? [box.inlineSize, box.blockSize] : rounded;
  });
  try {
    observer.observe(canvas, { box: "device-pixel-content-box" });
  } catch {
    observer.observe(canvas);
  }
  addEventListener("resize", () => {
    const rounded = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio));
    if (rounded.some((side, i) => Math.abs(side - realSize[i]) > devicePixelRatio + 1)) realSize = rounded;
  });
}

function drawPlane(index, pixels, [width, height], place) {
  const plane = (planes[index] ??= document.createElement("canvas"));
  if (plane.width !== width || plane.height !== height) Object.assign(plane, { width, height });
  const bytes = view(Uint8ClampedArray, pixels, width * height * 4);
  plane.getContext("2d").putImageData(new ImageData(bytes, width, height), 0, 0);
  painter.drawImage(plane, ...place);
}

/** A wish that the browser refuses is granted at the player's next key or touch. */
function enterFullscreenIfWanted() {
  if (!wantsFullscreen || navigator.userActivation?.isActive === false) return;
  wantsFullscreen = false;
  document.documentElement.requestFullscreen?.().catch(() => {});
}

function runFrame(time) {
  if (!running) return;
  const [width, height] = realSize.map((side) => Math.max(side, 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  try {
    pollPads();
    running = game.pixelpond_frame(time) !== 0 && !failed;
    if (!running && !failed) message.textContent = "The game has ended. Reload the page to play again.";
  } catch (error) {
    fail(error);
  }
}

function start() {
  listenToKeys();
  listenToMouse();
  listenToTouch();
  watchSize();
  for (const type of ["keydown", "pointerup"]) addEventListener(type, enterFullscreenIfWanted);
  // A hidden page gets no animation frames, so these give the game one in which to pause or save.
  document.addEventListener("visibilitychange", () => {
    reportFocus();
    if (document.hidden) runFrame(performance.now());
  });
  addEventListener("pagehide", (event) => {
    if (!event.persisted) events.push([EVENT.close]);
    runFrame(performance.now());
  });
  requestAnimationFrame(function animate(time) {
    runFrame(time);
    if (running) requestAnimationFrame(animate);
  });
  canvas.focus({ preventScroll: true });
  reportFocus();
  started = running = true;
}

const imports = {
  now: () => performance.now(),
  write_log: (...line) => console.log(text(...line)),
  show_error: (...error) => fail(text(...error)),

  take_answer: (into, length) => view(Uint8Array, into, length).set(answer),
  read_bundle: () => answerWith(bundle),
  read_parameter(...name) {
    const value = new URLSearchParams(location.search).get(text(...name));
    return answerWith(value === null ? null : new TextEncoder().encode(value));
  },
  // A stored string has one character for each byte.
  storage_get: (...key) =>
    withStorage((storage) => {
      const value = storage.getItem(text(...key));
      return answerWith(value === null ? null : Uint8Array.from(value, (c) => c.charCodeAt(0)));
    }),
  storage_set: (key, keyLength, ...value) =>
    withStorage((storage) => {
      const characters = Array.from(view(Uint8Array, ...value), (byte) => String.fromCharCode(byte));
      storage.setItem(text(key, keyLength), characters.join(""));
    }),
  storage_remove: (...key) => withStorage((storage) => storage.removeItem(text(...key))),

  start(...names) {
    if (started) return 0;
    controlNames = text(...names).split(" ");
    start();
    return 1;
  },
  take_event(into) {
    const event = events.shift();
    if (event) view(Float32Array, into, 7).set(event);
    return event ? 1 : 0;
  },
  canvas_width: () => canvas.width,
  canvas_height: () => canvas.height,
  begin_picture(...picture) {
    painter.fillRect(0, 0, canvas.width, canvas.height);
    painter.save();
    painter.imageSmoothingEnabled = false;
    painter.beginPath();
    painter.rect(...picture);
    painter.clip();
  },
  draw_plane: (index, pixels, size, place) =>
    drawPlane(index, pixels, view(Int32Array, size, 2), view(Int32Array, place, 4)),
  end_picture: () => painter.restore(),
  is_fullscreen: () => (document.fullscreenElement ? 1 : 0),
  set_fullscreen(fullscreen) {
    wantsFullscreen = fullscreen !== 0;
    enterFullscreenIfWanted();
    if (!fullscreen && document.fullscreenElement) document.exitFullscreen().catch(() => {});
  },
  set_cursor_visible: (visible) => (canvas.style.cursor = visible ? "" : "none"),
  write_title: (...title) => (document.title = text(...title)),
  clear_touch_buttons: clearTouchButtons,
  push_touch_button: (label, length, control) => addTouchButton(text(label, length), controlNames[control]),

  speaker_open: openSpeaker,
  speaker_close: closeSpeaker,
  speaker_volume: (id, volume) => speakers.get(id)?.setVolume(volume),
  speaker_pause: (id, paused) => speakers.get(id)?.setPaused(paused !== 0),
  speaker_play: (id, sound, left, right, pitch) => speakers.get(id)?.play(sounds.get(sound), [left, right], pitch),
  speaker_music: (id, sound, volume) => speakers.get(id)?.setMusic(sounds.get(sound), volume),
  sound_load: (samples, frames, channels, rate) =>
    loadSound(view(Int16Array, samples, frames * channels), channels, rate),
  sound_free: (sound) => sounds.delete(sound),
};

async function download(name) {
  if (location.protocol === "file:") {
    throw new Error("A browser will not load a game straight from a folder.\n" +
      "Fix: upload it, or run `python3 -m http.server` there and open the address that it prints.");
  }
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be loaded (status ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

async function load(names) {
  const [wasm, data] = await Promise.all([download(names.wasm), names.bundle ? download(names.bundle) : null]);
  bundle = data;
  game = (await WebAssembly.instantiate(wasm, { pixelpond: imports })).instance.exports;
  message.textContent = "";
  game.pixelpond_init();
  const status = game.main(0, 0);
  if (status !== 0 && !failed) fail(`It ended with status ${status}.`);
}

load(document.currentScript.dataset).catch(fail);

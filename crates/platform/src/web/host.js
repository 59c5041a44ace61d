
// Loads the wasm, supplies the functions that it imports, and calls it once a frame.

const ABSENT = -1;
const REFUSED = -2;
const message = document.getElementById("message");
const painter = canvas.getContext("2d", { alpha: false });
/** A small canvas for each plane, and one on which a plane is enlarged by a whole number. */
const planes = [];
const enlarged = document.createElement("canvas");
/** The touch buttons that the game is in the middle of listing. */
const listedButtons = [];
const calmWish = matchMedia("(prefers-reduced-motion: reduce)");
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
function fail(error, words = WORDS.stopped) {
  console.error(error);
  if (!failed) tell(words, error.message ?? error);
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

function paintPixels(target, pixels, [width, height]) {
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
  const bytes = view(Uint8ClampedArray, pixels, width * height * 4);
  target.getContext("2d").putImageData(new ImageData(bytes, width, height), 0, 0);
  return target;
}

/** `numbers` are the plane's size, then its place, then the part of that which shows. */
function drawPlane(index, pixels, numbers) {
  const [[width, height], place] = [numbers.slice(0, 2), numbers.slice(2, 6)];
  const plane = paintPixels((planes[index] ??= document.createElement("canvas")), pixels, [width, height]);
  const whole = Math.ceil(place[2] / width);
  painter.save();
  painter.beginPath();
  painter.rect(...numbers.slice(6));
  painter.clip();
  painter.imageSmoothingEnabled = whole > 1 && (place[2] !== whole * width || place[3] !== whole * height);
  if (painter.imageSmoothingEnabled) {
    // Smoothing a whole enlargement down mixes only the edges between pixels, so all look alike.
    const [wide, high] = [width * whole, height * whole];
    if (enlarged.width < wide || enlarged.height < high) {
      Object.assign(enlarged, { width: Math.max(enlarged.width, wide), height: Math.max(enlarged.height, high) });
    }
    const enlarger = Object.assign(enlarged.getContext("2d"), { imageSmoothingEnabled: false });
    enlarger.clearRect(0, 0, wide + 1, high + 1);
    enlarger.drawImage(plane, 0, 0, wide, high);
    painter.drawImage(enlarged, 0, 0, wide, high, ...place);
  } else {
    painter.drawImage(plane, ...place);
  }
  painter.restore();
}

/** The free area in the canvas's pixels, those to a CSS pixel in 256ths, and what the device has and prefers. */
function describeDevice() {
  const { left, top, right, bottom } = freeArea();
  const corners = [{ clientX: left, clientY: top }, { clientX: right, clientY: bottom }];
  const facts = [!touch.hidden, document.fullscreenEnabled === true, calmWish.matches];
  return [...corners.flatMap(canvasPixel), devicePixelRatio * 256, ...facts].map(Math.round);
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
      askToPersist();
    }),
  storage_remove: (...key) => withStorage((storage) => storage.removeItem(text(...key))),
  write_file: (name, length, ...bytes) => offerFile(text(name, length), view(Uint8Array, ...bytes).slice()),
  ask_for_file: askForFile,
  read_chosen_file() {
    const length = answerWith(chosenFile);
    chosenFile = null;
    return length;
  },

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
  describe_device: (into) => view(Int32Array, into, 8).set(describeDevice()),
  clear_picture: () => painter.fillRect(0, 0, canvas.width, canvas.height),
  draw_plane: (index, pixels, numbers) => drawPlane(index, pixels, [...view(Int32Array, numbers, 10)]),
  is_fullscreen: () => (document.fullscreenElement ? 1 : 0),
  set_fullscreen(fullscreen) {
    wantsFullscreen = fullscreen !== 0;
    enterFullscreenIfWanted();
    if (!fullscreen && document.fullscreenElement) document.exitFullscreen().catch(() => {});
  },
  set_cursor_visible: (visible) => (canvas.style.cursor = visible ? "" : "none"),
  write_title: (...title) => (document.title = text(...title)),
  write_icon(pixels, ...size) {
    document.querySelector("link[rel=icon]").href = paintPixels(document.createElement("canvas"), pixels, size).toDataURL();
  },
  capture: (tab, wheel) => void Object.assign(captured, { tab, wheel }),
  push_touch_button: (label, length, control) => listedButtons.push([text(label, length), controlNames[control]]),
  show_touch_buttons: () => setTouchButtons(listedButtons.splice(0)),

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

/** A cache must never pair this script with the files of another export, nor keep an old game. */
async function download(name, version) {
  const lost = (why) => new Error(`${name} could not be loaded (${why}).`);
  const unreachable = (error) => Promise.reject(lost(error.message));
  const response = await fetch(`${name}?${version}`, { cache: "no-cache" }).catch(unreachable);
  if (!response.ok) throw lost(`status ${response.status}`);
  if (response.headers.get("Content-Type")?.startsWith("text/html")) throw lost("a page came in its place");
  return new Uint8Array(await response.arrayBuffer().catch(unreachable));
}

async function load({ wasm, bundle: data, version }) {
  if (location.protocol === "file:") return tell(WORDS.folder);
  try {
    const files = await Promise.all([download(wasm, version), data ? download(data, version) : null]);
    bundle = files[1];
    game = (await WebAssembly.instantiate(files[0], { pixelpond: imports })).instance.exports;
  } catch (error) {
    return fail(error, WORDS.missing);
  }
  message.textContent = "";
  game.pixelpond_init();
  const status = game.main(0, 0);
  if (status !== 0 && !failed) fail(`It ended with status ${status}.`);
}

if (isNewEnough) load(document.currentScript.dataset).catch(fail);

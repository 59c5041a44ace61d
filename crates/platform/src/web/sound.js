
// Sound through Web Audio, which a browser allows only once the player has touched the page.

const MAX_EFFECTS = 32;
const FADE_SECONDS = 0.004;
const speakers = new Map();
const sounds = new Map();
let lastAudioId = 0;

function loadSound(samples, channels, rate) {
  const length = samples.length / channels;
  // Browsers promise only this range of rates. The speed makes up for any other.
  const sampleRate = Math.min(Math.max(rate, 8000), 96000);
  const buffer = new AudioBuffer({ length, numberOfChannels: channels, sampleRate });
  for (let channel = 0; channel < channels; channel++) {
    const levels = buffer.getChannelData(channel);
    for (let i = 0; i < length; i++) levels[i] = samples[i * channels + channel] / 32768;
  }
  sounds.set(++lastAudioId, { buffer, speed: rate / sampleRate });
  return lastAudioId;
}

class Speaker {
  context = null;
  volume = 1;
  paused = false;
  music = null;
  effects = new Set();

  get silenced() {
    return this.paused || document.hidden;
  }

  /** Starts, suspends or resumes. Safari lets it start only during a gesture. */
  update(gesture) {
    if (!this.context) {
      if (!(navigator.userActivation?.hasBeenActive ?? gesture)) return;
      this.context = new AudioContext({ latencyHint: "interactive" });
      this.output = new GainNode(this.context, { gain: this.volume });
      this.output.connect(this.context.destination);
      this.startMusic();
    }
    (this.silenced ? this.context.suspend() : this.context.resume()).catch(() => {});
  }

  fade(node, gain) {
    node?.gain.setTargetAtTime(gain, this.context.currentTime, FADE_SECONDS);
  }

  setVolume(volume) {
    if (volume !== this.volume) this.fade(this.output, volume);
    this.volume = volume;
  }

  setPaused(paused) {
    if (paused === this.paused) return;
    this.paused = paused;
    this.update(false);
  }

  source({ buffer, speed }, pitch, loop) {
    const source = new AudioBufferSourceNode(this.context, { buffer, loop, playbackRate: speed * pitch });
    source.start();
    return source;
  }

  play(sound, gains, pitch) {
    if (!this.context) this.update(false);
    if (!sound || !this.context || this.silenced) return;
    if (this.effects.size >= MAX_EFFECTS) {
      const [oldest] = this.effects;
      oldest.stop();
      this.effects.delete(oldest);
    }
    const source = this.source(sound, pitch, false);
    const split = source.connect(new ChannelSplitterNode(this.context, { numberOfOutputs: 2 }));
    const merge = new ChannelMergerNode(this.context, { numberOfInputs: 2 });
    gains.forEach((gain, side) => {
      const channel = side % sound.buffer.numberOfChannels;
      split.connect(new GainNode(this.context, { gain }), channel).connect(merge, 0, side);
    });
    merge.connect(this.output);
    this.effects.add(source);
    source.onended = () => {
      this.effects.delete(source);
      merge.disconnect();
    };
  }

  setMusic(sound, volume) {
    if (sound && sound === this.music?.sound) {
      if (volume !== this.music.volume) this.fade(this.music.level, volume);
      this.music.volume = volume;
      return;
    }
    this.fade(this.music?.level, 0);
    this.music?.source?.stop(this.context.currentTime + 5 * FADE_SECONDS);
    this.music = sound ? { sound, volume } : null;
    this.startMusic();
  }

  startMusic() {
    if (!this.music || !this.context) return;
    this.music.level = new GainNode(this.context, { gain: this.music.volume });
    this.music.source = this.source(this.music.sound, 1, true);
    this.music.source.connect(this.music.level).connect(this.output);
  }
}

function openSpeaker() {
  if (!window.AudioContext) return -1;
  speakers.set(++lastAudioId, new Speaker());
  speakers.get(lastAudioId).update(false);
  return lastAudioId;
}

function closeSpeaker(id) {
  speakers.get(id)?.context?.close();
  speakers.delete(id);
}

for (const type of ["keydown", "pointerup", "touchend"]) {
  addEventListener(type, () => speakers.forEach((speaker) => speaker.update(true)));
}
document.addEventListener("visibilitychange", () => speakers.forEach((speaker) => speaker.update(false)));

"""Composes and plays the four loops of The Stolen Moon: `python3 art/moon_music.py`.

It needs NumPy, and `oggenc` from vorbis-tools. Every note and echo that passes a loop's end is added
at its start, so there is no seam.
"""

import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy
from numpy.typing import NDArray

Wave = NDArray[numpy.float64]
Voice = Callable[[float, float], Wave]

FOLDER = Path(__file__).resolve().parent.parent / "crates/pixelpond/game/pond/music"
RATE = 22_050
# Of the whole loop, in decibels under full scale, which leaves room for the effects.
LOUDNESS = -22
STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def hertz(note: str) -> float:
    step = STEPS[note[0]] + note.count("#") - note.count("b") + 12 * int(note[-1])
    return float(440 * 2 ** ((step - 57) / 12))


def voice(
    partials: Sequence[tuple[float, float]],
    attack: float,
    decay: float,
    release: float,
    vibrato: float = 0,
) -> Voice:
    """Each partial is a multiple of the pitch and its strength. The high ones die away sooner."""

    def play(pitch: float, seconds: float) -> Wave:
        time = numpy.arange(int((seconds + release) * RATE)) / RATE
        phase = 2 * numpy.pi * pitch * time + vibrato * numpy.minimum(time * 2, 1) * numpy.sin(
            2 * numpy.pi * 5 * time
        )
        wave = numpy.zeros(len(time))
        for multiple, strength in partials:
            if multiple * pitch < RATE * 0.4:
                wave += (
                    strength
                    * numpy.sin(multiple * phase)
                    * numpy.exp(-time * multiple**0.7 / decay)
                )
        return (
            wave
            * numpy.minimum(time / attack, 1)
            * numpy.clip((seconds + release - time) / release, 0, 1) ** 2
        )

    return play


FLUTE = voice([(1, 1), (2, 0.25), (3, 0.1)], 0.04, 4, 0.15, 0.5)
HARP = voice([(1, 1), (2, 0.45), (3, 0.2), (4, 0.1)], 0.004, 0.7, 0.6)
BELL = voice([(1, 1), (2, 0.3), (4.2, 0.22), (5.4, 0.08)], 0.003, 1.1, 1.2)
PAD = voice([(1, 1), (1.004, 0.6), (2, 0.3), (3, 0.1)], 0.6, 12, 0.9)
BASS = voice([(1, 1), (2, 0.5), (3, 0.18)], 0.01, 1.6, 0.08)
REED = voice([(1, 1), (3, 0.33), (5, 0.18), (7, 0.1)], 0.01, 2.5, 0.06, 0.3)


@dataclass(frozen=True)
class Tune:
    """Bars have bars between them. A melody has one word for each half beat: a note, `-` to hold or `.` to rest."""

    tempo: int
    beats: int
    chords: str
    """For each bar its bass note, and then the chord's notes upward."""
    melody: str
    lead: Voice
    figure: Sequence[int]
    """Which of the chord's notes the harp plays on each half beat, or 0 for none."""
    bass: Sequence[float]
    """The beats on which the bass plays."""
    echo: float


TUNES = {
    "shore": Tune(
        96, 4,
        "D2 D3 A3 F#4|B1 D3 B3 F#4|G2 D3 B3 G4|A2 E3 A3 C#4|D2 D3 A3 F#4|F#2 C#3 A3 F#4|G2 D3 B3 G4|A2 E3 A3 C#4|"
        "B1 D3 B3 F#4|G2 D3 B3 G4|D2 D3 A3 F#4|A2 E3 A3 C#4|G2 D3 B3 G4|E2 E3 B3 G4|A2 E3 A3 D4|A2 E3 A3 C#4",
        "F#5 - - A5 E5 - D5 -|F#5 - - - . . D5 E5|D5 - B4 - D5 - G5 -|E5 - - - - - . .|"
        "F#5 - - A5 B5 - A5 -|F#5 - - - C#5 - E5 -|D5 - B4 D5 G5 - F#5 -|E5 - - - - - . .|"
        "B5 - - A5 F#5 - D5 -|G5 - - - B5 - D6 -|A5 - - F#5 D5 - F#5 -|E5 - - - . . A4 C#5|"
        "D5 - G5 - B5 - A5 G5|G5 - - F#5 E5 - B4 -|D5 - - - E5 - D5 -|C#5 - - - E5 - - .",
        FLUTE, (1, 2, 3, 2, 1, 2, 3, 2), (0, 2.5), 0.25,
    ),
    "cave": Tune(
        66, 4,
        "A1 A2 E3 C4|F2 A2 F3 C4|D2 A2 F3 D4|E2 B2 E3 B3|A1 A2 E3 C4|C2 G2 E3 C4|F2 A2 F3 C4|D2 A2 F3 D4|"
        "Bb1 Bb2 F3 D4|E2 B2 E3 G#3",
        "E5 - - - . . B4 C5|A4 - - - . . . .|. . D5 - F5 - E5 -|B4 - - - . . . .|E5 - - - A5 - B5 C6|"
        "G5 - - - E5 - . .|. . A5 - E5 - C5 -|D5 - - - . . A4 -|F5 - - - D5 - - -|E5 - - - . . . .",
        BELL, (1, 0, 0, 2, 0, 0, 3, 0), (0,), 0.45,
    ),
    "hall": Tune(
        132, 3,
        "G2 Bb3 D4 G4|D2 A3 D4 F#4|D2 A3 C4 F#4|G2 Bb3 D4 G4|Eb2 Bb3 Eb4 G4|C2 C4 Eb4 G4|A2 A3 C4 Eb4|D2 A3 D4 F#4|"
        "Bb2 Bb3 D4 F4|F2 A3 C4 F4|G2 Bb3 D4 G4|D2 A3 D4 F4|Eb2 Bb3 Eb4 G4|Bb2 Bb3 D4 F4|C2 C4 Eb4 G4|D2 A3 D4 F#4|"
        "D2 A3 D4 F#4|A2 A3 C4 Eb4|C2 C4 Eb4 G4|Eb2 Bb3 Eb4 G4|G2 Bb3 D4 G4|D2 A3 C4 F#4|D2 A3 D4 F#4|G2 Bb3 D4 G4",
        "D5 - G5 - Bb5 -|A5 - - G5 F#5 -|A5 - C6 - A5 -|G5 - - - D5 -|Eb5 - G5 - Bb5 -|C6 - - Bb5 G5 -|A5 - Eb5 - C5 -|D5 - - - . .|"
        "F5 - Bb5 - D6 -|C6 - - A5 F5 -|G5 - Bb5 - D6 -|A5 - - - F5 -|G5 - Bb5 - Eb6 -|D6 - - Bb5 F5 -|Eb5 - G5 - C6 -|A5 - - - . .|"
        # The first eight bars, as a mirror would play them.
        ". . D5 - - -|C5 - Eb5 - A5 -|G5 - Bb5 C6 - -|Bb5 - G5 - Eb5 -|D5 - G5 - - -|A5 - C6 - A5 -|F#5 - G5 A5 - -|Bb5 - G5 - D5 -",
        BELL, (0, 0, 2, 3, 1, 3), (0,), 0.3,
    ),
    "king": Tune(
        150, 4,
        "G2 G3 Bb3 D4|G2 G3 Bb3 D4|Eb2 G3 Bb3 Eb4|D2 F#3 A3 D4|G2 G3 Bb3 D4|F2 F3 A3 C4|Eb2 G3 Bb3 Eb4|D2 F#3 A3 D4|"
        "C2 G3 C4 Eb4|G2 G3 Bb3 D4|Ab2 Ab3 C4 Eb4|D2 F#3 A3 D4",
        "D5 - G5 - Bb5 - A5 G5|D5 - G5 - Bb5 C6 D6 -|Eb6 - Bb5 - G5 - Bb5 -|A5 - F#5 - D5 - . .|"
        "D5 - G5 - Bb5 - A5 G5|F5 - A5 - C6 - A5 F5|G5 - Bb5 G5 Eb5 - G5 -|F#5 - A5 - D6 - . .|"
        "C6 - G5 - Eb5 G5 C6 -|Bb5 - G5 - D5 G5 Bb5 -|C6 - Ab5 - Eb5 Ab5 C6 -|D6 - C6 - A5 - F#5 -",
        REED, (1, 3, 2, 3, 1, 3, 2, 3), (0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5), 0.15,
    ),
}  # fmt: skip


def perform(tune: Tune) -> Wave:
    beat, chords = 60 / tune.tempo, [bar.split() for bar in tune.chords.split("|")]
    words = tune.melody.replace("|", " ").split()
    assert len(words) == 2 * tune.beats * len(chords), "the melody must fill the bars"
    loop = numpy.zeros(round(len(chords) * tune.beats * beat * RATE))

    def play(instrument: Voice, note: str, start: float, beats: float, volume: float) -> None:
        wave = instrument(hertz(note), beats * beat) * volume
        loop[(round(start * beat * RATE) + numpy.arange(len(wave))) % len(loop)] += wave

    for index, word in enumerate(words):
        if word not in "-.":
            held = next(
                (n for n, later in enumerate(words[index + 1 :]) if later != "-"),
                len(words) - index - 1,
            )
            play(tune.lead, word, index / 2, (held + 1) / 2, 0.5)
    for bar, chord in enumerate(chords):
        for note in chord[1:]:
            play(PAD, note, bar * tune.beats, tune.beats, 0.07)
        for half, which in enumerate(tune.figure):
            if which:
                play(HARP, chord[which], bar * tune.beats + half / 2, 0.5, 0.22)
    for repeat, delay in enumerate((0.75, 1.5, 2.25), 1):
        loop += numpy.roll(loop, round(delay * beat * RATE)) * tune.echo**repeat
    for bar, chord in enumerate(chords):
        for start, end in zip(tune.bass, [*tune.bass[1:], tune.beats], strict=True):
            play(BASS, chord[0], bar * tune.beats + start, (end - start) * 0.85, 0.36)
    return loop * 10 ** (LOUDNESS / 20) / float(numpy.sqrt(numpy.mean(loop**2)))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, tune in TUNES.items():
        samples = (perform(tune) * 32767).astype("<i2").tobytes()
        options = f"--quiet --raw --raw-chan=1 --raw-rate={RATE} --quality=3 --serial=1".split()
        subprocess.run(
            ["oggenc", *options, "-o", FOLDER / f"{name}.ogg", "-"], input=samples, check=True
        )


if __name__ == "__main__":
    main()

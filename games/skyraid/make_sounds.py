#!/usr/bin/env python3
"""Synthesizes Sky Raid's sounds into assets/. Needs sox."""

import sys
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "scripts"))

import synth as s  # noqa: E402


@cache
def brass(pitch, seconds):
    body = s.tone(s.vibrato(pitch, depth=0.004), seconds + 0.04, s.saw)
    return s.envelope(s.low_pass(body, s.glide(4200, 1700, 0.25)), attack=0.015, release=0.07)


@cache
def bass(pitch, seconds):
    return s.envelope(s.low_pass(s.tone(pitch, seconds, s.saw), s.glide(1100, 260, 0.15)), release=0.03)


@cache
def chip(pitch, seconds):
    return s.decay(s.low_pass(s.tone(pitch, seconds + 0.1, s.square), 3200), seconds + 0.25)


def run(instrument, notes, step, last):
    """Notes one after another, with the last one held."""
    words = notes.split()
    return s.mix(*(s.delay(instrument(note, last if index == len(words) - 1 else step), step * index)
                   for index, note in enumerate(words)))


def blast(seconds, brightness, seed):
    roar = s.decay(s.low_pass(s.noise(seconds, seed), s.glide(brightness, 120, seconds * 0.7)), seconds * 1.3)
    return s.mix(s.gain(roar, 2.2), s.decay(s.tone(s.glide(130, 38, seconds / 3), seconds), seconds))


def drums(song, kick, snare, bars):
    song.beat(s.kick(), kick, times=bars, volume=0.55)
    song.beat(s.snare(), snare, times=bars, volume=0.26, pan=0.1)
    song.beat(s.hat(), "o.xo", times=bars * 4, volume=0.07, pan=-0.4)


def each_bar(pattern, chords):
    """Fills the pattern's {0}, {1} and {2} from each chord in turn."""
    return " ".join(pattern.format(*chord.split()) for chord in chords)


def flight():
    """Eight bars in D minor."""
    song = s.Song(tempo=144, beats=32)
    song.play(brass, """
        D4 -  -  A4 A4 -  G4 A4 | Bb4 - -  A4 G4 -  F4 -  | A4 -  -  C5 C5 -  Bb4 A4 | G4 - -  -  E4 F4 G4 -  |
        D5 -  -  A4 D5 -  E5 F5 | F5 -  E5 D5 Bb4 - D5 -  | E5 -  D5 C5 G4 -  C5 D5  | E5 - -  -  C#5 - A4 . """,
              volume=0.3, pan=0.15)
    chords = ["D4 F4 A4", "D4 F4 Bb4", "C4 F4 A4", "C4 E4 G4", "D4 F4 A4", "D4 F4 Bb4", "C4 E4 G4", "C#4 E4 A4"]
    song.play(chip, each_bar("{0} {1} {2} {1} " * 4, chords), step=0.25, volume=0.08, pan=-0.5)
    song.echo(beats=0.75, level=0.2)
    roots = ["D2 D3", "Bb1 Bb2", "F2 F3", "C2 C3", "D2 D3", "Bb1 Bb2", "C2 C3", "A1 A2"]
    song.play(bass, each_bar("{0} {0} {1} {0} {0} {1} {0} {1}", roots), volume=0.42)
    drums(song, "x... ..x. x... ....", ".... x... .... x..o", bars=8)
    return song.channels()


def battle():
    """Four bars in E Phrygian."""
    song = s.Song(tempo=164, beats=16)
    song.play(brass, """
        E4+B4 - . E4+B4 - . F4+C5 - | E4+B4 - - - G4 F4 E4 D4 | G4+D5 - . G4+D5 - . A4+E5 - | F4+C5 - - - F5 E5 D5 C5""",
              volume=0.2)
    song.play(chip, each_bar("{0} {1} {2} {1} " * 4, ["E5 B4 G4", "E5 B4 G4", "G5 D5 B4", "F5 C5 A4"]), step=0.25,
              volume=0.07, pan=0.5)
    song.play(bass, each_bar("{0} - {0} {0} " * 4, ["E2", "E2", "G2", "F2"]), step=0.25, volume=0.45)
    drums(song, "x... x... x... x.x.", ".... x... .... x.oo", bars=4)
    return song.channels()


def hangar():
    """The flight's tune, at rest."""
    song = s.Song(tempo=96, beats=16)
    song.play(s.flute, "D5 - - A5 A5 - G5 A5 | Bb5 - - A5 G5 - F5 - | A5 - - C6 C6 - Bb5 A5 | G5 - - - E5 - . .",
              volume=0.1, pan=0.2)
    song.play(s.pluck, each_bar("{0} {1} {2} {1} " * 2, ["D3 A3 F4", "Bb2 F3 D4", "F3 C4 A4", "C3 G3 E4"]),
              volume=0.3, pan=-0.3)
    song.echo(beats=0.75)
    song.play(bass, "D2 Bb1 F2 C2", step=4, volume=0.22)
    return song.channels()


def siren():
    wail = s.envelope(s.low_pass(s.tone(s.glide(330, 660, 0.45), 0.6, s.saw), 1800), attack=0.05, release=0.15)
    return s.mix(*(s.delay(wail, 0.7 * count) for count in range(3)))


if __name__ == "__main__":
    # The levels leave room for the effects to sound together over the music.
    effects = {
        "shot.wav": (s.decay(s.tone(s.glide(1100, 300, 0.06), 0.08, s.triangle), 0.12), 0.1),
        "ping.wav": (s.wood_block(1500), 0.13),
        "volley.wav": (s.decay(s.tone(s.glide(520, 170, 0.14), 0.18, s.square), 0.25), 0.09),
        "click.wav": (run(chip, "A5 D6", 0.04, 0.04), 0.25),
        "move.wav": (s.wood_block(1100), 0.2),
        "boom.ogg": (blast(0.5, 4500, seed=1), 0.38),
        "blast.ogg": (blast(1.3, 3000, seed=2), 0.55),
        "hurt.ogg": (s.mix(blast(0.7, 6000, seed=3), s.decay(s.tone(s.glide(900, 90, 0.5), 0.6, s.saw), 0.9)), 0.55),
        "pickup.ogg": (run(chip, "D5 F#5 A5 D6", 0.055, 0.15), 0.3),
        "siren.ogg": (siren(), 0.3),
        "win.ogg": (run(brass, "A4 A4 A4 D5 A4 D5 F#5", 0.13, 0.9), 0.45),
        "lose.ogg": (run(brass, "A4 G4 F4 E4 D4", 0.22, 0.8), 0.4),
    }
    for name, (sound, level) in effects.items():
        s.save(HERE / "assets" / name, sound, level=level)
    for song in flight, battle, hangar:
        s.save(HERE / "assets" / f"{song.__name__}.ogg", *song(), level=0.4)

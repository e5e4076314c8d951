#!/usr/bin/env python3
"""Synthesizes the sounds of Tanks into assets/. Needs sox."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "scripts"))

import synth as s  # noqa: E402


def rumble(seconds, start, end, seed=0):
    return s.normalize(s.decay(s.low_pass(s.noise(seconds, seed), s.glide(start, end, seconds * 0.6)), seconds * 1.2))


def fire():
    return s.mix(rumble(0.22, 4500, 500), s.decay(s.tone(s.glide(320, 70, 0.09), 0.2, s.triangle), 0.25))


def crumble():
    return s.mix(*(s.delay(s.gain(rumble(0.12, 2600, 900, step), 0.7**step), 0.045 * step) for step in range(4)))


def clang():
    return s.mix(s.bell(1180, 0.02, ring=0.22), s.gain(s.hat(0.04), 0.6))


def blast():
    return s.mix(rumble(0.9, 3000, 120), s.gain(s.decay(s.tone(s.glide(130, 36, 0.3), 0.7), 0.8), 0.8))


def horn(pitch, seconds):
    return s.envelope(s.low_pass(s.tone(s.vibrato(pitch), seconds * 0.9, s.saw), 1900), attack=0.015, release=0.04)


def call(notes, step):
    """A bugle call that holds its last note."""
    *run, last = notes.split()
    played = [s.delay(horn(note, step), step * index) for index, note in enumerate(run)]
    return s.mix(*played, s.delay(s.decay(horn(last, step * 6), step * 16), step * len(run)))


def march():
    song = s.Song(tempo=124, beats=32)
    tune = """
        D4 -  .  D4 F4 -  A4 -  | G4 -  F4 E4 D4 -  .  . | Bb3 -  .  Bb3 D4 -  F4 -  | E4 -  C4 D4 E4 - .  . |
        D4 -  .  D4 F4 -  A4 -  | D5 -  C5 Bb4 A4 - .  . | Bb4 -  A4 G4  A4 -  G4 F4 | E4 -  A3 -  C#4 - E4 ."""
    song.play(horn, tune, volume=0.3, pan=0.15)
    song.echo(beats=0.75, level=0.2)
    roots = (("D2", "A2"), ("D2", "A2"), ("Bb1", "F2"), ("C2", "G2"), ("D2", "A2"), ("F2", "C3"), ("G2", "D3"))
    bass = " ".join(f"{low} . {high} . {low} {low} {high} ." for low, high in (*roots, ("A1", "E2")))
    song.play(horn, bass, volume=0.42, pan=-0.1)
    song.beat(s.kick(), "x... .... x... ....", times=8, volume=0.45)
    song.beat(s.snare(), ".... x.oo .... x.o. | .... x.oo o.oo x.xo", times=4, volume=0.17, pan=-0.25)
    return song.channels()


if __name__ == "__main__":
    assets = HERE / "assets"
    s.save(assets / "fire.wav", fire(), level=0.4)
    s.save(assets / "crumble.wav", crumble(), level=0.35)
    s.save(assets / "clang.wav", clang(), level=0.25)
    s.save(assets / "blast.ogg", blast(), level=0.65)
    s.save(assets / "medal.ogg", call("A4 D5 F#5 A5", 0.06), level=0.4)
    s.save(assets / "victory.ogg", call("A3 D4 F#4 A4 F#4 A4 D5", 0.13), level=0.55)
    s.save(assets / "defeat.ogg", call("A3 G3 F3 E3 D3", 0.24), level=0.55)
    s.save(assets / "march.ogg", *march(), level=0.35)

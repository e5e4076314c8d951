#!/usr/bin/env python3
"""Synthesizes Ninja's sounds into assets/. Needs sox."""

import sys
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "scripts"))

import synth as s  # noqa: E402


def pew():
    """A swish of air, with the ring of steel."""
    swish = s.low_pass(s.high_pass(s.noise(0.2), 900), s.glide(7000, 1200, 0.18))
    whistle = s.tone(s.glide(1900, 620, 0.16), 0.2, s.triangle)
    return s.decay(s.mix(s.gain(swish, 1.6), s.gain(whistle, 0.45)), 0.3, attack=0.012)


def hit():
    """A thump, and a comic pop."""
    thump = s.decay(s.tone(s.glide(260, 70, 0.1), 0.25), 0.28)
    crunch = s.decay(s.low_pass(s.noise(0.12, seed=1), s.glide(5000, 700, 0.1)), 0.14)
    pop = s.decay(s.tone(s.glide(380, 1100, 0.07), 0.14, s.triangle), 0.2)
    return s.mix(thump, crunch, s.delay(s.gain(pop, 0.55), 0.04))


def win():
    run = [s.delay(s.pluck(note, 0.1), 0.09 * index) for index, note in enumerate("C4 E4 G4 A4 C5 E5".split())]
    chord = [s.delay(s.gain(s.bell(note, 0.6), 0.5), 0.6) for note in ("C5", "G5", "C6")]
    return s.mix(*run, *chord, s.delay(s.tom(98), 0.6))


def lose():
    fall = [s.delay(s.pluck(note, 0.2), 0.22 * index) for index, note in enumerate("E4 C4 Bb3".split())]
    gong = s.delay(s.mix(s.pluck("A2", 0.4), s.gain(s.bell("A2", 0.8), 0.7), s.gain(s.tom(62), 0.7)), 0.7)
    return s.mix(*fall, gong)


def theme():
    """Eight bars in A minor pentatonic: koto, flute and taiko."""
    song = s.Song(tempo=120, beats=32)
    melody = """
        A4 -  C5 D5 E5 -  D5 C5 | A4 -  -  G4 A4 -  .  E4 | G4 -  A4 C5 D5 -  E5 G5 | D5 -  -  C5 D5 -  .  . |
        E5 -  G5 A5 G5 -  E5 D5 | C5 -  D5 E5 C5 -  A4 -  | G4 A4 C5 -  D5 C5 G4 -  | A4 -  -  -  .  .  E4 G4"""
    ripple = """
        . E3 A3 C4 . E3 A3 E4 | . E3 A3 C4 . E3 A3 C4 | . G3 C4 E4 . G3 C4 E4 | . D3 G3 D4 . D3 G3 A3 |
        . E3 A3 C4 . E3 A3 E4 | . G3 C4 E4 . G3 C4 E4 | . D3 G3 D4 . D3 G3 D4 | . E3 A3 C4 E4 C4 . ."""
    song.play(s.pluck, melody, volume=0.6, pan=0.2)
    song.play(partial(s.pluck, ring=0.8, brightness=1500), ripple, volume=0.26, pan=-0.5)
    song.play(s.flute, "E5 - G5 E5 D5 - E5 .", at=16, step=2, volume=0.08, pan=-0.2)
    song.echo(beats=0.75)

    bass = "A2 - - A2 | A2 - - G2 | C3 - - C3 | G2 - - G2 | A2 - - A2 | C3 - - C3 | G2 - - G2 | A2 - - E2"
    song.play(partial(s.pluck, ring=0.6, brightness=500), bass, step=1, volume=0.42)
    song.beat(s.tom(73), "x... ..o. x... .... | x... ..o. x... o.o.", times=4, volume=0.42)
    song.beat(s.tom(131, 0.3), "o.oo x.xx", at=30, volume=0.25, pan=0.3)
    song.beat(s.wood_block(880), ".... x... .... x..o", times=8, volume=0.13, pan=0.45)
    song.beat(s.hat(), "o.x. o.xo", times=16, volume=0.05, pan=-0.35)
    return song.channels()


if __name__ == "__main__":
    assets = HERE / "assets"
    # The levels leave room for the effects to sound together over the music.
    s.save(assets / "pew.wav", pew(), level=0.45)
    s.save(assets / "hit.wav", hit(), level=0.65)
    s.save(assets / "win.ogg", win())
    s.save(assets / "lose.ogg", lose())
    s.save(assets / "theme.ogg", *theme(), level=0.5)

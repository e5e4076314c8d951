#!/usr/bin/env python3
"""Synthesizes Fox Trot's sounds into assets/. Needs sox."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "scripts"))

import synth as s  # noqa: E402


def chip(pitch, seconds):
    """A square wave with its edge taken off."""
    return s.envelope(s.decay(s.low_pass(s.tone(pitch, seconds, s.square), 3200), seconds * 5), release=0.02)


def bass(pitch, seconds):
    return s.envelope(s.tone(pitch, seconds * 0.85, s.triangle), release=0.02)


def tune(notes, step, last=0.3):
    *run, end = notes.split()
    return s.mix(*(s.delay(chip(note, step), step * index) for index, note in enumerate(run)),
                 s.delay(s.decay(chip(end, last), last * 1.6), step * len(run)))


def swoop(start, end, seconds, shape=s.triangle):
    return s.envelope(s.decay(s.tone(s.glide(start, end, seconds), seconds, shape), seconds * 2.5))


def thud(cutoff, seconds):
    return s.envelope(s.decay(s.low_pass(s.noise(seconds), s.glide(cutoff, cutoff / 4, seconds)), seconds * 1.3))


def theme():
    """Sixteen bars in G major."""
    song = s.Song(tempo=138, beats=64)
    melody = """
        G4 .  B4 D5 -  B4 D5 E5 | D5 -  B4 G4 A4 -  .  .  | E4 .  G4 C5 -  G4 C5 E5 | D5 -  C5 B4 A4 -  .  .  |
        G4 .  B4 D5 -  B4 D5 G5 | F#5 - E5 D5 E5 -  B4 -  | C5 E5 .  C5 A4 D5 .  F#4 | G4 -  -  -  .  .  B4 D5 |
        E5 -  -  G5 E5 -  C5 -  | D5 -  -  G5 D5 -  B4 -  | C5 .  C5 B4 A4 .  A4 C5 | B4 -  D5 -  G5 -  .  .  |
        E5 -  -  G5 A5 -  G5 E5 | D5 -  B4 D5 G5 -  E5 -  | C5 B4 A4 C5 E5 -  D5 C5 | A4 -  D5 -  F#4 - A4 ."""
    song.play(chip, melody, volume=0.3, pan=0.15)
    song.echo(beats=0.75, level=0.2)
    chords = {"G": "G2 D3 B3+D4", "C": "C3 G2 C4+E4", "D": "D3 A2 A3+F#4", "e": "E3 B2 B3+E4", "a": "A2 E3 C4+E4"}
    for bar, name in enumerate("G G C D G e a G C G a G C G a D".split()):
        root, fifth, chord = chords[name].split()
        song.play(bass, f"{root} - . {root} {fifth} - {root} .", at=bar * 4, volume=0.42)
        song.play(chip, f". {chord} " * 4, at=bar * 4, volume=0.06, pan=-0.45)
    song.beat(s.kick(), "x... .... x.o. ....", times=16, volume=0.35)
    song.beat(s.snare(), ".... x... .... x...", times=16, volume=0.14)
    song.beat(s.hat(), "o.x.", times=64, volume=0.05, pan=0.35)
    return song.channels()


if __name__ == "__main__":
    assets = HERE / "assets"
    # The levels leave room for the effects to sound together over the music.
    s.save(assets / "jump.wav", s.low_pass(swoop(280, 720, 0.14, s.square), 2600), level=0.22)
    s.save(assets / "land.wav", thud(900, 0.08), level=0.25)
    s.save(assets / "coin.wav", tune("D6 G6", 0.055, last=0.2), level=0.2)
    s.save(assets / "stomp.wav", s.mix(swoop(520, 110, 0.14), thud(3000, 0.1)), level=0.45)
    s.save(assets / "bounce.wav", swoop(140, 900, 0.3), level=0.4)
    s.save(assets / "hurt.wav", s.mix(s.gain(swoop(700, 90, 0.45, s.square), 0.5), thud(4000, 0.3)), level=0.4)
    s.save(assets / "flag.wav", tune("G5 B5 D6 G6", 0.07), level=0.28)
    s.save(assets / "win.ogg", tune("G4 B4 D5 G5 E5 G5 A5 F#5 A5 G5", 0.12, last=0.9), level=0.45)
    s.save(assets / "theme.ogg", *theme(), level=0.42)

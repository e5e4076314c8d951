"""Four pieces, each an intro and then a loop. Needs sox."""

from functools import cache

import synth as s
from canvas import ASSETS

RING = 2.5  # seconds for which an intro sounds on into its loop

harp = cache(lambda pitch, _seconds: s.pluck(pitch, 0.3, ring=0.9, brightness=2200))
flute = cache(s.flute)
bell = cache(lambda pitch, _seconds: s.bell(pitch, 0.4, ring=1.8))


@cache
def strings(pitch, seconds):
    waves = (s.tone(s.hertz(pitch) * detune, seconds + 0.4, s.saw) for detune in (0.996, 1.004))
    return s.envelope(s.low_pass(s.mix(*waves), 900), attack=min(0.5, seconds / 3), release=0.5)


@cache
def fiddle(pitch, seconds):
    return s.envelope(s.low_pass(s.tone(s.vibrato(pitch, 6), seconds + 0.04, s.saw), 2400), attack=0.02, release=0.07)


@cache
def bass(pitch, seconds):
    body = s.mix(s.low_pass(s.tone(pitch, seconds, s.saw), s.glide(1100, 250, 0.15)), s.tone(pitch, seconds))
    return s.envelope(body, release=0.04)


CHORDS = {
    "D": "D2 D3 A3 D4 F#4",
    "G": "G2 D3 G3 B3 D4",
    "A": "A2 E3 A3 C#4 E4",
    "b": "B2 F#3 B3 D4 F#4",
    "e": "E2 E3 G3 B3 E4",
    "d": "D2 D3 A3 D4 F4",
    "B": "Bb1 F3 Bb3 D4 F4",
    "F": "F2 F3 A3 C4 F4",
    "C": "C2 E3 G3 C4 E4",
    "g": "G2 D3 G3 Bb3 D4",
    "E": "Eb2 Eb3 Bb3 Eb4 G4",
}


def accompany(song, chords, bar, *parts):
    """A part is an instrument, a pattern whose digits are notes of the chord, and its step, volume and pan."""
    for number, name in enumerate(chords.split()):
        for instrument, pattern, step, volume, pan in parts:
            notes = "".join(CHORDS[name].split()[int(mark)] if mark.isdigit() else mark for mark in pattern)
            song.play(instrument, notes, at=number * bar, step=step, volume=volume, pan=pan)


def village():
    intro, loop = s.Song(108, 12), s.Song(108, 48)
    broken = harp, "1 2 3 4 3 2", 0.5, 0.2, -0.35
    accompany(intro, "D A", 3, broken)
    intro.play(bell, "A5 . F#5 E5 . C#5", step=1, volume=0.1, pan=0.3)
    loop.play(
        flute,
        """
        D5 - - E5 F#5 - | A5 - - - F#5 - | G5 - - F#5 E5 D5 | E5 - - - . . |
        D5 - - E5 F#5 - | B5 - - - A5 G5 | F#5 - D5 - E5 - | D5 - - - . . |
        B4 - - D5 G5 - | F#5 - - - D5 - | E5 - - F#5 G5 B5 | A5 - - - . . |
        B5 - - A5 F#5 - | G5 - - - E5 D5 | C#5 - E5 - A4 - | D5 - - - . .""",
        volume=0.2,
        pan=0.15,
    )
    accompany(
        loop, "D D G A b G A D G D e A b e A D", 3, broken, (harp, "0", 3, 0.3, 0), (strings, "2+4", 3, 0.035, 0.4)
    )
    loop.echo(0.75, 0.22)
    return intro, 6, loop


def forest():
    intro, loop = s.Song(76, 8), s.Song(76, 32)
    intro.play(strings, "D2+A2", step=4, volume=0.14)
    intro.play(bell, "D5 . A4 .", step=1, volume=0.14)
    loop.play(
        bell,
        """
        D5 . . E5 F5 . A5 . | F5 . . . D5 . . . | G5 . . F5 E5 . D5 . | E5 . . . . . . . |
        D5 . . E5 F5 . A5 . | Bb5 . . . A5 . F5 . | G5 . D5 . Bb4 . D5 . | C#5 . . . A4 . . .""",
        volume=0.15,
        pan=0.25,
    )
    accompany(loop, "d B g A d B g A", 4, (strings, "0+2", 4, 0.1, 0), (harp, "1 . 2 3 . 4 3 .", 0.5, 0.13, -0.4))
    loop.echo(0.75, 0.35)
    return intro, 4, loop


def battle(tempo, chords, melody, bass_line):
    intro, loop = s.Song(tempo, 16), s.Song(tempo, 4 * len(chords.split()))
    intro.beat(s.tom(70), "x... .... x... .... x... x... x.x. xxxx", volume=0.45)
    intro.play(strings, "D2+D3+A3", step=7.5, volume=0.1)
    loop.play(fiddle, melody, volume=0.2, pan=0.15)
    accompany(loop, chords, 4, (harp, "2 3 4 3 2 3 4 3", 0.5, 0.13, -0.5))
    loop.echo(0.75, 0.2)
    accompany(loop, chords, 4, (bass, bass_line, 0.5, 0.17, 0), (strings, "2+3", 4, 0.05, 0.4))
    bars = len(chords.split())
    loop.beat(s.tom(62, 0.4), "x..x ..x. x... ..o.", times=bars, volume=0.36)
    loop.beat(s.snare(), ".... x... .... x... .... x... .... x.oo", times=bars // 2, volume=0.15)
    loop.beat(s.hat(), "x.oo", times=4 * bars, volume=0.04, pan=0.3)
    return intro, 8, loop


def siege():
    melody = """
        D5 - - E5 F5 - A5 - | F5 - - - D5 - F5 - | A5 - - G5 F5 - C5 - | E5 - - - G5 - E5 - |
        D5 - - E5 F5 - A5 - | Bb5 - - - A5 - F5 - | G5 - D5 - G5 - Bb5 - | A5 - - - - - . . |
        F5 G5 F5 D5 Bb4 - D5 - | E5 F5 E5 C5 G4 - C5 - | A5 - G5 F5 E5 F5 D5 - | A4 - D5 - F5 - A5 - |
        Bb5 - - A5 G5 - D5 - | F5 - - G5 F5 - D5 - | E5 - C#5 - E5 - G5 - | A5 - - - A4 - C#5 -"""
    return battle(140, "d B F C d B g A B C d d g B A A", melody, "0 0 1 0 0 1 0 1")


def queen():
    melody = """
        D5 . D5 Eb5 D5 - A4 - | D5 F5 A5 - G#5 - A5 - | G5 . G5 Bb5 G5 - Eb5 - | D5 - - - . . A4 C5 |
        D5 . D5 Eb5 D5 - A4 - | D5 F5 A5 - D6 - C6 - | Bb5 - G5 - Eb5 - G5 - | A5 - - - C#5 - E5 - |
        G5 - - A5 Bb5 - D6 - | A5 - - - F5 - D5 - | Eb5 F5 G5 Bb5 G5 F5 Eb5 G5 | F5 - D5 - A4 - . . |
        D5 Eb5 F5 - Bb5 - F5 - | G5 - Bb5 - D6 - Bb5 - | A5 G5 F5 E5 F5 E5 D5 C#5 | E5 - A4 - C#5 - E5 -"""
    return battle(160, "d d E d d d E A g d E d B g A A", melody, "0 1 0 0 1 0 0 1")


def main():
    for piece, level in (village, 0.36), (forest, 0.32), (siege, 0.38), (queen, 0.4):
        intro, beats, loop = piece()
        start, ring = beats * intro.beat_seconds, s.frames(RING)
        # The loop's start comes again at the end, so that the part which repeats has nothing of the intro in it.
        channels = [
            s.mix(
                first[: s.frames(start) + ring], s.delay(s.envelope(second + second[:ring] + [0], 0.01, 0)[:-1], start)
            )
            for first, second in zip(intro.channels(), loop.channels())
        ]
        s.save(ASSETS / "music" / f"{piece.__name__}.ogg", *channels, level=level, loop_start=s.frames(start) + ring)

#!/usr/bin/env python3
"""Synthesizes the Sandbox's sounds into assets/."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent.parent / "scripts"))

import synth as s  # noqa: E402


def knock():
    """Two wooden blocks. The game lowers its pitch for heavier things."""
    return s.mix(s.wood_block(520), s.gain(s.decay(s.tone(s.glide(220, 120, 0.06), 0.12), 0.12), 0.7))


def pop():
    return s.decay(s.tone(s.glide(320, 900, 0.06), 0.12, s.triangle), 0.14)


def snap():
    crack = s.decay(s.high_pass(s.noise(0.2), 1400), 0.12)
    return s.mix(crack, s.gain(s.decay(s.tone(s.glide(300, 70, 0.15), 0.25), 0.3), 0.8))


def twang():
    return s.decay(s.tone(s.vibrato(s.glide(110, 190, 0.1), 24, 0.06), 0.35, s.triangle), 0.45)


def chime():
    return s.mix(s.bell("E5", 0.05, 0.4), s.delay(s.bell("B5", 0.05, 0.5), 0.07))


if __name__ == "__main__":
    for sound, level in ((knock, 0.5), (pop, 0.35), (snap, 0.55), (twang, 0.5), (chime, 0.45)):
        s.save(HERE / "assets" / f"{sound.__name__}.wav", sound(), level=level)

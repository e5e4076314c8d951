#!/usr/bin/env python3
"""Synthesizes the sound of the project that `puck new` writes."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "scripts"))

import synth as s  # noqa: E402

first = s.decay(s.tone("A5", 0.06, s.triangle), 0.2)
second = s.decay(s.tone("E6", 0.16, s.triangle), 0.2)
s.save(HERE / "template/assets/pickup.wav", s.mix(first, s.delay(second, 0.05)), level=0.5)

"""The sound effects. Their levels leave room for a dozen at once over the music. Needs sox."""

import synth as s
from canvas import ASSETS


def whoosh(start, end, seconds, attack=0.03):
    return s.envelope(
        s.decay(s.low_pass(s.high_pass(s.noise(seconds), 200), s.glide(start, end, seconds)), seconds * 2, attack),
        release=0.04,
    )


def drop(start, end, seconds, shape=s.sine):
    return s.decay(s.tone(s.glide(start, end, seconds), seconds, shape), seconds * 1.6)


def chime(notes, step, ring=0.5):
    return s.mix(*(s.delay(s.bell(note, 0.1, ring), step * index) for index, note in enumerate(notes.split())))


def main():
    boom = s.mix(drop(130, 35, 0.8), s.gain(whoosh(2500, 120, 0.9, 0.002), 2))
    screech = s.envelope(s.low_pass(s.tone(s.vibrato(s.glide(900, 240, 1.1), 28, 0.12), 1.1, s.saw), 2500), 0.08, 0.5)
    effects = {
        "swing": (whoosh(3200, 500, 0.2, 0.05), 0.26),
        "hit": (s.mix(drop(260, 70, 0.09), whoosh(4000, 800, 0.06, 0.001)), 0.27),
        "pop": (drop(620, 170, 0.09, s.triangle), 0.13),
        "spark": (drop(1500, 700, 0.09, s.triangle), 0.08),
        "spore": (drop(180, 420, 0.14), 0.14),
        "dash": (whoosh(700, 5000, 0.18), 0.21),
        "ember": (s.bell("E6", 0.03, 0.13), 0.08),
        "hurt": (
            s.mix(s.gain(s.low_pass(drop(420, 80, 0.3, s.square), 1800), 0.6), whoosh(3000, 300, 0.2, 0.001)),
            0.48,
        ),
        "heal": (chime("A4 D5 F#5 A5", 0.06), 0.29),
        "flare": (s.mix(drop(220, 60, 0.4), s.gain(whoosh(5000, 400, 0.5), 1.5)), 0.32),
        "boom": (boom, 0.61),
        "level": (chime("D5 F#5 A5 D6 F#6", 0.07, 0.9), 0.42),
        "found": (chime("G4 B4 D5 G5 A5 B5", 0.09, 0.9), 0.42),
        "beacon": (s.mix(s.gain(boom, 1.5), s.delay(chime("D4 A4 D5 F#5 A5 D6", 0.16, 2), 0.3)), 0.72),
        "screech": (s.mix(screech, whoosh(4000, 900, 1.1, 0.2)), 0.42),
        "letter": (drop(520, 470, 0.04, s.triangle), 0.1),
        "focus": (s.wood_block(1100), 0.11),
        "click": (chime("A5 E6", 0.04, 0.12), 0.19),
    }
    for name, (sound, level) in effects.items():
        s.save(ASSETS / "sounds" / f"{name}.{'ogg' if len(sound) > s.frames(0.35) else 'wav'}", sound, level=level)

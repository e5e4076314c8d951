"""A small synthesizer for the games' sounds. It needs only Python, and sox to write Ogg.

A sound is a list of mono samples at RATE, nominally from -1 to 1. Times are in seconds, and a pitch is in hertz or is
a note's name. Every function returns a new sound, and the same call always gives the same samples.

    blip = decay(tone(glide("C6", "C5", 0.1), 0.2, triangle), 0.2)
    save("blip.wav", blip)

    song = Song(tempo=120, beats=8)
    song.play(pluck, "A3 C4 E4 - . G4 A4 -", pan=-0.3)
    song.beat(kick(), "x...x...", step=0.25, times=4)
    save("song.ogg", *song.channels())
"""

import math
import random
import re
import struct
import subprocess
import tempfile
import wave
from pathlib import Path

RATE = 44100


def frames(seconds):
    return round(seconds * RATE)


# Pitches


def hertz(pitch):
    """Converts a name such as "A4", "F#3" or "Bb5". A number is returned as it is."""
    if not isinstance(pitch, str):
        return pitch
    match = re.fullmatch(r"([A-G])([#b]?)(\d)", pitch)
    if not match:
        raise ValueError(f"{pitch!r} is not a note such as A4, F#3 or Bb5")
    letter, accidental, octave = match.groups()
    semitone = "C.D.EF.G.A.B".index(letter) + {"#": 1, "b": -1, "": 0}[accidental] + 12 * int(octave)
    return 440 * 2 ** ((semitone - 57) / 12)


def glide(start, end, seconds):
    """A pitch that slides evenly to `end` and stays there. Tones and filters take it wherever they take a pitch."""
    first, last = hertz(start), hertz(end)
    return lambda time: first * (last / first) ** min(time / seconds, 1)


def vibrato(pitch, speed=5, depth=0.006):
    """A pitch that wavers `speed` times a second."""
    center = _over_time(pitch)
    return lambda time: center(time) * (1 + depth * math.sin(math.tau * speed * time))


def _over_time(pitch):
    if callable(pitch):
        return pitch
    steady = hertz(pitch)
    return lambda time: steady


# Waves take the phase, from 0 to 1, and its step from one sample to the next.


def sine(phase, _step):
    return math.sin(math.tau * phase)


def triangle(phase, _step):
    return 4 * abs((phase - 0.25) % 1 - 0.5) - 1


def saw(phase, step):
    # Rounding off the jump (polyBLEP) removes most of the aliasing.
    if phase < step:
        return 2 * phase - 1 + (1 - phase / step) ** 2
    if phase > 1 - step:
        return 2 * phase - 1 - (1 - (1 - phase) / step) ** 2
    return 2 * phase - 1


def square(phase, step):
    return saw((phase + 0.5) % 1, step) - saw(phase, step)


# Sources


def tone(pitch, seconds, shape=sine):
    pitch_at = _over_time(pitch)
    samples = []
    phase = 0
    for index in range(frames(seconds)):
        step = pitch_at(index / RATE) / RATE
        samples.append(shape(phase, step))
        phase = (phase + step) % 1
    return samples


def noise(seconds, seed=0):
    source = random.Random(seed)
    return [2 * source.random() - 1 for _ in range(frames(seconds))]


# Envelopes


def envelope(sound, attack=0.002, release=0.01):
    """Fades both ends, so that neither clicks."""
    rise, fall, last = max(frames(attack), 1), max(frames(release), 1), len(sound) - 1
    return [sample * min(index / rise, (last - index) / fall, 1) for index, sample in enumerate(sound)]


def decay(sound, seconds, attack=0.002):
    """Dies away as a struck thing does, by 60 dB in `seconds`."""
    ratio = 0.001 ** (1 / frames(seconds))
    return envelope([sample * ratio**index for index, sample in enumerate(sound)], attack)


# Filters and mixing


def low_pass(sound, cutoff):
    """Falls by 12 dB an octave above the cutoff, which may glide."""
    cutoff_at = _over_time(cutoff)
    samples = []
    first = second = 0
    for index, sample in enumerate(sound):
        share = 1 - math.exp(-math.tau * cutoff_at(index / RATE) / RATE)
        first += share * (sample - first)
        second += share * (first - second)
        samples.append(second)
    return samples


def high_pass(sound, cutoff):
    return mix(sound, gain(low_pass(sound, cutoff), -1))


def gain(sound, factor):
    return [sample * factor for sample in sound]


def delay(sound, seconds):
    return [0] * frames(seconds) + sound


def mix(*sounds):
    samples = [0] * max(map(len, sounds))
    for sound in sounds:
        for index, sample in enumerate(sound):
            samples[index] += sample
    return samples


def echo(sound, seconds, feedback=0.3, repeats=3):
    return mix(*(delay(gain(sound, feedback**count), seconds * count) for count in range(repeats + 1)))


def peak(sound):
    return max(map(abs, sound))


def normalize(sound, level=1):
    return gain(sound, level / peak(sound))


# Instruments take a pitch and the time for which the note is held.


def pluck(pitch, seconds, ring=1.2, brightness=3000):
    """A plucked string (Karplus-Strong), which sounds for `ring` after the note."""
    period = RATE / hertz(pitch)
    # The averaging below delays by half a sample. An all-pass filter adds the fraction that keeps high notes in tune.
    length = int(period - 0.6)
    fraction = period - 0.5 - length
    tuning = (1 - fraction) / (1 + fraction)
    loss = 0.001 ** (period / frames(seconds + ring))

    # The string starts bent at a fifth of its length, with a little noise for the pick.
    bend = [min(5 * index / length, 1.25 * (1 - index / length)) for index in range(length)]
    string = mix(bend, low_pass(noise(length / RATE, seed=length), brightness))
    offset = sum(string) / length
    string = [sample - offset for sample in string]

    samples = []
    earlier = averaged = tuned = 0
    for index in range(frames(seconds + ring)):
        sample = string[index % length]
        samples.append(sample)
        average = loss * (sample + earlier) / 2
        tuned = tuning * (average - tuned) + averaged
        string[index % length] = tuned
        earlier, averaged = sample, average
    return normalize(envelope(samples, attack=0.001, release=0.05))


def flute(pitch, seconds):
    length = seconds + 0.1
    body = tone(vibrato(pitch), length)
    overtone = tone(vibrato(2 * hertz(pitch)), length)
    breath = low_pass(high_pass(noise(length), 1000), 2500)
    return envelope(mix(body, gain(overtone, 0.15), gain(breath, 0.12)), attack=0.09, release=0.2)


def bell(pitch, seconds, ring=1):
    length = seconds + ring
    partials = [(1, 1), (2.01, 0.35), (2.76, 0.25), (5.4, 0.1)]
    waves = (gain(decay(tone(hertz(pitch) * ratio, length), length / ratio), level) for ratio, level in partials)
    return normalize(mix(*waves))


# Drums


def kick():
    return decay(tone(glide(150, 48, 0.07), 0.35), 0.4)


def tom(pitch=90, seconds=0.6):
    """Low, it is a taiko."""
    skin = decay(tone(glide(1.6 * hertz(pitch), pitch, 0.05), seconds), seconds)
    stick = decay(low_pass(noise(0.12), 900), 0.12)
    return normalize(mix(skin, gain(stick, 1.5)))


def snare():
    return normalize(mix(decay(high_pass(noise(0.22), 1200), 0.22), gain(decay(tone(190, 0.12), 0.12), 0.6)))


def hat(seconds=0.07):
    return normalize(decay(high_pass(noise(seconds), 8000), seconds, attack=0.004))


def wood_block(pitch=900):
    return normalize(mix(decay(tone(pitch, 0.09), 0.09), gain(decay(tone(2.6 * hertz(pitch), 0.04), 0.04), 0.4)))


class Song:
    """A stereo loop. Whatever rings on past its end comes round to its start, so it has no seam.

    `at` and `step` are in beats, and `pan` runs from -1 (left) to 1 (right).
    """

    def __init__(self, tempo, beats):
        self.beat_seconds = 60 / tempo
        self._left = [0] * frames(beats * self.beat_seconds)
        self._right = list(self._left)

    def channels(self):
        return self._left, self._right

    def add(self, sound, at=0, volume=1, pan=0):
        angle = (pan + 1) * math.pi / 4
        start = frames(at * self.beat_seconds)
        for channel, level in (self._left, volume * math.cos(angle)), (self._right, volume * math.sin(angle)):
            for index, sample in enumerate(sound, start):
                channel[index % len(channel)] += sample * level

    def play(self, instrument, notes, at=0, step=0.5, volume=1, pan=0):
        """Plays a word of `notes` each step: a name, "C4+E4" for a chord, "-" to hold or "." to rest. "|" is ignored."""
        words = notes.replace("|", " ").split()
        for index, word in enumerate(words):
            if word in ("-", "."):
                continue
            held = 1
            while words[index + held : index + held + 1] == ["-"]:
                held += 1
            for note in word.split("+"):
                self.add(instrument(note, held * step * self.beat_seconds), at + index * step, volume, pan)

    def beat(self, drum, pattern, at=0, step=0.25, times=1, volume=1, pan=0):
        """Plays a character of `pattern` each step: "x" is a hit, "o" a soft one and "." a rest."""
        for index, mark in enumerate(re.sub(r"[ |]", "", pattern) * times):
            if mark != ".":
                self.add(drum, at + index * step, volume * {"x": 1, "o": 0.45}[mark], pan)

    def echo(self, beats, level=0.25):
        """Echoes all that has been added so far, on the opposite side."""
        left, right = list(self._left), list(self._right)
        self.add(right, beats, level, pan=-1)
        self.add(left, beats, level, pan=1)


def save(path, *channels, level=0.7, loop_start=None):
    """Writes one or two channels as 16-bit WAV or as Ogg Vorbis, by the path's suffix, with their peak at `level`.

    An Ogg file can say from which sample it loops.
    """
    path = Path(path)
    if path.suffix == ".ogg":
        with tempfile.TemporaryDirectory() as folder:
            plain = Path(folder) / "sound.wav"
            save(plain, *channels, level=level)
            comment = "" if loop_start is None else f"LOOPSTART={loop_start}"
            # -R makes the same file each time.
            subprocess.run(["sox", "-R", plain, "--compression", "4", "--comment", comment, path], check=True)
        return

    scale = 32767 * level / max(map(peak, channels))
    samples = [round(sample * scale) for frame in zip(*channels) for sample in frame]
    with wave.open(str(path), "wb") as file:
        file.setnchannels(len(channels))
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))

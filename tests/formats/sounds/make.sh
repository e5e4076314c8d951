#!/bin/sh
# Remakes the sounds in this folder. Each is test_tones() of tests/support/sounds.hpp: 6,000 frames at 24 kHz.
set -eu
cd "$(dirname "$0")"

tones='0.5*sin(2*PI*400*t)|0.25*sin(2*PI*604*t)'
encode() {
    ffmpeg -v error -y -f lavfi -i "aevalsrc=$tones:s=24000,atrim=end_sample=6000" -bitexact "$@"
}

encode -sample_fmt s16 tones.flac
encode -c:a pcm_s8 tones.aiff
encode -c:a libvorbis -q:a 5 tones.ogg
encode -c:a libopus -b:a 64k tones.opus
encode -c:a libmp3lame -b:a 64k tones.mp3
encode -c:a adpcm_ima_qt tones_ima4.caf
encode -c:a pcm_mulaw tones_ulaw.caf
encode -c:a aac -b:a 96k -aac_coder fast -aac_pns 0 tones.m4a
encode -c:a alac -sample_fmt s16p tones_alac.m4a
# No header gives its length, and its first frames are its largest, so a guess from them falls short.
encode -af apad=whole_len=24000 -c:a libmp3lame -q:a 2 -write_xing 0 no_header.mp3

#!/bin/sh
# Remakes the sounds in this folder. All but the loops are test_tones() of tests/support/sounds.hpp: 6,000 frames at 24 kHz.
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

# A second of 400 Hz that ends in the middle of a wave, with a loop of whole waves from 0.125 s to 0.875 s.
loop() {
    ffmpeg -v error -y -f lavfi -i "aevalsrc=0.4*cos(2*PI*400*t):s=24000,atrim=end_sample=23970" -bitexact "$@"
}

loop -metadata LOOPSTART=3000 -metadata LOOPLENGTH=18000 -c:a libvorbis -q:a 5 looped.ogg
loop -metadata LOOPSTART=6000 -metadata LOOPEND=42000 -c:a libopus -b:a 32k looped.opus
loop -metadata LOOPSTART=3000 -metadata LOOPEND=21000 -sample_fmt s16 -metadata_header_padding 0 looped.flac

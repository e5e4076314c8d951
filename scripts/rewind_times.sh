#!/usr/bin/env bash
# Prints how long the inspector takes to go one tick back from the end of five minutes of each game's bot, which is to
# run all of them again: xvfb-run -a scripts/rewind_times.sh build/release/bin/{tanks,lantern}
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export PUCK_SOUND_DRIVER=null XDG_DATA_HOME=$scratch

wait_for() {
    until grep -qs "$1" "$scratch/place"; do sleep 0.01; done
}

for game in "$@"; do
    "$game" --autoplay --headless --ticks 18000 --record "$scratch/run"
    echo '{"x": 0, "y": 0, "width": 800, "height": 600, "picked": 0, "inspected": true, "paused_at": 18000}' >"$scratch/place"
    "$game" --resume "$scratch/run" --place "$scratch/place" &
    wait_for was_live
    xdotool sleep 0.5 mousemove 83 579 sleep 0.3
    start=$(date +%s%3N)
    xdotool click 1
    wait_for '"paused_at": 17999'
    echo "${game##*/}: $(($(date +%s%3N) - start)) ms"
    kill $!
    wait
done

#!/usr/bin/env bash
# Plays Tanks in a window, clicks through the inspector, and leaves inspector.png and inspector_tabs.png in a folder:
# inspector_pictures.sh BIN_FOLDER FOLDER. It needs a display of its own.
set -euo pipefail

bin=$1
out=$2
export PUCK_SOUND_DRIVER=null XDG_DATA_HOME=$out

"$bin/tanks" --autoplay --headless --ticks 2400 --record "$out/tanks.replay"
echo '{"x": 0, "y": 0, "width": 1280, "height": 720, "picked": 0, "inspected": true, "paused_at": 900}' >"$out/place"
"$bin/tanks" --resume "$out/tanks.replay" --place "$out/place" &
trap 'kill $!; wait' EXIT
window=$(xdotool search --sync --onlyvisible --name Tanks)
xdotool windowfocus "$window" sleep 2

click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.2 click 1 sleep 0.4; }
shot() {
    xdotool mousemove --window "$window" 5 5 sleep 0.4
    import -window "$window" "$out/$1.png"
}

click 490 699  # Colliders
click 1000 43  # the search
xdotool type Tank
click 1000 73
shot inspector

click 35 699  # Play, for some contacts and times
sleep 8
click 35 699
click 953 18
shot contacts
click 1022 18
shot drawing
click 1078 18
shot time
convert "$out"/{contacts,drawing,time}.png -crop 420x560+860+0 +repage +append "$out/inspector_tabs.png"

#!/usr/bin/env bash
# Takes the manual's screenshots again, into docs/images: pictures.sh BIN_FOLDER [NAME...]. `./dev docs --pictures`
# builds the programs and runs it. The diagrams are SVG files that are edited as text, but for modules.py's.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
bin=$1
shift
wanted=" $* "
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

is_wanted() { [[ $wanted == "  " || $wanted == *" $1 "* ]]; }
keep() { pngquant --force --strip --speed 1 --output "$root/docs/images/$2.png" "$1"; }

# shot NAME TICKS PROGRAM [FLAG...]. Several ticks, joined by commas, give frames side by side.
shot() {
    local name=$1 ticks=$2 program=$3 tick frames=()
    shift 3
    is_wanted "$name" || return 0
    for tick in ${ticks//,/ }; do
        frames+=("$scratch/$tick.png")
        "$bin/$program" "$@" --headless --ticks "$tick" --screenshot "${frames[-1]}"
    done
    convert "${frames[@]}" +append "$scratch/all.png"
    keep "$scratch/all.png" "$name"
}

shot tutorial_scene 1 doc_programs tutorial_scene
shot tutorial_monsters 205 doc_programs tutorial_monsters
shot tutorial_stars 205 doc_programs tutorial_stars --autoplay --show-colliders
shot tutorial_hits 143 doc_programs tutorial_hits --autoplay
shot tutorial_result 307 doc_programs tutorial_result

shot eases 75 eases
shot text 100 text
shot shapes 100 shapes
shot compositing 100 compositing
shot shaders 100 shaders
shot lights 100 lights
shot crowd 420 crowd
shot ldtk 30 ldtk_caves
shot particles 127 particles
shot xcode_scene 20 xcode_scene

shot lantern 7121 lantern --autoplay
shot lantern_village 670 lantern --autoplay
shot ninja 90 ninja
shot tanks 600 tanks --autoplay
shot platformer 600 platformer --autoplay
shot skyraid 1500,4200,5400 skyraid --autoplay
shot sandbox 300 sandbox --autoplay
shot breakout 870 breakout --autoplay
shot colliders 900 sandbox --autoplay --show-colliders

if is_wanted inspector; then
    xvfb-run --auto-servernum "$root/scripts/docs/inspector_pictures.sh" "$bin" "$scratch"
    keep "$scratch/inspector.png" inspector
    keep "$scratch/inspector_tabs.png" inspector_tabs
fi

cp "$root/tests/golden/ui_gallery.png" "$root/docs/images/menus.png"

#!/usr/bin/env bash
# Tries Puck's Debian package and a game's archive on systems that have nothing else: check_clean_root.sh BUILD FOLDER.
# BUILD is a build folder of Puck. FOLDER gets the roots, which take 2 GB, and the screenshots. Run it as root; it needs
# debootstrap, xvfb and xdotool, and downloads from the mirror that apt is set up with.
set -euo pipefail

if (($# != 2)); then
    echo "usage: $0 BUILD FOLDER" >&2
    exit 2
fi
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath "$1")
mkdir -p "$2"
work=$(realpath "$2")

# inside ROOT COMMAND...: /proc is mounted for this command alone, so nothing is left to unmount.
inside() {
    local root=$1
    shift
    unshare --mount --pid --fork --kill-child --root="$work/$root" --mount-proc \
        env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive "$@"
}

# as_user ROOT COMMAND...: as someone who may write only to /tmp, and from there.
as_user() {
    local root=$1
    shift
    inside "$root" setpriv --reuid=nobody --regid=nogroup --clear-groups env --chdir=/tmp HOME=/tmp "$@"
}

install_in() {
    local root=$1
    shift
    inside "$root" apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends "$@" >>"$work/apt.log"
}

# Makes a root anew. The base that it is copied from is kept for the next run.
new_root() {
    if [[ ! -d $work/base ]]; then
        local suite mirror
        suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $suite" | sed -n 1p)
        debootstrap --variant=minbase "$suite" "$work/base.partial" "${mirror:?run apt-get update first}" >"$work/apt.log"
        echo force-unsafe-io >"$work/base.partial/etc/dpkg/dpkg.cfg.d/no-sync"
        mv "$work/base.partial" "$work/base"
    fi
    rm -rf --one-file-system "${work:?}/$1"
    cp -a "$work/base" "$work/$1"
    inside "$1" apt-get update -qq
}

# play_in_a_window PROGRAM: a subshell, at whose end the X server is stopped.
play_in_a_window() (
    local number
    exec 3< <(exec Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset 2>/dev/null)
    trap "kill $!" EXIT
    read -r number <&3
    as_user player DISPLAY=":$number" "$1" --autoplay --ticks 400 --screenshot window.png &
    DISPLAY=":$number" timeout 60 xdotool search --sync --onlyvisible --name Ninja >/dev/null
    wait $!
)

check_archive() {
    echo "A player has Mesa and X11's library, and no fonts or sound libraries."
    new_root player
    install_in player libgl1 libegl1 libgl1-mesa-dri libx11-6
    cmake --build "$build" --target ninja_archive
    mkdir "$work/player/opt/unpacked"
    tar -xf "$build"/ninja-*.tar.gz -C "$work/player/opt/unpacked"
    mv "$work"/player/opt/unpacked/* "$work/player/opt/moved game"

    local program="/opt/moved game/ninja" flags=(--headless --autoplay --ticks 400 --screenshot)
    "$build/bin/ninja" "${flags[@]}" "$work/built.png"
    as_user player "$program" "${flags[@]}" headless.png
    cmp "$work/built.png" "$work/player/tmp/headless.png"

    play_in_a_window "$program"
    cp "$work"/player/tmp/{headless,window}.png "$work"
}

check_package() {
    echo "A developer installs only the package."
    new_root developer
    cmake --build "$build" --target puck_tool
    cpack --config "$build/CPackConfig.cmake" -B "$work/developer/opt"
    install_in developer "/opt/$(basename "$work"/developer/opt/puck_*.deb)"
    as_user developer sh -ec 'puck new "my game"; cd "my game"
        cmake -B build; cmake --build build; ctest --test-dir build --no-tests=error --output-on-failure
        cmake --build build --target my_game_archive'

    echo "Another has only the engine's packages, and configures Puck."
    install_in developer $(awk '$1 == "engine" { $1 = ""; print }' "$checkout/scripts/packages.txt")
    inside developer apt-get purge -y -qq -o Dpkg::Use-Pty=0 --autoremove puck >>"$work/apt.log"
    mkdir "$work/developer/opt/puck"
    tar -c -C "$checkout" --exclude=./build --exclude=./.git --mode=a+rX . | tar -x -C "$work/developer/opt/puck"
    as_user developer cmake -S /opt/puck -B puck-build
}

check_archive
check_package
echo "All passed. The screenshots are $work/headless.png and $work/window.png."

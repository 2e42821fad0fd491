# For the parts that try the game on another system.
# shellcheck shell=bash
# shellcheck source=.ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

export LC_ALL=C.UTF-8
work=$(mktemp -d)
export XDG_DATA_HOME=$work/home SDL_AUDIODRIVER=dummy
unset DISPLAY WAYLAND_DISPLAY
on_exit "rm -rf --one-file-system '$work'"

start_x_server() {
    local number
    read -r number < <(exec Xvfb -displayfd 1 -screen 0 2560x1440x24 -nolisten tcp -noreset 2>"$work/x.log")
    on_exit "kill $!"
    export DISPLAY=:$number
}

# play_on [FLAG...] -- COMMAND...
play_on() {
    build release echelon
    .ci/play_on.py --reference "$root/build/release/echelon" --folder "$(mktemp -d -p "$work")" "$@"
}

check_notices() {
    local name
    test -s "$1/LICENSE"
    for name in CLI11 SDL2 SDL2_mixer TBB fast_float fmt freetype glad glm imgui lato lua nlohmann_json png tomlplusplus \
        enet sodium utf8cpp vollkorn xxhash zstd; do
        grep -rqiE 'copyright|licen[cs]e' "$1/notices/$name"
    done
}

# Makes a Debian with nothing but apt, and sets `in_bare` to the words that run a command in it. It sees $work.
make_bare_debian() {
    local suite=$1 pristine=$cache/roots/$1
    if [[ ! -d $pristine ]]; then
        mkdir -p "$cache/roots"
        rm -rf --one-file-system "$pristine.new"
        debootstrap --variant=minbase "$suite" "$pristine.new" "$(debian_mirror)" >"$work/debootstrap.log"
        mv "$pristine.new" "$pristine"
    fi
    bare=$(mktemp -d -p "$cache")
    on_exit "rm -rf --one-file-system '$bare'"
    cp -a "$pristine/." "$bare"
    cp /etc/resolv.conf "$bare/etc/"
    mkdir -p "$bare$work"
    # The mounts end with the command, because they are in a namespace of its own.
    # shellcheck disable=SC2016
    in_bare=(unshare --mount sh -ec 'bare=$1 work=$2; shift 2; mount -t proc proc "$bare/proc"
        mount --rbind /dev "$bare/dev"; mount --bind "$work" "$bare$work"; exec chroot "$bare" "$@"' - "$bare" "$work"
        env -i HOME=/root PATH=/usr/sbin:/usr/bin SDL_AUDIODRIVER=dummy "XDG_DATA_HOME=$XDG_DATA_HOME")
}

# The .deb brings all that the game needs, and the .tar.gz then runs from anywhere.
check_packages() {
    local suite=$1 packed=$2 unpacked="$work/mes jeux préférés"
    make_bare_debian "$suite"
    "${in_bare[@]}" apt-get update -qq
    "${in_bare[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$packed"/*.deb >"$work/apt.log"
    check_notices "$bare/usr/share/doc/echelon"
    "${in_bare[@]}" echelon --offscreen
    "${in_bare[@]}" dpkg --remove echelon

    mkdir "$unpacked"
    tar --extract --file "$packed"/*.tar.gz --directory "$unpacked" --strip-components 1
    check_notices "$unpacked/share/doc/echelon"
    [[ -n ${DISPLAY:-} ]] || start_x_server
    play_on --window -- "${in_bare[@]}" "DISPLAY=$DISPLAY" "$unpacked/bin/echelon"
}

# It is the last commit that is tried.
check_fresh_clone() {
    local suite=$1 clone="$work/à moi/echelon"
    set_up "${test_packages[@]}" ccache python3 debootstrap git
    make_bare_debian "$suite"
    git clone --quiet "$root" "$clone"
    [[ -z ${ECHELON_TEST_DATA:-} ]] || cp -r "$ECHELON_TEST_DATA" "$work/data"

    start_x_server
    "${in_bare[@]}" "$clone/scripts/play" --version
    play_on --window -- "${in_bare[@]}" "DISPLAY=$DISPLAY" "$clone/scripts/play"
    "${in_bare[@]}" ${ECHELON_TEST_DATA:+"ECHELON_TEST_DATA=$work/data"} "$clone/scripts/test"
    "${in_bare[@]}" "$clone/scripts/package" -B "$work/packed"
    rm -rf "$clone"
    check_packages "$suite" "$work/packed"
}

# Shared by the scripts beside it: installs what is missing, and builds. Source it; do not run it.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names. Tests are part of every build, so Catch2 is here too.
game_packages=(
    g++ cmake ninja-build pkgconf python3-glad catch2
    libsdl2-dev libglm-dev libimgui-dev libstb-dev libfmt-dev libtomlplusplus-dev libcli11-dev nlohmann-json3-dev
    libxxhash-dev libpng-dev libtbb-dev libgl1 libegl1 libgl1-mesa-dri
    libsdl2-mixer-dev libzstd-dev libutfcpp-dev libfast-float-dev libenet-dev libsodium-dev liblua5.4-dev
    libfreetype-dev libfontconfig-dev fonts-lato fonts-vollkorn
    libdecor-0-plugin-1-cairo # The title bar, on a Wayland desktop that draws none.
)
# shellcheck disable=SC2034
test_packages=(xvfb xdotool x11-xkb-utils x11-utils fonts-droid-fallback)
# shellcheck disable=SC2034
bench_packages=(libbenchmark-dev libboost-graph-dev librecast-dev)

# shellcheck disable=SC2034
windows_packages=(g++-mingw-w64-x86-64-posix)

# Everything goes to standard error, because the game's standard output carries the console's answers.
say() { printf 'echelon: %s\n' "$*" >&2; }

install_with_apt() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    say "installing ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "that needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2 </dev/null || say "the package lists could not all be updated; trying anyway"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Package names differ from system to system, so this looks for the programs and headers themselves.
name_what_is_missing() {
    local program entry tools=() libraries=()
    for program in "${CXX:-c++}" cmake ninja; do
        command -v "$program" >/dev/null || tools+=("$program")
    done
    if ((${#tools[@]} > 0)); then
        say "please install these with your package manager: ${tools[*]} (C++20, and CMake 3.25 or later)"
        exit 1
    fi
    # glad 1 has the same name, and no such flag.
    [[ $(glad --help 2>/dev/null) == *--merge* ]] || libraries+=(glad2)
    for entry in SDL2:SDL2/SDL.h glm:glm/glm.hpp imgui:imgui/imgui.h fmt:fmt/format.h tomlplusplus:toml++/toml.h \
        SDL2_mixer:SDL2/SDL_mixer.h zstd:zstd.h FreeType:freetype2/ft2build.h Fontconfig:fontconfig/fontconfig.h \
        utfcpp:utf8cpp/utf8.h fast_float:fast_float/fast_float.h ENet:enet/enet.h libsodium:sodium.h \
        CLI11:CLI/CLI.hpp nlohmann-json:nlohmann/json.hpp xxhash:xxhash.h libpng:png.h oneTBB:tbb/info.h catch2:catch2/catch_all.hpp; do
        printf '#if !__has_include(<%s>)\n#error\n#endif\n' "${entry#*:}" |
            "${CXX:-c++}" -E -x c++ - >/dev/null 2>&1 || libraries+=("${entry%%:*}")
    done
    command -v pkgconf >/dev/null && ! pkgconf --exists lua5.4 && ! pkgconf --exists 'lua >= 5.4' && libraries+=("Lua 5.4")
    if ((${#libraries[@]} > 0)); then
        say "these development packages seem to be missing: ${libraries[*]}"
        say "install them if you can; CMake will try to download those that it does not find"
    fi
}

# Installs the game's packages, and any more that are named.
set_up() {
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        install_with_apt "${game_packages[@]}" "$@"
    else
        name_what_is_missing
    fi
}

# Where apt gets Debian's packages from. Nothing on any other system, or before apt has its lists.
debian_mirror() {
    command -v apt-get >/dev/null || return 0
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

cores() { getconf _NPROCESSORS_ONLN; }

# build PRESET TARGET [CMAKE OPTION...]
build() {
    local preset=$1 target=$2
    shift 2
    if (($# > 0)) || [[ ! -f $root/build/$preset/build.ninja ]]; then
        cmake -S "$root" --preset "$preset" --log-level=NOTICE "$@" >&2 </dev/null
    fi
    cmake --build "$root/build/$preset" --target "$target" --parallel "$(cores)" >&2 </dev/null
}

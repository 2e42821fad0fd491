# shellcheck shell=bash
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/setup.sh"
cd "$root" || exit

# Outside the checkout, so that a fresh clone finds them.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/echelon-ci
export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=3G

if [[ -z ${ECHELON_TEST_DATA:-} && -d $root/../shared/data ]]; then
    export ECHELON_TEST_DATA=$root/../shared/data
fi

# The last that is given runs first.
tidying=
on_exit() { tidying="$1; $tidying"; }
trap 'set +e; eval "$tidying"' EXIT

# build_strictly PRESET TARGET [CMAKE OPTION...]. The folder is a player's too, whose build never fails on a warning.
build_strictly() {
    on_exit "cmake -B 'build/$1' -DECHELON_WERROR=OFF >/dev/null"
    build "$@" -DECHELON_WERROR=ON
}

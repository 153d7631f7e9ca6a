# shellcheck shell=bash
# The set-up that the scripts in tools/ share. It never changes folder, and talks on stderr only.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
build=$root/build

say() { printf '%s\n' "$*" >&2; }

die() {
    say "$*"
    exit 1
}

# packages_for PURPOSE...
packages_for() {
    awk -v purposes=" $* " 'NF && index(purposes, " " $1 " ") { print $2 }' "$root/tools/packages"
}

# install_packages PURPOSE...
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        [[ -f $build/CMakeCache.txt ]] || say "This is not Debian, so install the likes of tools/packages yourself."
        return
    fi
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
    for package in $(packages_for "$@"); do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Floof needs these Debian packages, and will now install them: ${missing[*]}"
    if [[ $(id -u) != 0 ]]; then
        command -v sudo >/dev/null || die "There is no sudo here. As root, run: apt-get install ${missing[*]}"
        say "That takes sudo, which may ask for your password."
        as_root=(sudo)
    fi
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get --quiet -o DPkg::Lock::Timeout=120)
    "${apt[@]}" update >&2 </dev/null || say "Some package lists could not be refreshed; trying with those there are."
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        die "The packages could not be installed; see apt's messages above."
}

# configure [CMAKE_FLAG...]. A build folder that was made for a checkout elsewhere is set up afresh.
configure() {
    local fresh=()
    is_configured || fresh=(--fresh -G Ninja)
    cmake "${fresh[@]}" -S "$root" -B "$build" --log-level=WARNING "$@" >&2 ||
        die "Floof could not be configured; see CMake's messages above."
}

# configure_sanitized address|thread [CMAKE_FLAG...]
configure_sanitized() {
    configure -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
        -DFLOOF_SANITIZE="$1" "${@:2}"
}

# configure_for_windows [CMAKE_FLAG...]. It builds the libraries that the cache lacks, and moves to build/windows.
configure_for_windows() {
    install_packages run windows cross
    FLOOF_WINDOWS_LIBRARIES=$(/usr/bin/python3 -B "$root/tools/windows/build_libraries.py")
    export FLOOF_WINDOWS_LIBRARIES
    build=$root/build/windows
    configure --toolchain "$root/cmake/Mingw.cmake" "$@"
}

is_configured() {
    [[ -f $build/build.ninja || -f $build/Makefile ]] &&
        grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"
}

# As many jobs as there are cores, but no more than the memory holds at a gigabyte each.
job_count() {
    awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 1e6); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' \
        /proc/meminfo
}

# build_target TARGET...
build_target() {
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(job_count)}" --target "$@" >&2 </dev/null ||
        die "Floof could not be built; see the compiler's messages above."
}

# Khronos's validator and three-vrm, for the tests of exported models. They are listed as skipped without them.
get_gltf_validator() {
    command -v npm >/dev/null || (install_packages fallback) || true
    [[ -d $build/npm/node_modules/gltf-validator && -d $build/npm/node_modules/@pixiv/three-vrm ]] ||
        npm install --prefix "$build/npm" --no-audit --no-fund --ignore-scripts --fetch-retries=0 \
            gltf-validator@2.0.0-dev.3.10 three@0.188.0 @pixiv/three-vrm@3.5.5 >&2 </dev/null ||
        say "Carrying on without the glTF validator and three-vrm."
}

get_face_model() {
    "$root/tools/get-face-model" >&2 </dev/null && return
    # npm is large, so it is installed only when a model needs it, and that is tried only once.
    if ! command -v npm >/dev/null && [[ -z ${FLOOF_FACE_MODEL:-} && ! -f $build/tried-npm ]]; then
        touch "$build/tried-npm"
        (install_packages fallback) && "$root/tools/get-face-model" >&2 </dev/null && return
    fi
    say "Carrying on without a face model."
}

# They are wanted less often, so a build that could not get them does not try at each start.
get_body_models() {
    if [[ -f $build/tried-body-models ]]; then
        return
    fi
    "$root/tools/get-face-model" --body >&2 </dev/null && return
    if ! command -v npm >/dev/null && [[ -z ${FLOOF_BODY_MODELS:-} ]]; then
        (install_packages fallback) && "$root/tools/get-face-model" --body >&2 </dev/null && return
    fi
    touch "$build/tried-body-models"
    say "Carrying on without the models for the arms and hands."
}

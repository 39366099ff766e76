# shellcheck shell=bash
# What the scripts that test, demonstrate and measure share. They source it, and then run in the
# repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=$(realpath -m -- "${CARGO_TARGET_DIR:-target}")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/meshemu
export MESHEMU_TEST_TOOLS=${MESHEMU_TEST_TOOLS:-$cache/tools}
readonly RATTLER_VERSION=0.30.0

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Installs those of the named Debian packages that are missing.
debian_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Going on in the hope that you have its: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}"
}

# The mirror of Debian that apt uses. Ubuntu's apt knows none, so there the user names one.
debian_mirror() {
    local mirror=${MESHEMU_TEST_MIRROR-}
    if [[ -z $mirror ]]; then
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
            awk '$1 ~ /^(bookworm|trixie|forky|sid|(old|un)?stable|testing)$/ && !found++ { print $2 }')
    fi
    [[ $mirror ]] || fail "apt knows no mirror of Debian: set MESHEMU_TEST_MIRROR to the address of one."
    echo "$mirror"
}

# Makes a fresh state for apt in the folder $1, for the architecture $2 of the Debian suite $3, and
# sets `apt` to the command that uses it. The machine's own packages stay as they are.
private_apt() {
    debian_packages debian-archive-keyring
    local mirror
    mirror=$(debian_mirror)
    rm -rf "$1"
    mkdir -p "$1"/{lists,archives}/partial "$1/root"
    touch "$1/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $3 main" >"$1/sources.list"
    apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State=$1" -o "Dir::State::status=$1/status" -o "Dir::Cache=$1"
        -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=-)
    "${apt[@]}" update
}

# Unpacks what private_apt has downloaded in the folder $1 as the folder $2, and removes $1.
unpack_downloads() {
    local package
    for package in "$1"/archives/*.deb; do
        dpkg-deb --extract "$package" "$1/root"
    done
    mv "$1/root" "$2"
    rm -rf "$1"
}

# Unpacks Debian's packages, with all that they need, in $cache/roots/NAME.
#   debian_root NAME ARCHITECTURE SUITE PACKAGE...
debian_root() {
    local root=$cache/roots/$1 apt
    [[ -d $root ]] && return
    echo "Unpacking ${*:4} in $root" >&2
    private_apt "$root.partial" "$2" "$3"
    "${apt[@]}" install --download-only --no-install-recommends "${@:4}"
    unpack_downloads "$root.partial" "$root"
}

# Debian 12's loader and drivers, for the Debian architecture $1. Its lavapipe is the last that has no
# mesh shaders: a newer one would draw in the layer's place.
old_mesa() {
    debian_root "$1" "$1" bookworm libvulkan1 mesa-vulkan-drivers
}

# Fills $MESHEMU_TEST_OLD_MESA with links to that loader and those drivers for this machine. The
# programs that tests start see the folder too, so it gets only those other libraries that the
# machine lacks, such as LLVM 15.
old_drivers() {
    local architecture folders root file name
    command -v apt-get >/dev/null || fail "The tests' drivers come from Debian, and need its apt." \
        "On another distribution, run this in a Debian container."
    architecture=$(dpkg --print-architecture)
    old_mesa "$architecture"
    root=$cache/roots/$architecture
    folders=("$root"/{usr/,}lib/*-linux-gnu*)
    export MESHEMU_TEST_OLD_MESA=$cache/old-mesa
    mkdir -p "$MESHEMU_TEST_OLD_MESA/lib"
    [[ -e $MESHEMU_TEST_OLD_MESA/share ]] || ln -sfn "$root/usr/share" "$MESHEMU_TEST_OLD_MESA/share"
    local round lacking=(libvulkan.so.1 libvulkan_{lvp,radeon}.so libVkLayer_MESA_device_select.so)
    # Each round finds what the libraries of the one before need.
    for ((round = 0; round < 10 && ${#lacking[@]}; round++)); do
        for name in "${lacking[@]}"; do
            [[ -e $MESHEMU_TEST_OLD_MESA/lib/$name ]] && continue
            file=$(find "${folders[@]}" -maxdepth 1 -name "$name" -print -quit)
            [[ -e $file ]] || fail "$name is missing from $root: remove that folder, and run this again."
            ln -sfn "$file" "$MESHEMU_TEST_OLD_MESA/lib/$name"
        done
        mapfile -t lacking < <(LD_LIBRARY_PATH=$MESHEMU_TEST_OLD_MESA/lib ldd "$MESHEMU_TEST_OLD_MESA"/lib/* |
            awk '/=> not found/ && !seen[$1]++ { print $1 }')
    done
}

# Makes the prefix $1 hold the conda-forge packages that follow, each given as NAME=VERSION.
conda_packages() {
    local prefix=$1 package library=$cache/py-rattler-$RATTLER_VERSION
    shift
    for package; do
        compgen -G "$prefix/conda-meta/${package/=/-}-*.json" >/dev/null && continue
        echo "Installing $* in $prefix" >&2
        debian_packages ca-certificates python3 python3-pip
        if [[ ! -d $library ]]; then
            rm -rf "$library.partial"
            python3 -m pip install --quiet --root-user-action=ignore --only-binary=:all: \
                --target "$library.partial" "py-rattler==$RATTLER_VERSION"
            mv "$library.partial" "$library"
        fi
        PYTHONPATH=$library scripts/conda-install --cache "$cache/conda" "$prefix" "$@"
        return
    done
}

# A linker, the loader and the Debian packages that follow. Fails if Rust cannot build meshemu.
basic_packages() {
    debian_packages ca-certificates gcc libc6-dev libvulkan1 "$@"
    scripts/check-rust
}

# Unpacks Debian's packages for this machine, without what they need, as a folder that is not there yet.
#   debian_files FOLDER SUITE PACKAGE...
debian_files() {
    [[ -d $1 ]] && return
    local work=$1.partial apt
    echo "Unpacking ${*:3} in $1" >&2
    private_apt "$work" "$(dpkg --print-architecture)" "$2"
    (cd "$work/archives" && "${apt[@]}" download "${@:3}")
    unpack_downloads "$work" "$1"
}

# Unpacks RADV 25 and Mesa's stand-in for its kernel driver from Debian 12's backports.
backported_radv() {
    export MESHEMU_TEST_RADV=${MESHEMU_TEST_RADV:-$cache/radv}
    grep -qx VERSION_CODENAME=bookworm /etc/os-release || return 0
    debian_files "$MESHEMU_TEST_RADV" bookworm-backports \
        {mesa-vulkan-drivers,mesa-drm-shim,libdrm2,libdrm-amdgpu1}/bookworm-backports
}

# Unpacks GFXReconstruct from Debian 12, since Debian 13 has none.
capture_layer() {
    debian_files "$cache/gfxreconstruct" bookworm gfxreconstruct
}

# Lavapipe with mesh shaders, Zink, and a current loader, registry, validation layer and compilers.
modern_tools() {
    conda_packages "$MESHEMU_TEST_TOOLS" mesa-lavapipe=26.2.3 mesa-libgallium=26.2.3 \
        libvulkan-loader=1.4.341.0 libvulkan-headers=1.4.341.0 \
        vulkan-validation-layers=1.4.341.0 glslang=16.6.0 spirv-tools=2026.4
    export PATH=$MESHEMU_TEST_TOOLS/bin:$PATH
}

# What scripts/cross-cargo needs for the targets that follow, unless rustup has added them all.
cross_rust() {
    local triple
    for triple; do
        [[ -d $(rustc --print target-libdir --target "$triple") ]] || debian_packages rustc-web rust-web-src
    done
}

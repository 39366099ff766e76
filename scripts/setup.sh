# shellcheck shell=bash
# What the scripts that test, demonstrate and measure share. They source it, and then run in the
# repository's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=$(realpath -m -- "${CARGO_TARGET_DIR:-target}")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/meshemu
export MESHEMU_TEST_TOOLS=${MESHEMU_TEST_TOOLS:-$cache/tools}

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

command -v cargo >/dev/null || fail "cargo is missing: install Rust, for example with rustup."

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

# Unpacks Debian's packages, with all that they need, in $cache/roots/NAME. apt gets a state of its
# own, so the machine's packages stay as they are. An empty SUITE means the machine's.
#   debian_root NAME ARCHITECTURE SUITE PACKAGE...
debian_root() {
    local root=$cache/roots/$1 work package mirror
    [[ -d $root ]] && return
    echo "Unpacking ${*:4} in $root" >&2
    work=$root.partial
    rm -rf "$work"
    mkdir -p "$work"/{lists,archives}/partial "$work/root"
    touch "$work/status"
    local apt=(apt-get -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2"
        -o "Dir::State=$work" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work")
    if [[ $3 ]]; then
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
        [[ $mirror ]] || fail "apt knows no mirror of Debian: run apt-get update."
        echo "deb $mirror $3 main" >"$work/sources.list"
        apt+=(-o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-)
    fi
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends "${@:4}"
    for package in "$work"/archives/*.deb; do
        dpkg-deb --extract "$package" "$work/root"
    done
    mv "$work/root" "$root"
    rm -rf "$work"
}

# The loader and lavapipe of the Debian architecture $1.
foreign_drivers() {
    debian_root "$1" "$1" "" libvulkan1 mesa-vulkan-drivers
}

# Makes the prefix $1 hold the conda-forge packages that follow, each given as NAME=VERSION.
conda_packages() {
    local prefix=$1 package verb=create
    shift
    [[ -d $prefix/conda-meta ]] && verb=install
    for package; do
        compgen -G "$prefix/conda-meta/${package/=/-}-*.json" >/dev/null && continue
        command -v micromamba >/dev/null || fail \
            "micromamba is missing. It installs a second Vulkan driver and the validation layer." \
            "Put it on PATH and run this again. It is one file, and its manual says how to get it:" \
            "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
        echo "Installing $* in $prefix" >&2
        micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
        return
    done
}

# A compiler and linker, the loader, lavapipe without mesh shaders, RADV and glslang.
basic_packages() {
    debian_packages gcc libc6-dev libvulkan1 mesa-vulkan-drivers glslang-tools "$@"
}

# Unpacks RADV 25 and Mesa's stand-in for its kernel driver from Debian's backports. Installed, they
# would replace the lavapipe that the tests need.
backported_radv() {
    export MESHEMU_TEST_RADV=${MESHEMU_TEST_RADV:-$cache/radv}
    [[ -d $MESHEMU_TEST_RADV ]] && return
    grep -qx VERSION_CODENAME=bookworm /etc/os-release || return 0
    local work mirror package
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
        awk '$1 == "bookworm" && !found++ { print $2 }')
    work=$MESHEMU_TEST_RADV.partial
    rm -rf "$work"
    mkdir -p "$work"/{lists/partial,parts}
    echo "Unpacking RADV 25 in $MESHEMU_TEST_RADV" >&2
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm-backports main" \
        >"$work/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    (cd "$work" && "${apt[@]}" download {mesa-vulkan-drivers,mesa-drm-shim,libdrm2,libdrm-amdgpu1}/bookworm-backports)
    for package in "$work"/*.deb; do
        dpkg-deb --extract "$package" "$work/root"
    done
    mv "$work/root" "$MESHEMU_TEST_RADV"
    rm -r "$work"
}

# Lavapipe with mesh shaders, and a current loader, registry, validation layer and compilers.
modern_tools() {
    conda_packages "$MESHEMU_TEST_TOOLS" mesa-lavapipe=26.2.3 libvulkan-loader=1.4.341.0 \
        libvulkan-headers=1.4.341.0 vulkan-validation-layers=1.4.341.0 glslang=16.6.0 spirv-tools=2026.4
    export PATH=$MESHEMU_TEST_TOOLS/bin:$PATH
}

# What scripts/cross-cargo needs for the targets that follow, unless rustup has added them all.
cross_rust() {
    local triple
    for triple; do
        [[ -d $(rustc --print target-libdir --target "$triple") ]] || debian_packages rustc-web rust-web-src
    done
}

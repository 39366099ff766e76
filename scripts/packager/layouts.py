"""Which files a package holds, and where. cli/src/layout.rs looks for them in the same places."""

from pathlib import Path, PurePosixPath

from .build import Build

# The content of each file, by its path in the package.
Files = dict[str, bytes]


def mode(name: str) -> int:
    return 0o755 if PurePosixPath(name).name in ("meshemu", "meshemu.exe") else 0o644


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        (folder / name).chmod(mode(name))


def below(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def flat(build: Build, companion: Build | None) -> Files:
    """One folder, which works where it lies."""
    here = ".\\" if build.platform.is_windows else "./"
    files = {
        file.name: file.read_bytes() for file in (build.library, build.command, *build.licences)
    }
    files[build.manifest_name] = build.manifest("explicit", here + build.library.name)
    if companion:
        library = f"{companion.platform.architecture}/{companion.library.name}"
        files[library] = companion.library.read_bytes()
        files[companion.manifest_name] = companion.manifest("explicit", here + library)
    return files


def installed_layer(build: Build, prefix: str) -> Files:
    """The library and its manifests below a prefix, to which `prefix` leads from a manifest."""
    library = f"lib/meshemu/{build.platform.architecture}/{build.library.name}"
    files = {library: build.library.read_bytes()}
    for kind in ("implicit", "explicit"):
        manifest = build.manifest(kind, f"{prefix}/{library}")
        files[f"share/vulkan/{kind}_layer.d/{build.manifest_name}"] = manifest
    return files

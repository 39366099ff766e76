"""The tarball, the zip and the .deb."""

import io
import tarfile
import time
import zipfile
from pathlib import Path

from . import layouts
from .build import Build
from .platforms import run


def make_tarball(build: Build, companion: Build | None, out: Path) -> Path:
    path = out / f"meshemu-{build.version}-{build.platform.name}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for name, content in layouts.flat(build, companion).items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), layouts.mode(name)
            member.mtime = int(time.time())
            archive.addfile(member, io.BytesIO(content))
    return path


def make_zip(build: Build, out: Path) -> Path:
    path = out / f"meshemu-{build.version}-{build.platform.name}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in layouts.flat(build, None).items():
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            member.external_attr = (0o100000 | layouts.mode(name)) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return path


def make_deb(build: Build, out: Path, work: Path, is_companion: bool = False) -> Path:
    """A companion has no command and a name of its own, so that it installs beside the other."""
    package = f"meshemu-{build.platform.architecture}" if is_companion else "meshemu"
    # Relative, so that it also holds where a container mounts /usr somewhere else.
    files = layouts.installed_layer(build, "../../..")
    files[f"share/doc/{package}/copyright"] = b"\n".join(f.read_bytes() for f in build.licences)
    if not is_companion:
        files["bin/meshemu"] = build.command.read_bytes()

    architecture = build.platform.debian_architecture
    control = f"""\
Package: {package}
Version: {build.version}
Architecture: {architecture}
Maintainer: The meshemu project
Section: graphics
Priority: optional
Installed-Size: {sum(map(len, files.values())) // 1024}
Depends: libc6 (>= {build.glibc_baseline()}), libgcc-s1, libvulkan1
Description: mesh shaders for Vulkan GPUs that have none{", for 32-bit programs" * is_companion}
 A Vulkan layer that provides VK_EXT_mesh_shader to unmodified programs.
 It stays off until a program is started with "meshemu run -- PROGRAM".
"""
    stage, path = work / package, out / f"{package}_{build.version}_{architecture}.deb"
    layouts.write({**layouts.below("usr", files), "DEBIAN/control": control.encode()}, stage)
    run("dpkg-deb", "--root-owner-group", "--build", stage, path)
    return path

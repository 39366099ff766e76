"""The extension that Freedesktop's runtime, and those built on it, mount in every Flatpak."""

from pathlib import Path

from . import layouts
from .build import Build
from .platforms import run

RUNTIME = "org.freedesktop.Platform"
NAME = f"{RUNTIME}.VulkanLayer.meshemu"
# The one that Steam's Flatpak runs on.
DEFAULT_BRANCH = "25.08"

# The runtime links the manifests of all extensions into one folder, so they need the whole path.
MOUNT_POINT = "/usr/lib/extensions/vulkan/meshemu"

METAINFO = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>{NAME}</id>
  <extends>{RUNTIME}</extends>
  <name>meshemu</name>
  <summary>Mesh shaders for Vulkan GPUs that have none</summary>
  <project_license>MIT OR Apache-2.0</project_license>
  <metadata_license>MIT</metadata_license>
</component>
"""


def make_bundle(build: Build, companion: Build | None, branch: str, out: Path, work: Path) -> Path:
    files = layouts.installed_layer(build, MOUNT_POINT)
    if companion:
        files |= layouts.installed_layer(companion, MOUNT_POINT)
    files["bin/meshemu"] = build.command.read_bytes()
    files[f"share/metainfo/{NAME}.metainfo.xml"] = METAINFO.encode()
    files |= {f"share/licenses/{NAME}/{file.name}": file.read_bytes() for file in build.licences}

    architecture = build.platform.flatpak_architecture
    metadata = f"""\
[Runtime]
name={NAME}

[ExtensionOf]
ref=runtime/{RUNTIME}/{architecture}/{branch}
"""
    stage, repository = work / "flatpak", work / "repository"
    layouts.write({**layouts.below("files", files), "metadata": metadata.encode()}, stage)
    options = ["--runtime", f"--arch={architecture}"]
    run("flatpak", "build-export", *options, "--files=files", "--", repository, stage, branch)
    path = out / f"meshemu-{build.version}-{architecture}-{branch}.flatpak"
    run("flatpak", "build-bundle", *options, "--", repository, path, NAME, branch)
    return path

"""Gets vk.xml from Khronos' `vulkan-object` package, at the version that is kept beside this file."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PACKAGE = "vulkan-object"
VERSION = Path(__file__).with_name("registry-version")


def cached(version: str) -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(cache) / "meshemu" / f"vk-{version}.xml"


def download(requirement: str) -> str:
    """Puts a version in the cache, and says which it is."""
    with tempfile.TemporaryDirectory() as folder:
        pip = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
        ]
        if subprocess.run([*pip, "--dest", folder, requirement], check=False).returncode != 0:
            raise SystemExit(f"pip cannot download {requirement}; or set VK_XML to a vk.xml")
        wheel = next(Path(folder).iterdir())
        version = wheel.name.split("-")[1]
        cached(version).parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(wheel) as archive:
            cached(version).write_bytes(archive.read("vulkan_object/vk.xml"))
    return version


def registry(update: bool) -> Path:
    if update:
        VERSION.write_text(download(PACKAGE) + "\n")
    elif "VK_XML" in os.environ:
        return Path(os.environ["VK_XML"])
    version = VERSION.read_text().strip()
    if not cached(version).exists():
        download(f"{PACKAGE}=={version}")
    return cached(version)

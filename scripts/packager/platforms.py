"""The systems that there are packages for, and the tools that build for each."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
TARGET_DIR = Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target").resolve()


def fail(cause: str) -> NoReturn:
    sys.exit(f"scripts/package: {cause}")


def run(*command: str | Path) -> str:
    environment = {**os.environ, "CARGO_TARGET_DIR": str(TARGET_DIR)}
    try:
        return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
    except FileNotFoundError:
        fail(f"{command[0]} is not installed")
    except subprocess.CalledProcessError as error:
        fail(f"{command[0]} failed with status {error.returncode}")


@cache
def host() -> "Platform":
    return Platform(run("rustc", "--print", "host-tuple").strip())


@dataclass(frozen=True)
class Platform:
    triple: str

    @property
    def is_windows(self) -> bool:
        return "windows" in self.triple

    @property
    def architecture(self) -> str:
        """As Rust's `std::env::consts::ARCH` has it, and so as the command looks for it."""
        return re.sub(r"^i.86$", "x86", self.triple.split("-")[0])

    @property
    def bits(self) -> str:
        return "64" if "64" in self.architecture else "32"

    @property
    def name(self) -> str:
        return f"{'windows' if self.is_windows else 'linux'}-{self.architecture}"

    @property
    def debian_architecture(self) -> str:
        known = {"x86_64": "amd64", "x86": "i386", "aarch64": "arm64"}
        return known.get(self.architecture) or run("dpkg", "--print-architecture").strip()

    @property
    def flatpak_architecture(self) -> str:
        return "i386" if self.architecture == "x86" else self.architecture

    def tool(self, name: str) -> str:
        """One of binutils, for this platform's files."""
        if self == host():
            return name
        prefix = "x86_64-w64-mingw32" if self.is_windows else self.triple.replace("-unknown", "")
        return f"{prefix}-{name}"

    def compile(self, *options: str) -> Path:
        """Makes a release build, and returns the folder that it is in."""
        if self == host():
            run("cargo", "build", "--release", "--locked", *options)
            return TARGET_DIR / "release"
        run(ROOT / "scripts/cross-cargo", self.triple, "build", "--release", "--locked", *options)
        return TARGET_DIR / self.triple / "release"


X86_64 = Platform("x86_64-unknown-linux-gnu")
X86 = Platform("i686-unknown-linux-gnu")
AARCH64 = Platform("aarch64-unknown-linux-gnu")
WINDOWS = Platform("x86_64-pc-windows-gnu")
PLATFORMS = {platform.name: platform for platform in (X86_64, X86, AARCH64, WINDOWS)}

"""Writes or checks the generated files."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from . import commands, entries, fetch, kernels, scenes, structures
from .registry import Registry

ROOT = Path(__file__).resolve().parents[2]
BANNER = "// Written by scripts/generate from vk.xml. Do not edit.\n\n"


def ash_source() -> Path:
    output = subprocess.check_output(["cargo", "metadata", "--format-version=1"], cwd=ROOT)
    packages = json.loads(output)["packages"]
    return next(Path(p["manifest_path"]).parent for p in packages if p["name"] == "ash") / "src"


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing; fail if out of date")
    parser.add_argument("--update", action="store_true", help="move to the newest vk.xml first")
    arguments = parser.parse_args()
    check = arguments.check
    registry = Registry(fetch.registry(arguments.update), ash_source())
    api = "api/src/generated/"
    rust = {
        api + "commands.rs": commands.commands(registry),
        api + "next.rs": commands.table(registry),
        api + "detach.rs": structures.detach(registry),
        api + "types.rs": structures.types(registry),
        api + "registry.rs": structures.facts(registry),
        "layer/src/generated/entries.rs": entries.entries(registry),
    }
    files = {name: (BANNER + text).encode() for name, text in rust.items()} | kernels.build(ROOT)
    files |= scenes.build(ROOT)
    stale = [
        n for n, data in files.items() if not (ROOT / n).exists() or (ROOT / n).read_bytes() != data
    ]
    for name in stale:
        if check:
            print(f"{name} is out of date: run scripts/generate", file=sys.stderr)
        else:
            (ROOT / name).write_bytes(files[name])
    manual = (ROOT / "docs/features.md").read_text()
    unlisted = [name for name in registry.hidden if f"`{name}`" not in manual]
    for name in unlisted:
        print(f"docs/features.md does not list the hidden extension {name}", file=sys.stderr)
    return int(check and bool(stale or unlisted))


sys.exit(main())

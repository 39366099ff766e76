#!/usr/bin/env python3
"""Speaks as deqp-vk does. A case's name says how it ends."""

import ctypes
import os
import sys
import time
from fnmatch import fnmatchcase
from pathlib import Path

CASES = [
    *(f"dEQP-VK.mesh_shader.ext.good.pass{n}" for n in range(20)),
    "dEQP-VK.mesh_shader.ext.good.unsupported",
    *(f"dEQP-VK.mesh_shader.ext.bad.{end}" for end in ("fail", "crash", "hang", "lost", "pass")),
    "dEQP-VK.other.layered",
    "dEQP-VK.other.crash_at_exit",
]

options = dict(argument.split("=", 1) for argument in sys.argv[1:])
assert Path(sys.argv[0]).parent == Path.cwd()
if options.get("--deqp-runmode") == "stdout-caselist":
    for case in CASES:
        if any(fnmatchcase(case, pattern) for pattern in options["--deqp-case"].split(",")):
            print(f"TEST: {case}")
    sys.exit()

# A VkInstanceCreateInfo that is zero but for its type.
info, instance = (ctypes.c_uint64 * 8)(1), ctypes.c_void_p()
assert ctypes.CDLL("libvulkan.so.1").vkCreateInstance(info, None, ctypes.byref(instance)) == 0
layered = "libVkLayer_meshemu" in Path("/proc/self/maps").read_text()

wanted = Path(options["--deqp-caselist-file"]).read_text().split()
for case in filter(wanted.__contains__, CASES):
    print(f"\nTest case '{case}'..", flush=True)
    match case.rsplit(".", 1)[1]:
        case "unsupported":
            print("  NotSupported (no such feature)")
        case "fail":
            print('  Fail (a "wrong" (pixel))')
        case "layered" if layered:
            print("  Fail (the layer is loaded)")
        case "crash":
            print("last words", flush=True)
            os.abort()
        case "hang":
            time.sleep(100)
        case "lost":
            print("  DeviceLost (VK_ERROR_DEVICE_LOST)")
            sys.exit(1)
        case _:
            print("  Pass (Pass)", flush=True)
if "dEQP-VK.other.crash_at_exit" in wanted:
    os.abort()

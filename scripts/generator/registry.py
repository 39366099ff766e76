"""Reads vk.xml, and spells its names as ash does."""

import re
import xml.etree.ElementTree as ET
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import policy

SCALARS = {
    "void": "c_void",
    "char": "c_char",
    "float": "f32",
    "size_t": "usize",
    "int": "i32",
    "HANDLE": "vk::HANDLE",
}
SCALARS |= {
    f"{sign}int{bits}_t": f"{sign or 'i'}{bits}" for sign in ("u", "") for bits in (8, 16, 32, 64)
}


def snake(name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
    return "ty" if words == "type" else words


def for_vulkan(element: ET.Element, attribute: str = "api") -> bool:
    return "vulkan" in element.get(attribute, "vulkan").split(",")


@dataclass
class Field:
    """A member of a structure, or a parameter."""

    name: str
    type: str
    pointers: int
    const: bool
    array: str | None
    length: str | None

    @staticmethod
    def read(element: ET.Element) -> "Field":
        text = (element.text or "") + "".join(
            (part.text or "") + (part.tail or "") for part in element if part.tag != "comment"
        )
        array = re.search(r"\[(\w+)\]", text)
        return Field(
            snake(element.findtext("name", "")),
            element.findtext("type", ""),
            text.count("*"),
            "const" in text,
            array[1] if array else None,
            element.get("altlen", element.get("len")),
        )


@dataclass
class Structure:
    fields: list[Field]
    tag: int | None
    extends: list[str]
    union: bool


@dataclass
class Function:
    name: str
    result: str
    fields: list[Field]
    # Extension names come first: a driver may hand out a core name that the application cannot use.
    names: list[str]


class Registry:
    def __init__(self, xml: Path, ash: Path) -> None:
        self.root = ET.parse(xml).getroot()
        source = "".join(path.read_text() for path in [ash / "vk.rs", *(ash / "vk").glob("*.rs")])
        self.ash = dict(re.findall(r"pub (?:struct|union|type) (\w+)(<'a>)?", source))
        self.ash |= dict.fromkeys(
            re.findall(r"handle(?:_nondispatchable)? ?! ?\(\s*(\w+)", source), ""
        )
        self.types = {
            t.get("name") or t.findtext("name") or "": t
            for t in self.root.findall("types/type")
            if for_vulkan(t)
        }
        self.aliases: dict[str, list[str]] = {}
        for name, element in self.types.items():
            if "alias" in element.attrib:
                self.aliases.setdefault(self.canonical(name), []).append(name)
        self.extensions = {
            e.attrib["name"]: e
            for e in self.root.findall("extensions/extension")
            if for_vulkan(e, "supported")
        }

    def canonical(self, name: str) -> str:
        alias = self.types[name].get("alias") if name in self.types else None
        return self.canonical(alias) if alias else name

    @cached_property
    def tags(self) -> dict[str, int]:
        tags = {
            e.attrib["name"]: int(e.attrib["value"])
            for e in self.root.findall("enums[@name='VkStructureType']/enum")
            + self.root.findall("feature/require/enum[@extends='VkStructureType'][@value]")
        }
        for owner in [*self.root.findall("feature"), *self.extensions.values()]:
            for e in owner.findall("require/enum[@extends='VkStructureType'][@offset]"):
                number = int(e.get("extnumber") or owner.attrib["number"])
                tags[e.attrib["name"]] = (
                    1_000_000_000 + (number - 1) * 1000 + int(e.attrib["offset"])
                )
        return tags

    @cached_property
    def structures(self) -> dict[str, Structure]:
        found = {}
        for name, element in self.types.items():
            if element.get("category") in ("struct", "union") and "alias" not in element.attrib:
                members = [m for m in element.findall("member") if for_vulkan(m)]
                found[name] = Structure(
                    [Field.read(m) for m in members],
                    self.tags.get(members[0].get("values", "")),
                    [self.canonical(n) for n in element.get("structextends", "").split(",") if n],
                    element.get("category") == "union",
                )
        return found

    @cached_property
    def functions(self) -> dict[str, Function]:
        found = {}
        for element in filter(for_vulkan, self.root.findall("commands/command")):
            if "alias" not in element.attrib:
                name = element.findtext("proto/name", "")
                fields = [Field.read(p) for p in element.findall("param") if for_vulkan(p)]
                found[name] = Function(name, element.findtext("proto/type", ""), fields, [name])
        for element in self.root.findall("commands/command[@alias]"):
            found[element.attrib["alias"]].names.insert(0, element.attrib["name"])
        return found

    @cached_property
    def hidden(self) -> dict[str, str]:
        hidden = {
            f"VK_{name}": why for why, names in policy.HIDDEN.items() for name in names.split()
        }

        def available(depends: str) -> bool:
            """Evaluates vk.xml's expressions: `+` is and, `,` is or, both from left to right."""
            text = re.sub(r"[\w:]+", lambda word: "0" if word[0] in hidden else "1", depends)
            while len(text) > 1:
                text = re.sub(r"\((\d)\)", r"\1", text)
                text = re.sub(
                    r"(?<![+,])(\d)([+,])(\d)",
                    lambda m: (min if m[2] == "+" else max)(m[1], m[3]),
                    text,
                    count=1,
                )
            return text == "1"

        while lost := [
            n
            for n, e in self.extensions.items()
            if n not in hidden and not available(e.get("depends", "1"))
        ]:
            hidden |= dict.fromkeys(lost, "it depends on a hidden extension")
        return hidden

    @cached_property
    def captured(self) -> set[str]:
        """The commands and types of the core, and of the extensions that capture covers."""
        owners = [f for f in self.root.findall("feature") if for_vulkan(f)]
        owners += [
            e
            for n, e in self.extensions.items()
            if n not in self.hidden and not n.startswith(policy.OWN_QUEUE)
        ]
        items = [
            item
            for owner in owners
            for kind in ("command", "type")
            for item in owner.findall(f"require/{kind}")
        ]
        return {self.canonical(item.attrib["name"]) for item in items}

    @cached_property
    def commands(self) -> list[Function]:
        return [
            f
            for f in self.functions.values()
            if f.name.startswith("vkCmd") and self.captured & set(f.names)
        ]

    @cached_property
    def calls(self) -> list[Function]:
        names = [*" ".join(policy.HOOKS.values()).split(), *policy.SETTLED, *policy.SHARING]
        return [self.functions["vk" + name] for name in names]

    def ash_name(self, name: str) -> str | None:
        name = self.canonical(name)
        spellings = (
            n[2:].replace("FlagBits", "Flags") for n in [name, *self.aliases.get(name, [])]
        )
        return next((n for n in spellings if n in self.ash), None)

    def rust_name(self, name: str) -> str:
        if name in SCALARS:
            return SCALARS[name]
        if known := self.ash_name(name):
            return f"vk::{known}" + ("<'static>" if self.ash[known] else "")
        name = self.canonical(name)
        if name in self.structures:
            return f"types::{name[2:]}"
        wide = (
            self.types[name].get("category") == "handle"
            or self.types[name].findtext("type") == "VkFlags64"
        )
        return "u64" if wide else "u32"

    def rust_type(self, field: Field, parameter: bool) -> str:
        name = self.rust_name(field.type)
        if field.array:
            return ("*const " if parameter else "") + f"[{name}; {field.array}]"
        return ("*const " if field.const else "*mut ") * field.pointers + name

    def parameters(self, fields: list[Field]) -> str:
        return ", ".join(f"{f.name}: {self.rust_type(f, True)}" for f in fields)

    def returns(self, function: Function) -> str:
        return "" if function.result == "void" else f" -> {self.rust_name(function.result)}"

    def reachable(self, roots: list[str], chains: bool) -> list[str]:
        """The structures that these lead to, through members and perhaps chains, in vk.xml's order."""
        seen: set[str] = set()
        while roots:
            name = self.canonical(roots.pop())
            if name in self.structures and name not in seen:
                seen.add(name)
                roots += [f.type for f in self.structures[name].fields]
                roots += [
                    n
                    for n, s in self.structures.items()
                    if chains and name in s.extends and self.is_input(n)
                ]
        return [name for name in self.structures if name in seen]

    def is_input(self, name: str) -> bool:
        """The driver only reads it, so a copy serves as well."""
        fields = self.structures[name].fields[2:]
        return name in self.captured and not any(f.pointers and not f.const for f in fields)

    @cached_property
    def copied(self) -> list[str]:
        return self.reachable(
            [f.type for c in self.commands for f in c.fields] + policy.KEPT, chains=True
        )

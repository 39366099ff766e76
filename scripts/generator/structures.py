"""Deep copies, the structures that ash lacks, and facts about extensions."""

import re

from . import policy
from .commands import pattern
from .registry import Field, Registry


def is_deep(registry: Registry, name: str) -> bool:
    structure = registry.structures.get(registry.canonical(name))
    if structure is None or structure.union:
        return False
    return any(f.pointers or is_deep(registry, f.type) for f in structure.fields)


def copy_field(registry: Registry, field: Field, siblings: list[Field], owner: str) -> str:
    """The statement that moves what a field points to into `bump`. `owner` prefixes a field's name."""
    place = owner + field.name
    deep = is_deep(registry, field.type)
    if field.name == "p_next":
        return f"{place} = chain(bump, {place}.cast()) as _; "
    if not field.pointers and not (field.array and owner == "*"):
        return f"{place}.detach(bump); " if deep else ""
    if field.type == "char":
        return f"{place} = copy::text(bump, {place}); "
    if not field.const:
        return f"{place} = std::ptr::null_mut(); "
    if field.type == "void" and not field.length:
        return ""
    by_name = {f.name.replace("_", ""): f for f in siblings}

    def value(word: re.Match[str]) -> str:
        sibling = by_name[word[0].lower()]
        is_samples = sibling.type == "VkSampleCountFlagBits"
        return f"({owner}{sibling.name})" + (".as_raw()" if is_samples else "")

    length = re.sub(r"[a-zA-Z]\w*", value, (field.length or "1").split(",")[0])
    how = (
        "bytes"
        if field.type == "void"
        else "pointers"
        if field.pointers == 2
        else "deep"
        if deep
        else "flat"
    )
    if how == "pointers" and not deep:
        how = "flat_pointers"
    return f"{place} = copy::{how}(bump, {place}, ({length}) as usize); "


def detach(registry: Registry) -> str:
    out = [
        "use std::ffi::c_void;\n\nuse ash::vk;\nuse bumpalo::Bump;\n",
        "use super::commands::Command;\nuse super::types;",
        "use crate::copy::{self, Detach};\nuse crate::members::members;\n",
        "#[inline]\npub unsafe fn command(command: &mut Command, bump: &Bump) {\n    match command {",
    ]
    for c in registry.commands:
        if c.name not in policy.COPIED_BY_HAND:
            body = "".join(copy_field(registry, f, c.fields, "*") for f in c.fields[1:])
            out += [f"        Command::{pattern(c)} => unsafe {{ {body}}}"] if body else []
    out.append("        _ => {}\n    }\n}\n")
    for name in registry.copied:
        fields = registry.structures[name].fields
        if is_deep(registry, name) and name not in policy.COPIED_BY_HAND:
            body = "".join(copy_field(registry, f, fields, "self.") for f in fields)
            out.append(f"impl Detach for {registry.rust_name(name)} {{")
            out.append(f"    unsafe fn detach(&mut self, bump: &Bump) {{ unsafe {{ {body}}} }}\n}}")
    out += [
        "\n/// Leaves out members that the driver writes to, and those of hidden extensions.",
        "#[inline]\npub unsafe fn chain(bump: &Bump, head: *const c_void) -> *const c_void {",
        "    let copy = |(tag, first): (vk::StructureType, _)| unsafe { member(bump, tag.as_raw(), first) };",
        "    unsafe { members(head) }.find_map(copy).unwrap_or(std::ptr::null())\n}\n",
        "/// A deep copy of a chain member and what follows it; `None` if its type is not known.",
        "unsafe fn member(bump: &Bump, tag: i32, member: *mut c_void) -> Option<*const c_void> {",
        "    Some(match tag {",
    ]
    for name in registry.copied:
        structure = registry.structures[name]
        if structure.extends and registry.is_input(name):
            out.append(
                f"        {structure.tag} => unsafe {{ copy::deep::<{registry.rust_name(name)}>(bump, member.cast(), 1) }}.cast(),"
            )
    out.append("        _ => return None,\n    })\n}\n")
    return "\n".join(out)


def types(registry: Registry) -> str:
    out = ["use std::ffi::c_void;\n\nuse ash::vk;\n\n"]
    wanted = registry.reachable(
        [f.type for call in registry.calls for f in call.fields] + policy.AMENDED, chains=False
    )
    for name in dict.fromkeys(registry.copied + wanted):
        structure = registry.structures[name]
        if not registry.ash_name(name):
            fields = ", ".join(
                f"pub {f.name}: {registry.rust_type(f, False)}" for f in structure.fields
            )
            kind = "union" if structure.union else "struct"
            out.append(f"#[repr(C)] #[derive(Clone, Copy)]\npub {kind} {name[2:]} {{ {fields} }}\n")
            if structure.tag is not None:
                tag = f"vk::StructureType::from_raw({structure.tag})"
                out.append(
                    f"unsafe impl vk::TaggedStructure for {name[2:]} {{ const STRUCTURE_TYPE: vk::StructureType = {tag}; }}\n"
                )
    return "".join(out).replace("types::", "")


def facts(registry: Registry) -> str:
    out = [
        "use std::ffi::CStr;\n\nuse ash::vk;\n\nuse super::types;\n",
        "/// The size of a chain member.",
        "pub fn size(tag: i32) -> Option<usize> {",
        "    Some(match tag {",
    ]
    edited = {
        "VkDeviceCreateInfo",
        "VkSubmitInfo",
        "VkRenderPassBeginInfo",
        "VkAttachmentDescription2",
        "VkSubpassDescription2",
        "VkShaderCreateInfoEXT",
        "VkRenderPassCreateInfo2",
        "VkMemoryAllocateInfo",
        "VkBufferCreateInfo",
        "VkGraphicsPipelineCreateInfo",
        "VkPipelineShaderStageCreateInfo",
        "VkComputePipelineCreateInfo",
    }
    for name, structure in registry.structures.items():
        if structure.tag is None or not edited & set(structure.extends):
            continue
        rest = structure.fields[2:]
        if registry.ash_name(name) or name in registry.copied:
            out.append(f"        {structure.tag} => size_of::<{registry.rust_name(name)}>(),")
        elif all(
            f.type in ("VkBool32", "uint32_t") and not f.pointers and not f.array for f in rest
        ):
            out.append(
                f"        {structure.tag} => size_of::<(vk::BaseInStructure, [u32; {len(rest)}])>(),"
            )
    out += ["        _ => return None,", "    })", "}", ""]

    out.append(
        "/// Every device extension that capture knows, sorted, with the reason if it is hidden."
    )
    out.append("pub static EXTENSIONS: &[(&CStr, Option<&str>)] = &[")
    for name in sorted(n for n, e in registry.extensions.items() if e.get("type") == "device"):
        why = f'Some("{registry.hidden[name]}")' if name in registry.hidden else "None"
        out.append(f'    (c"{name}", {why}),')
    out += [
        "];",
        "",
        "/// Prefixes of the extensions whose commands need queue families of their own.",
    ]
    prefixes = ", ".join(f'"{prefix}"' for prefix in policy.OWN_QUEUE)
    out += [f"pub static OWN_QUEUE: &[&str] = &[{prefixes}];", ""]

    out.append("/// Core functions, each with the name that it has in an extension.")
    out.append("pub static ALIASES: &[(&CStr, &CStr)] = &[")
    for name, function in sorted(registry.functions.items()):
        if (
            len(function.names) > 1
            and not name.startswith("vkCmd")
            and not name.endswith(("KHR", "EXT"))
        ):
            alias = min(function.names[:-1], key=lambda n: not n.endswith("KHR"))
            out.append(f'    (c"{name}", c"{alias}"),')
    return "\n".join([*out, "];", ""])

"""The list's `Command`, and the table of the next layer's functions."""

from . import policy
from .registry import Function, Registry, snake
from .structures import copy_field


def pattern(command: Function) -> str:
    return f"{command.name[5:]} {{ {', '.join(f.name for f in command.fields[1:])} }}"


def state_mask(command: Function) -> str:
    """Which parts of its state a command writes: stencil faces, a range of an array, or all."""
    names = [f.name for f in command.fields[1:]]
    if "face_mask" in names:
        return "face_mask.as_raw().into()"
    if names[0].startswith("first_"):
        return f"bit_range({names[0]}, {names[1]})"
    return "1"


def commands(registry: Registry) -> str:
    out = ["/// A command with its arguments.", "#[derive(Clone, Copy)]", "pub enum Command {"]
    out += [f"    /// {doc}\n    {variant}," for variant, doc in policy.OWN_COMMANDS.items()]
    out += [
        f"    {c.name[5:]} {{ {registry.parameters(c.fields[1:])} }}," for c in registry.commands
    ]
    out += ["}", "", "impl Command {"]

    out += [
        "    /// Copies what the arguments point to.",
        "    pub(crate) unsafe fn detach(&mut self, bump: &Bump) {",
    ]
    out.append("        match self {")
    for c in registry.commands:
        body = "".join(copy_field(registry, f, c.fields, "*") for f in c.fields[1:])
        if c.name in policy.COPIED_BY_HAND:
            out.append(f"            Self::{c.name[5:]} {{ .. }} => copy::irregular(bump, self),")
        elif body:
            out.append(f"            Self::{pattern(c)} => {{ {body}}}")
    out += ["            _ => {}", "        }", "    }", ""]

    out += ["    /// Records the command in the next layer. The layer's own commands do nothing."]
    out += [
        "    pub unsafe fn replay(&self, next: &Next, target: vk::CommandBuffer) {",
        "        match *self {",
    ]
    for c in registry.commands:
        arguments = ", ".join(["target", *(f.name for f in c.fields[1:])])
        out.append(f"            Self::{pattern(c)} => next.{snake(c.name[2:])}({arguments}),")
    out += ["            _ => {}", "        }", "    }", ""]

    out += [
        "    /// For a command that sets state: a number for its kind, and the parts that it writes."
    ]
    out += [
        "    pub(crate) fn state(&self) -> Option<(usize, u128)> {",
        "        Some(match *self {",
    ]
    prefixes = ("vkCmdSet", "vkCmdBind", "vkCmdPush")
    states = [
        c
        for c in registry.commands
        if c.name.startswith(prefixes) and not c.name.startswith(policy.NOT_STATE)
    ]
    for kind, c in enumerate(states):
        mask = "1" if "Descriptor" in c.name else state_mask(c)
        out.append(f"            Self::{pattern(c)} => ({kind}, {mask}),")
    out += ["            _ => return None,", "        })", "    }", ""]
    out += [f"    pub(crate) const STATE_KINDS: usize = {len(states)};", ""]

    for name, doc, words in [
        (
            "draws",
            "reads graphics state",
            policy.DRAWS,
        ),
        ("dispatches", "reads compute or ray tracing state", ("CmdDispatch", "CmdTraceRays")),
    ]:
        variants = " | ".join(
            f"Self::{c.name[5:]} {{ .. }}"
            for c in registry.commands
            if any(w in c.name for w in words)
        )
        out += [
            f"    /// The command {doc}.",
            f"    pub(crate) fn {name}(&self) -> bool {{ matches!(self, {variants}) }}",
        ]
    return "\n".join([*out, "}", ""])


def table(registry: Registry) -> str:
    functions = registry.commands + registry.calls
    out = [
        f"pub(super) const COUNT: usize = {len(functions)};",
        "",
        "pub(super) static NAMES: [&[&CStr]; COUNT] = [",
    ]
    out += ["    &[" + ", ".join(f'c"{name}"' for name in f.names) + "]," for f in functions]
    out += ["];", "", "impl Next {"]
    for index, f in enumerate(functions):
        signature = ", ".join(registry.rust_type(field, True) for field in f.fields)
        arguments = ", ".join(field.name for field in f.fields)
        returns = registry.returns(f)
        out.append(
            f"    #[inline] pub unsafe fn {snake(f.name[2:])}(&self, {registry.parameters(f.fields)}){returns} {{"
        )
        out.append(
            f'        transmute::<Function, unsafe extern "system" fn({signature}){returns}>(self.get({index}))({arguments})'
        )
        out.append("    }")
    return "\n".join([*out, "}", ""])

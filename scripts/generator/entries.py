"""The layer's device-level entry points."""

from . import policy
from .commands import pattern
from .registry import Function, Registry, snake


def entries(registry: Registry) -> str:
    out = []
    rows: list[tuple[str, str, str]] = []

    def entry(function: Function, need: str, body: str) -> None:
        name = snake(function.name[2:])
        signature = f"{name}({registry.parameters(function.fields)}){registry.returns(function)}"
        out.append(f'unsafe extern "system" fn {signature} {{\n    {body}\n}}')
        rows.extend((alias, need, name) for alias in function.names)

    for command in registry.commands:
        tracked = command.name in policy.TRACKED or any(w in command.name for w in policy.DRAWS)
        need = "MeshDraw" if "DrawMeshTasks" in command.name else "Tracking" if tracked else "Mesh"
        entry(command, need, f"record(command_buffer, Command::{pattern(command)})")
    needs = {name: need for need, names in policy.HOOKS.items() for name in names.split()}
    for call in registry.calls:
        short, method = call.name[2:], snake(call.name[2:])
        handle = call.fields[0].name
        everything = ", ".join(f.name for f in call.fields)
        if short in policy.SETTLED:
            body = f"{{ d.settle({policy.SETTLED[short]}); d.next().{method}({everything}) }}"
            entry(call, "Mesh", f'call("{call.name}", {handle}, |d| {body})')
        elif short in needs:
            arguments = ", ".join(f.name for f in call.fields if f.type != "VkDevice")
            if "DebugUtils" in short:
                # The loader takes these from the instance, so every device gets them.
                body = f"call_or_pass(Need::Mesh, {handle}, |d| d.{method}({arguments}), |next| next.{method}({everything}))"
            else:
                body = f'call("{call.name}", {handle}, |d| d.{method}({arguments}))'
            entry(call, needs[short], body)

    out += ["", "pub fn find(name: &[u8]) -> Option<(Need, *const ())> {", "    Some(match name {"]
    out += [
        f'        b"{alias}" => (Need::{need}, {name} as _),' for alias, need, name in sorted(rows)
    ]
    return "\n".join([*out, "        _ => return None,", "    })", "}", ""])

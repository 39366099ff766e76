//! Every test that needs a driver, in one program so that it is linked once. A module is a topic.
#![allow(unexpected_cfgs, reason = "inventory names systems that this compiler does not know")]

mod bindings;
mod conformance;
mod device;
mod draws;
mod harness;
mod interfaces;
mod loader;
mod modules;
mod multiview;
mod out_of_range;
mod outputs;
mod payloads;
mod primitives;
mod rasterization;
mod recompiled;
mod wgpu;
mod workgroups;

fn main() {
    meshemu_tests::main();
}

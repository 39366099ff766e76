//! Every test that needs a driver, in one program so that it is linked once. A module is a topic.
#![allow(unexpected_cfgs, reason = "inventory names systems that this compiler does not know")]

mod arena;
mod barycentrics;
mod bench;
mod bindings;
mod bundling;
mod classic;
mod command;
mod conformance;
mod culling;
mod cuts;
mod deferred;
mod dependent_passes;
mod derivatives;
mod descriptors;
mod device;
mod diagnostics;
mod draws;
mod extensions;
mod faults;
mod generated;
mod harness;
mod identifiers;
mod install;
mod interfaces;
mod joined_passes;
mod layer_order;
mod libraries;
mod limits;
mod loader;
mod modules;
mod multiview;
mod offline;
mod ordering;
mod out_of_range;
mod outputs;
mod packages;
mod payloads;
mod platforms;
mod player;
mod present;
mod primitives;
mod queries;
mod queues;
mod rasterization;
mod recompiled;
mod recording;
mod renderdoc;
mod repairs;
mod rounds;
mod scene;
mod settings;
mod shader_objects;
mod shading_rates;
mod splits;
mod state;
mod streams;
mod subpasses;
mod vertex_owners;
mod vertex_work;
mod wgpu;
mod windows;
mod workgroups;

fn main() {
    meshemu_tests::main();
}

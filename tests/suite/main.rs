//! Every test that needs a driver, in one program so that it is linked once. A module is a topic.
#![allow(unexpected_cfgs, reason = "inventory names systems that this compiler does not know")]

mod conformance;
mod harness;

fn main() {
    meshemu_tests::main();
}

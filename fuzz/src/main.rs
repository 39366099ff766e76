#![no_main]

mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::exercise(&bytemuck::pod_collect_to_vec(bytes));
});

//! `scripts/conformance`, with a stand-in for deqp-vk that fails in every way that the real one can.

use std::fs;

use meshemu_tests::*;

cases! {
    On::BARE | On::MESA_ONLY =>
        survives_crashes_and_hangs,
        selects_and_samples,
        stops_at_the_time_limit,
        compares_with_the_driver_alone,
        reports_a_crash_outside_a_case,
        refuses_a_layer_that_does_not_load;
}

const DEQP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/suite/conformance/deqp.py");

/// The exit status, and the output with each run of white space as one space.
fn script(arguments: &[&str]) -> (i32, String) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/conformance");
    let mut command = std::process::Command::new(script);
    command.env_remove("MESHEMU_ENABLE").current_dir(scratch());
    let output = command.args(arguments).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn through_layer(arguments: &[&str]) -> (i32, String) {
    script(&[&[DEQP, "--layer", layer_path().to_str().unwrap()], arguments].concat())
}

#[track_caller]
fn expect((status, text): (i32, String), expected: i32, parts: &[&str]) {
    assert!(status == expected && parts.iter().all(|part| text.contains(part)), "{status}: {text}");
}

fn survives_crashes_and_hangs() {
    let outcome = through_layer(&["--jobs", "2", "--timeout", "8", "--results", "results"]);
    let parts = [
        "bad.crash: Crash (SIGABRT | last words)",
        "bad.hang: Timeout",
        "bad.lost: DeviceLost",
        "ext.bad 1 4 0 0",
        "ext.good 20 0 1 0",
        "total 21 4 1 0",
    ];
    expect(outcome, 1, &parts);
    let text = fs::read_to_string(scratch().join("results")).unwrap();
    let results: Vec<serde_json::Value> =
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(results.len(), 26);
    let failed = results.iter().find(|result| result["status"] == "Fail").unwrap();
    assert_eq!(failed["message"], "a \"wrong\" (pixel)");
}

fn selects_and_samples() {
    let sample = ["--exclude", "*.bad.*", "--sample", "3", "--jobs", "1", "--results", "results"];
    expect(through_layer(&sample), 0, &["total 3 0 0 0"]);
    let results = fs::read_to_string(scratch().join("results")).unwrap();
    assert!(["pass0\"", "pass7\"", "pass14\""].iter().all(|case| results.contains(case)));

    fs::write(scratch().join("list"), "dEQP-VK.mesh_shader.ext.bad.pass\ndEQP-VK.missing.case\n")
        .unwrap();
    expect(through_layer(&["--list", "list"]), 1, &["total 1 0 0 1"]);
    expect(through_layer(&["--cases", "nothing"]), 2, &["no case matches"]);
}

fn stops_at_the_time_limit() {
    expect(through_layer(&["--cases", "*.hang", "--time-limit", "1"]), 1, &["total 0 0 0 1"]);
}

fn compares_with_the_driver_alone() {
    let alone = [DEQP, "--without-layer", "--cases", "*.layered", "--results", "before"];
    expect(script(&alone), 0, &["total 1 0 0 0"]);
    expect(through_layer(&["--cases", "*.layered", "--results", "after"]), 1, &["total 0 1 0 0"]);
    let change = "From pass to fail: 1 dEQP-VK.other.layered: Fail (the layer is loaded)";
    expect(script(&["--compare", "before", "after"]), 1, &[change]);
    expect(script(&["--compare", "after", "before"]), 0, &["From fail to pass: 1"]);
    expect(script(&["--compare", DEQP, "after"]), 2, &["is not a results file"]);
}

fn reports_a_crash_outside_a_case() {
    let parts = ["SIGABRT after dEQP-VK.other.crash_at_exit", "total 1 0 0 0"];
    expect(through_layer(&["--cases", "*.crash_at_exit"]), 1, &parts);
}

fn refuses_a_layer_that_does_not_load() {
    expect(script(&[DEQP, "--layer", DEQP]), 2, &["the loader did not load the layer"]);
}

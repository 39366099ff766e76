//! Settings as people type them, and the log, as they reach a running layer. The `manifest` crate
//! tests each spelling.

use std::fs;

use meshemu_tests::*;

use crate::loader::draw_a_pixel;

cases! {
    On::BARE =>
        no_filter_for_more_hides_a_warning,
        the_log_is_empty_or_starts_with_the_library,
        a_file_typed_by_hand_is_obeyed;
}

fn log_with(variables: &[(&str, &str)]) -> String {
    apart(target(), variables, || {
        draw_a_pixel(&Gpu::new());
        fs::read_to_string(std::env::var_os("MESHEMU_LOG_FILE").unwrap()).unwrap()
    })
}

fn no_filter_for_more_hides_a_warning() {
    for (filter, warns, from_layer, from_runtime) in [
        ("meshemu=debug", true, true, true),
        ("meshemu_runtime=info", true, false, true),
        ("VkLayer_meshemu::logging=info", true, true, false),
        ("meshemu_layer=warning,meshemu=info", true, false, true),
        ("error,meshemu_runtime", false, false, true),
    ] {
        let log = log_with(&[("MESHEMU_LOG", filter), ("MESHEMU_ARENA", "5")]);
        let says = [r#""MESHEMU_ARENA""#, "arena_mib: None", "offering"].map(|s| log.contains(s));
        assert_eq!(says, [warns, from_layer, from_runtime], "{filter}: {log}");
    }
}

fn the_log_is_empty_or_starts_with_the_library() {
    assert_eq!(log_with(&[("MESHEMU_LOG", "")]), "");
    let (version, path) = (env!("CARGO_PKG_VERSION"), layer_path().canonicalize().unwrap());
    let first = format!("meshemu {version} is on, loaded from {path:?}\n");
    for variable in [("MESHEMU_LOG", "info"), ("MESHEMU_REPAIR", "everything")] {
        let log = log_with(&[variable]);
        assert!(log.starts_with(&first) && log.matches("is on,").count() == 1, "{log}");
    }
}

fn a_file_typed_by_hand_is_obeyed() {
    let (file, stats) = (scratch().join("mine.txt"), scratch().join("C#").join("stats.json"));
    fs::create_dir_all(stats.parent().unwrap()).unwrap();
    let text = format!("meshemu.stats = {}\r\nARENA_MIB = \"2 MiB\"\r\nlog=1", stats.display());
    fs::write(&file, [b"# f\xfcr das Spiel\r\n", text.as_bytes()].concat()).unwrap();
    let log = log_with(&[("VK_LAYER_SETTINGS_PATH", file.to_str().unwrap()), ("MESHEMU_LOG", "")]);
    assert!(log.contains("arena_mib: Some(2),") && !log.contains("WARN"), "{log}");
    assert_eq!(serde_json::from_slice::<Stats>(&fs::read(stats).unwrap()).unwrap().draws, 1);
}

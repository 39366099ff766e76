use std::ffi::OsString;
use std::fs;

use meshemu_manifest::*;
use serde_json::Value;

fn load(application: &[(&str, &str)], environment: &[(&str, &str)]) -> (Settings, Vec<String>) {
    let application: Vec<_> = application.iter().map(|&(k, v)| (k.into(), v.into())).collect();
    let (settings, warnings) = Settings::load_from(&application, |name| {
        environment.iter().find(|entry| entry.0 == name).map(|entry| OsString::from(entry.1))
    });
    (settings, warnings.iter().map(Warning::to_string).collect())
}

fn load_file(text: impl AsRef<[u8]>) -> (Settings, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("vk_layer_settings.txt"), text).unwrap();
    load(&[], &[("VK_LAYER_SETTINGS_PATH", folder.path().to_str().unwrap())])
}

fn manifest(activation: Activation) -> Value {
    let text = Target::HOST.manifest(activation, "./a \"b\"\\c.so".as_ref()).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["layer"].take()
}

#[test]
fn every_variable_is_read() {
    let (settings, warnings) = load(
        &[],
        &[
            ("MESHEMU_DISABLE", "1"),
            ("MESHEMU_FORCE", " True "),
            ("MESHEMU_ARENA_MIB", "1024"),
            ("MESHEMU_OPTIMIZE", "off"),
            ("MESHEMU_REPAIR", "defer-geometry-emits, Clip-Cull-Strip"),
            ("MESHEMU_BARYCENTRICS", "ON"),
            ("MESHEMU_LOG", "warn, meshemu_runtime=debug"),
            ("MESHEMU_LOG_FILE", "a b.log"),
            ("MESHEMU_STATS", "s.json"),
            ("MESHEMU_DUMP", "d"),
        ],
    );
    let expected = Settings {
        disable: true,
        force: true,
        arena_mib: 1024,
        log: Some("warn,meshemu_runtime=debug".into()),
        log_file: Some("a b.log".into()),
        stats: Some("s.json".into()),
        dump: Some("d".into()),
        optimize: Choice::Only(vec![]),
        repair: Choice::Only(vec![Repair::DeferGeometryEmits, Repair::ClipCullStrip]),
        barycentrics: Barycentrics::On,
    };
    assert_eq!((settings, warnings), (expected, vec![]));
}

#[test]
fn a_bad_value_is_ignored_with_its_name_and_what_is_accepted() {
    for (variable, value, accepted) in [
        ("MESHEMU_FORCE", "2", "1 or 0"),
        ("MESHEMU_ARENA_MIB", "0", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "1025", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "64\nMiB", "from 1 to 1024"),
        ("MESHEMU_OPTIMIZE", "cull,fast", "move-vertex-work, cull"),
        ("MESHEMU_BARYCENTRICS", "maybe", "auto, on, off"),
        ("MESHEMU_LOG", "verbose", "warn, info"),
        ("MESHEMU_LOG", "meshemu=loud", "TARGET=LEVEL"),
    ] {
        let (settings, warnings) = load(&[], &[(variable, value)]);
        assert_eq!(settings, Settings::default());
        let [warning] = &warnings[..] else { panic!("{variable}={value}: {warnings:?}") };
        assert!(warning.contains(variable) && warning.contains(accepted), "{warning}");
        assert!(!warning.contains('\n'), "{warning}");
    }
}

#[test]
fn the_environment_wins_over_the_file_and_the_file_over_the_application() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("vulkan/settings.d");
    fs::create_dir_all(&folder).unwrap();
    let text = "meshemu_mesh_shader.arena_mib = 2\nmeshemu_mesh_shader.stats = file\n";
    fs::write(folder.join("vk_layer_settings.txt"), text).unwrap();
    let (settings, warnings) = load(
        &[("arena_mib", "1"), ("stats", "application"), ("force", "true")],
        &[
            ("XDG_DATA_HOME", data.path().to_str().unwrap()),
            ("MESHEMU_STATS", "environment"),
            ("MESHEMU_ARENA_MIB", "lots"),
            ("MESHEMU_FORCE", ""),
        ],
    );
    assert_eq!(settings.stats, Some("environment".into()));
    assert_eq!((settings.arena_mib, settings.force, warnings.len()), (2, true, 1));
}

#[test]
fn a_file_saved_on_windows_is_read_and_other_layers_lines_are_left() {
    let (settings, warnings) = load_file(
        "\u{feff}meshemu_mesh_shader.force=true # why\r\n\r\n\
         khronos_validation.force = nonsense\r\n\
         # meshemu_mesh_shader.disable = true\r\n\
         meshemu_mesh_shader.stats = \r\n\
         \tmeshemu_mesh_shader.dump = C:\\My Games\\a=b \r\n",
    );
    let dump = Some(r"C:\My Games\a=b".into());
    assert_eq!(settings, Settings { force: true, dump, ..Settings::default() });
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn mistakes_in_the_file_are_reported() {
    let (_, warnings) = load_file("\nmeshemu_mesh_shader.arena = 5\nmeshemu_mesh_shader.force 1");
    assert!(warnings[0].contains("line 2") && warnings[0].contains("arena_mib"), "{warnings:?}");
    assert!(warnings[1].contains("line 3: expected NAME = VALUE"), "{warnings:?}");
    let (_, warnings) = load_file(b"\xff\xfem\0");
    assert!(warnings[0].contains("UTF-8"), "{warnings:?}");
}

#[test]
fn the_manifests_defaults_are_the_layers() {
    let layer = manifest(Activation::Explicit);
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let described = layer["features"]["settings"].as_array().unwrap();
    let defaults: Vec<_> =
        described.iter().map(|entry| (text(&entry["key"]), text(&entry["default"]))).collect();
    assert_eq!(defaults.len(), SETTINGS.len());
    let expected = Settings { log: Some("warn".into()), ..Settings::default() };
    assert_eq!(Settings::load_from(&defaults, |_| None), (expected, vec![]));
}

#[test]
fn both_manifests_name_one_layer_and_no_device_extension() {
    let [implicit, explicit] = Activation::ALL.map(manifest);
    for layer in [&implicit, &explicit] {
        assert_eq!(layer["name"], LAYER_NAME);
        assert_eq!(layer["library_path"], "./a \"b\"\\c.so");
        assert_eq!(layer["device_extensions"], Value::Null);
    }
    assert_eq!(implicit["enable_environment"]["MESHEMU_ENABLE"], "1");
    assert_eq!(explicit["enable_environment"], Value::Null);
}

#[test]
fn the_settings_page_is_current() {
    let page = include_str!("../../docs/settings.md");
    assert!(page == reference_page(), "regenerate docs/settings.md as its first lines say");
}

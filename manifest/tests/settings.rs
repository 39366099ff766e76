use std::{env, fs};

use meshemu_manifest::*;
use serde_json::Value;

fn load(application: &[(&str, &str)], environment: &[(&str, &str)]) -> (Settings, Vec<String>) {
    let application: Vec<_> =
        application.iter().map(|&(k, v)| LayerSetting { key: k.into(), value: v.into() }).collect();
    let environment = environment.iter().map(|&(name, value)| (name.into(), value.into()));
    let Loaded { settings, warnings } = Settings::load_from(&application, environment);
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
            ("MESHEMU_CUT_PRIMITIVES", "1"),
            ("MESHEMU_REPAIR", "defer-geometry-emits, Clip-Cull-Strip"),
            ("MESHEMU_BARYCENTRICS", "ON"),
            ("MESHEMU_LOG", "warn, meshemu_runtime=debug"),
            ("MESHEMU_LOG_FILE", "a b.log"),
            ("MESHEMU_STATS", "s.json"),
            ("MESHEMU_DUMP", "d"),
            ("MESHEMU_CACHE", "c"),
            ("MESHEMU_HISTORY", "off"),
        ],
    );
    let expected = Settings {
        disable: true,
        force: true,
        arena_mib: Some(1024),
        log: Some("warn,meshemu_runtime=debug".into()),
        log_file: Some("a b.log".into()),
        stats: Some("s.json".into()),
        dump: Some("d".into()),
        cache: Storage::In("c".into()),
        history: Storage::Off,
        optimize: Choice::Only(vec![]),
        cut_primitives: Some(1),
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
        ("MESHEMU_ARENA_MIB", "64\n32", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "1.000", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "1,024", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "1.5", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "2G", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "512K", "from 1 to 1024"),
        ("MESHEMU_ARENA_MIB", "64 bytes", "from 1 to 1024"),
        ("MESHEMU_OPTIMIZE", "-cull", "move-vertex-work, cull"),
        ("MESHEMU_OPTIMIZE", ",", "move-vertex-work, cull"),
        ("MESHEMU_OPTIMIZE", "cull,fast", "move-vertex-work, cull"),
        ("MESHEMU_OPTIMIZE", "auto,no-fast", "no-NAME"),
        ("MESHEMU_OPTIMIZE", "auto,off", "no-NAME"),
        ("MESHEMU_CUT_PRIMITIVES", "-1", "auto, off, or a whole number"),
        ("MESHEMU_CUT_PRIMITIVES", "8.192", "auto, off, or a whole number"),
        ("MESHEMU_CUT_PRIMITIVES", "4294967296", "up to 4294967295"),
        ("MESHEMU_BARYCENTRICS", "maybe", "auto, on, general, off"),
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
    assert_eq!((settings.arena_mib, settings.force, warnings.len()), (Some(2), true, 1));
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
    for (line, says) in [
        (&b"meshemu_mesh_shaders.force = 1"[..], "meshemu_mesh_shaders.force"),
        (b"meshmeu.force = 1", "meshmeu.force"),
        (b"froce = 1", "froce"),
        (b"MESHEMU_ENABLE=1", "MESHEMU_ENABLE"),
        (b"meshemu.force: 1", "expected NAME = VALUE"),
        (b"stats: s.json", "expected NAME = VALUE"),
        (b"dump = caf\xe9", "dump: ignoring \"caf\u{fffd}\"; save the file as UTF-8"),
    ] {
        let (settings, warnings) = load_file(line);
        assert_eq!(settings, Settings::default());
        assert_one(&warnings, &["line 1", says]);
    }
}

#[test]
fn a_list_is_exact_unless_it_holds_auto_or_a_negation() {
    for (value, cull, moved) in [
        ("auto", None, None),
        ("auto,", None, None),
        ("cull", Some(true), Some(false)),
        ("auto,cull", Some(true), None),
        ("no-cull", Some(false), None),
        ("move-vertex-work,no-cull", Some(false), Some(true)),
        ("no-cull,cull", Some(true), None),
    ] {
        let optimize = load(&[], &[("MESHEMU_OPTIMIZE", value)]).0.optimize;
        let forced =
            [Optimization::Cull, Optimization::MoveVertexWork].map(|one| optimize.forced(one));
        assert_eq!(forced, [cull, moved], "{value}");
    }
}

#[track_caller]
fn assert_one(warnings: &[String], parts: &[&str]) {
    let says_all = |warning: &String| parts.iter().all(|part| warning.contains(part));
    assert!(matches!(warnings, [warning] if says_all(warning)), "{parts:?}: {warnings:?}");
}

/// Each group starts with the documented spelling.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("arena_mib", &["128", "128M", "128 MiB", "128mb", "128.0", "0.125G", "131072 KiB"]),
    ("arena_mib", &["1024", "1G", "1 GiB"]),
    ("arena_mib", &["auto", "Default"]),
    ("force", &["1", "TRUE", "yes", "On"]),
    ("optimize", &["off", "0", "none", "False"]),
    ("optimize", &["auto", "1", "on", "default"]),
    ("optimize", &["cull,move-vertex-work", "Cull move_vertex_work", "cull; move-vertex-work,"]),
    ("optimize", &["auto,no-cull", "no-cull", "No_Cull; default"]),
    (
        "repair",
        &["clip-cull-strip,defer-geometry-emits", "[clip-cull-strip, defer-geometry-emits]"],
    ),
    ("cut_primitives", &["auto", "On", "default"]),
    ("cut_primitives", &["off", "0", "None"]),
    ("cut_primitives", &["4096"]),
    ("barycentrics", &["on", "1", "true"]),
    ("barycentrics", &["off", "0", "none"]),
    ("cache", &["off", "0", "none"]),
    ("history", &["auto", "1", "On", "default"]),
    ("history", &["off", "0", "No", "false"]),
    ("log", &["warn", "warning", "WARN"]),
    ("log", &["info", "1"]),
    (
        "log",
        &["meshemu_layer=warn,error", "VkLayer_meshemu = warning, err", "Meshemu-Layer=warn err"],
    ),
    ("stats", &["C:\\Jo's games\\C#\\é.json"]),
    ("stats", &["", "off", "0"]),
];

#[test]
fn a_setting_means_the_same_however_it_is_typed() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pick = |options: &[&'static str]| options[random.usize(..options.len())];
    for &(key, values) in SPELLINGS {
        let (clean, warnings) = load(&[(key, values[0])], &[]);
        assert_eq!(warnings, [""; 0]);
        let is_default = matches!(values[0], "auto" | "");
        assert_eq!(clean == Settings::default(), is_default, "{key} = {}", values[0]);
        let expected = (clean, vec![]);
        for value in values.iter().cycle().take(40) {
            let quote = pick(&["", "", "\"", "'"]);
            let value = format!("{quote}{value}{quote}{}", pick(&["", " "]));
            let prefix = pick(&["meshemu_", "meshemu.", "meshemu_mesh_shader.", "VK_MESHEMU_"]);
            let name = format!("{prefix}{}", key.replace('_', pick(&["_", "-"])));
            let name = if pick(&["", "upper"]).is_empty() { name } else { name.to_uppercase() };
            assert_eq!(load(&[], &[(&name, &value)]), expected, "{name}={value}");
            assert_eq!(load(&[(&name, &value)], &[]), expected, "{name}={value}");

            let name = if pick(&["", "", "bare"]).is_empty() { &name } else { key };
            let end = pick(&["\n", "\r\n", "\r"]);
            let text = format!(
                "{}{end}{}{name}{}{value}{}{}",
                pick(&["", "# force = 1", "; a note", "// a note", "[meshemu]", "other.log = 3"]),
                pick(&["", "\t", "export ", "set "]),
                pick(&["=", " = ", "\u{a0}=\t"]),
                pick(&["", " # it's \"why\""]),
                pick(&["", end]),
            );
            let bytes: Vec<u8> = match pick(&["UTF-8", "marked", "Latin-1", "UTF-16"]) {
                "marked" => format!("\u{feff}{text}").into(),
                "Latin-1" => [b"# gr\xf6\xdfer\n", text.as_bytes()].concat(),
                "UTF-16" => [0xfeff]
                    .into_iter()
                    .chain(text.encode_utf16())
                    .flat_map(u16::to_le_bytes)
                    .collect(),
                _ => text.clone().into(),
            };
            assert_eq!(load_file(bytes), expected, "{text:?}");
        }
    }
}

#[test]
fn a_path_keeps_its_hash_or_says_where_it_was_cut() {
    for (typed, path, is_doubted) in [
        ("mods/C#/a#1", "mods/C#/a#1", false),
        ("a#1 # why", "a#1", false),
        ("\"Game #2/a # b\" # why", "Game #2/a # b", false),
        ("Game #2/a", "Game", true),
        ("Game # 2/a", "Game", true),
        ("C# games", "C", true),
    ] {
        let (settings, warnings) = load_file(format!("force=1#why\ndump = {typed}"));
        assert_eq!((settings.force, settings.dump), (true, Some(path.into())));
        match is_doubted {
            true => assert_one(&warnings, &["line 2: dump", "in quotes"]),
            false => assert_eq!(warnings, [""; 0]),
        }
    }
}

#[test]
fn a_tilde_is_the_home_folder() {
    let (settings, _) = load_file("dump = ~/shaders\nstats = ~stats");
    assert_eq!(settings.dump, Some(env::home_dir().unwrap().join("shaders")));
    assert_eq!(settings.stats, Some("~stats".into()));
}

#[test]
fn a_doubtful_value_is_used_with_a_warning() {
    for (variable, value, why) in [
        ("MESHEMU_DUMP", "1", "not a switch"),
        ("MESHEMU_DUMP", "$HOME/shaders", "not expanded"),
        ("MESHEMU_STATS", "%TEMP%\\s.json", "not expanded"),
        ("MESHEMU_STATS", "\"s.json", "quote"),
        ("MESHEMU_STATS", "s.json ; why", "only # ends"),
        ("MESHEMU_LOG", "info,runtime=debug", "nothing logs as \"runtime\""),
        ("MESHEMU_LOG", "meshemu_runtme::submit", "nothing logs as \"meshemu_runtme\""),
    ] {
        let (settings, warnings) = load(&[], &[(variable, value)]);
        assert_ne!(settings, Settings::default());
        assert_one(&warnings, &[variable, why]);
    }
}

#[test]
fn a_misspelt_variable_is_named_and_other_programs_variables_are_left() {
    for name in ["MESHEMU_ARENA", "MESHEMU_OPTIMISE", "MESHMEU_FORCE", "MESEMU_LOG", "meshemu_x"] {
        let (settings, warnings) = load(&[], &[(name, "1")]);
        assert_eq!(settings, Settings::default());
        assert_one(&warnings, &[&format!("{name:?}"), "MESHEMU_ARENA_MIB"]);
    }
    assert_one(&load(&[], &[("MESHEMU_ENABLE", "true")]).1, &["MESHEMU_ENABLE", "only 1"]);
    let others =
        ["FORCE", "LOG", "MESA_LOG", "RUST_LOG", "VK_LOG", "MESHEMU_ENABLE", "MESHEMU_TEST_GPU"];
    assert_eq!(load(&[], &others.map(|name| (name, "1"))), (Settings::default(), vec![]));
}

#[test]
fn the_documented_variable_wins_over_another_spelling() {
    let (settings, _) = load(&[], &[("MESHEMU_ARENA_MIB", "2"), ("meshemu_arena_mib", "3")]);
    assert_eq!(settings.arena_mib, Some(2));
}

#[test]
fn a_named_file_that_is_not_read_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path().to_str().unwrap();
    let (named, variable) = (format!("{top}/mine.txt"), "VK_LAYER_SETTINGS_PATH");
    assert_one(&load(&[], &[(variable, &named)]).1, &[variable, "mine.txt", "No such file"]);
    assert_one(&load(&[], &[(variable, top)]).1, &["vk_layer_settings.txt", "No such file"]);

    fs::write(&named, "force = 1").unwrap();
    let environment = [(variable, &*format!("\"{named}\"")), ("XDG_DATA_HOME", top)];
    assert_eq!(load(&[], &environment), (Settings { force: true, ..Settings::default() }, vec![]));

    fs::create_dir_all(format!("{top}/vulkan/settings.d")).unwrap();
    fs::write(format!("{top}/vulkan/settings.d/vk_layer_settings.txt"), "").unwrap();
    assert_one(&load(&[], &environment).1, &["mine.txt", "settings.d", "comes first"]);
}

#[test]
fn the_manifests_defaults_are_the_layers() {
    let layer = manifest(Activation::Explicit);
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let described = layer["features"]["settings"].as_array().unwrap();
    let defaults: Vec<_> = described
        .iter()
        .map(|entry| LayerSetting { key: text(&entry["key"]), value: text(&entry["default"]) })
        .collect();
    assert_eq!(defaults.len(), SETTINGS.len());
    let expected = Settings { log: Some("warn".into()), ..Settings::default() };
    assert_eq!(Settings::load_from(&defaults, []), Loaded { settings: expected, warnings: vec![] });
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

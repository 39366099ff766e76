//! Where the library, drivers and tools are, and the variables that put them in a process.

use std::ffi::OsStr;
use std::os::unix::{fs::symlink, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use meshemu_manifest::{Target, write_manifests};
use serde_json::json;

bitflags::bitflags! {
    /// The targets that a test runs on, one process each.
    ///
    /// With `MESHEMU_TEST_GPU=1` the machine's own driver replaces both lavapipes, and the layer
    /// is always forced.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct On: u32 {
        /// Debian 12's lavapipe and loader, through the layer, with validation below it.
        const EMULATED = 1;
        /// `EMULATED` without validation, which hides some crashes.
        const BARE = 1 << 1;
        /// `EMULATED` with `MESHEMU_OPTIMIZE=off`.
        const UNOPTIMIZED = 1 << 2;
        /// The current lavapipe and loader under `MESHEMU_FORCE=1`, with validation below.
        const FORCED = 1 << 3;
        /// `FORCED` without validation.
        const FORCED_BARE = 1 << 4;
        /// The current lavapipe's own mesh shaders, with validation: a check of the test itself.
        const NATIVE = 1 << 5;
        /// `NATIVE` on a real GPU alone, for what lavapipe gets wrong.
        const GPU_NATIVE = 1 << 6;
        /// RADV's compiler for an RX 580, through the layer. It has no memory and runs nothing, so
        /// the test passes when it starts to record, having built its pipelines.
        const POLARIS = 1 << 7;
        /// No driver of its own: the test starts programs, or needs no Vulkan.
        const HOST = 1 << 8;
        /// `EMULATED` on Chromium's SwiftShader, a second driver that has no mesh shaders.
        const SWIFTSHADER = 1 << 9;
        /// What `POLARIS` becomes under `scripts/test-fake-gpus`. The driver has memory and takes
        /// submissions, but runs nothing, so the test passes when its first frame is submitted.
        const FAKE_GPU = 1 << 10;

        /// A mark: the test needs Mesa or a window, and is left out on a real GPU.
        const MESA_ONLY = 1 << 16;
        /// A mark: the test runs on a real GPU alone.
        const GPU_ONLY = 1 << 17;
        /// A mark: the test runs only with `--ignored` or `--include-ignored`.
        const SLOW = 1 << 18;
        /// A mark: as `SLOW`, except on a real GPU.
        const SLOW_ON_CPU = 1 << 19;

        const LAYER = Self::EMULATED.bits() | Self::BARE.bits();
        const ALL = Self::LAYER.bits() | Self::NATIVE.bits();
        /// `ALL` for features that Debian's lavapipe lacks.
        const MODERN = Self::FORCED.bits() | Self::FORCED_BARE.bits() | Self::NATIVE.bits();
        /// `ALL`, and every other way in which a shader is rewritten or compiled.
        const SHADER = Self::ALL.bits() | Self::UNOPTIMIZED.bits() | Self::POLARIS.bits();
        /// `SHADER` for invalid shaders that the layer tolerates.
        const REWRITTEN = Self::SHADER.bits() & !Self::NATIVE.bits();
    }
}

impl On {
    /// The single targets to run on this machine, with their names.
    pub(crate) fn targets(self) -> Vec<(String, On)> {
        let mut all = self - (On::MESA_ONLY | On::GPU_ONLY | On::SLOW | On::SLOW_ON_CPU);
        if env::var_os(FAKE_DRIVER).is_some() {
            all = if all.contains(On::POLARIS) { On::FAKE_GPU } else { On::empty() };
        } else if on_gpu() {
            for (from, to) in [
                (On::FORCED, On::EMULATED),
                (On::FORCED_BARE, On::BARE),
                (On::GPU_NATIVE, On::NATIVE),
                (On::POLARIS, On::empty()),
                (On::SWIFTSHADER, On::empty()),
            ] {
                if all.contains(from) {
                    all = (all - from) | to;
                }
            }
        }
        if self.contains(if on_gpu() { On::MESA_ONLY } else { On::GPU_ONLY }) {
            return Vec::new();
        }
        (all - On::GPU_NATIVE).iter_names().map(|(name, on)| (name.to_lowercase(), on)).collect()
    }

    /// Whether this target draws through the layer.
    pub fn emulates(self) -> bool {
        !self.intersects(On::NATIVE | On::HOST)
    }
}

/// Names the manifest of a driver whose kernel device is a fake.
const FAKE_DRIVER: &str = "MESHEMU_TEST_FAKE_DRIVER";

/// Whether the machine's own driver is under test.
pub fn on_gpu() -> bool {
    env::var_os("MESHEMU_TEST_GPU").is_some_and(|value| value == "1")
}

/// The conda prefix that `scripts/test` installs.
pub fn tools() -> PathBuf {
    cached("MESHEMU_TEST_TOOLS", "tools")
}

/// Debian 12's loader and drivers, as `scripts/test` unpacks them: libraries in `lib`, and their
/// manifests in `share`. The machine's own Mesa may have mesh shaders, and is never used.
pub fn old_mesa() -> PathBuf {
    cached("MESHEMU_TEST_OLD_MESA", "old-mesa")
}

/// GFXReconstruct's capture layer, as `scripts/test` unpacks it.
pub fn capture_layer() -> PathBuf {
    let libraries = format!("gfxreconstruct/usr/lib/{}-linux-gnu", env::consts::ARCH);
    required(cache().join(libraries).join("libVkLayer_gfxreconstruct.so"))
}

/// The path in `variable`, or else `folder` in the user's cache.
fn cached(variable: &str, folder: &str) -> PathBuf {
    env::var_os(variable).map_or_else(|| cache().join(folder), PathBuf::from)
}

fn cache() -> PathBuf {
    env::var_os("XDG_CACHE_HOME")
        .map_or_else(|| env::home_dir().expect("a home folder").join(".cache"), PathBuf::from)
        .join("meshemu")
}

/// The layer's library: `MESHEMU_TEST_LAYER`, or else freshly built.
pub fn layer_path() -> &'static Path {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| built("MESHEMU_TEST_LAYER", "meshemu-layer", "libVkLayer_meshemu.so"));
    &PATH
}

/// The `meshemu` command: `MESHEMU_TEST_CLI`, or else freshly built.
pub fn cli_path() -> &'static Path {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| built("MESHEMU_TEST_CLI", "meshemu", "meshemu"));
    &PATH
}

/// The path in `variable`, or else the `file` of `package`, built in this program's profile.
pub fn built(variable: &str, package: &str, file: &str) -> PathBuf {
    if let Some(path) = env::var_os(variable) {
        return std::path::absolute(path).unwrap();
    }
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--package", package])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "cannot build {package}; or set {variable}"
    );
    output_dir().join(file)
}

/// Cargo's folder for this profile, or the one that the program was copied to.
pub(crate) fn output_dir() -> PathBuf {
    let exe = env::current_exe().unwrap();
    exe.ancestors().skip(1).find(|dir| !dir.ends_with("deps")).unwrap().to_owned()
}

/// Sets a variable that the loader or the layer reads when the next instance is created.
/// Call it while the process has no instance and no other thread.
pub fn set_env(name: &str, value: impl AsRef<OsStr>) {
    // SAFETY: by the contract above, nothing reads the environment meanwhile.
    unsafe { env::set_var(name, value) }
}

/// How long a process may take before it counts as hung, in seconds.
const TIME_LIMIT: u32 = 120;

/// Tells a process its target.
pub(crate) const TARGET: &str = "MESHEMU_TEST_TARGET";

/// The folder in `XDG_CONFIG_DIRS`, for the tests' own layers, which belong above validation. Loader
/// 1.3.239 orders layers as it finds them, and searches here before `XDG_DATA_HOME`. Within one folder
/// the order would be the file system's.
const UPPER: &str = "upper";

/// One target's driver, loader and layers, installed in a private folder.
pub struct Environment {
    /// `XDG_DATA_HOME`: the loader finds manifests in its `vulkan/*_layer.d`.
    pub dir: PathBuf,
    target: On,
}

impl Environment {
    /// Replaces whatever is in `dir`.
    pub fn new(target: On, dir: &Path) -> Self {
        if dir.exists() {
            fs::remove_dir_all(dir).unwrap();
        }
        fs::create_dir_all(dir.join("lib")).unwrap();
        fs::create_dir_all(dir.join("vulkan/explicit_layer.d")).unwrap();
        fs::create_dir_all(dir.join(UPPER).join("vulkan/explicit_layer.d")).unwrap();
        let environment = Self { dir: dir.to_owned(), target };
        if target.emulates() {
            write_manifests(dir, layer_path(), Target::HOST).unwrap();
        }
        if environment.validates() {
            environment.install_validation();
        }
        if environment.is_modern() && tools().join("lib/libvulkan.so.1").exists() {
            environment.link("libvulkan.so.1");
        }
        if !environment.is_modern() && target != On::HOST {
            environment.install_old_mesa();
        }
        environment
    }

    fn validates(&self) -> bool {
        !self.target.intersects(On::BARE | On::FORCED_BARE | On::HOST)
    }

    fn is_modern(&self) -> bool {
        on_gpu() || self.target.intersects(On::MODERN | On::FAKE_GPU)
    }

    fn driver(&self) -> PathBuf {
        let lavapipe = format!("share/vulkan/icd.d/lvp_icd.{}.json", env::consts::ARCH);
        match self.target {
            On::SWIFTSHADER => "/usr/lib/chromium/vk_swiftshader_icd.json".into(),
            On::FAKE_GPU => env::var_os(FAKE_DRIVER).expect(FAKE_DRIVER).into(),
            _ if self.is_modern() => tools().join(lavapipe),
            _ => self.dir.join("driver.json"),
        }
    }

    fn install_old_mesa(&self) {
        let libraries = fs::read_dir(required(old_mesa().join("lib"))).unwrap().map(Result::unwrap);
        for library in libraries {
            symlink(library.path(), self.dir.join("lib").join(library.file_name())).unwrap();
        }
        // Debian's own manifests name the machine's libraries.
        let name = if self.target == On::POLARIS { "radeon" } else { "lvp" };
        let library = required(self.dir.join(format!("lib/libvulkan_{name}.so")));
        let driver = json!({ "library_path": library, "api_version": "1.3.230" });
        let manifest = json!({ "file_format_version": "1.0.0", "ICD": driver });
        fs::write(self.dir.join("driver.json"), manifest.to_string()).unwrap();
    }

    fn link(&self, library: &str) {
        symlink(required(tools().join("lib").join(library)), self.dir.join("lib").join(library))
            .unwrap();
    }

    fn install_validation(&self) {
        let manifest = "vulkan/explicit_layer.d/VkLayer_khronos_validation.json";
        symlink(required(tools().join("share").join(manifest)), self.dir.join(manifest)).unwrap();
        // The driver is loaded first, and would bring a C++ library too old for validation.
        for library in ["libVkLayer_khronos_validation.so", "libstdc++.so.6", "libgcc_s.so.1"] {
            self.link(library);
        }
    }

    /// A command that runs `program` on this target, and is killed if it hangs.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // SAFETY: `alarm` is async-signal-safe, and its timer survives `exec`.
        unsafe {
            command.pre_exec(|| {
                libc::alarm(TIME_LIMIT);
                Ok(())
            })
        };
        for name in [
            "MESHEMU_ENABLE",
            "MESHEMU_DISABLE",
            "MESHEMU_FORCE",
            "MESHEMU_STATS",
            "MESHEMU_HISTORY",
            "VK_INSTANCE_LAYERS",
            "VK_LAYER_PATH",
            "VK_ADD_LAYER_PATH",
        ] {
            command.env_remove(name);
        }
        command
            .env(TARGET, self.target.bits().to_string())
            .env("XDG_STATE_HOME", self.dir.join("state"))
            .env("PATH", prepend(tools().join("bin"), "PATH"));
        if self.target == On::HOST {
            return command;
        }
        command
            .env("XDG_DATA_HOME", &self.dir)
            .env("XDG_CONFIG_DIRS", self.dir.join(UPPER))
            .env("XDG_RUNTIME_DIR", &self.dir)
            .env("LD_LIBRARY_PATH", prepend(self.dir.join("lib"), "LD_LIBRARY_PATH"))
            // The user's cache would make a test depend on the ones before it.
            .env("MESHEMU_CACHE", "off")
            .env("MESHEMU_LOG_FILE", self.dir.join("layer.log"));
        if !on_gpu() {
            let compiles_only = self.target.intersects(On::POLARIS | On::FAKE_GPU);
            // Mesa 22.3 truncates a cache's index to its own size, and so crashes a newer Mesa that has it
            // mapped. The two can share a folder when that version goes.
            let cache =
                output_dir().join(if self.is_modern() { "mesa-cache" } else { "old-mesa-cache" });
            command
                .env("VK_DRIVER_FILES", required(self.driver()))
                .env("XDG_DATA_DIRS", self.dir.join("none"))
                // Lavapipe would spend most of a test on compiling the layer's kernels again.
                .env("MESA_SHADER_CACHE_DIR", cache)
                .env("MESA_SHADER_CACHE_DISABLE", compiles_only.to_string())
                .env("MESA_VK_IGNORE_CONFORMANCE_WARNING", "true");
        }
        if self.target == On::POLARIS {
            command.env("RADV_FORCE_FAMILY", "polaris10");
        }
        if self.target == On::UNOPTIMIZED {
            command.env("MESHEMU_OPTIMIZE", "off");
        }
        if !on_gpu() && self.target.intersects(On::EMULATED | On::FORCED) {
            // Left to itself, the layer gives lavapipe a chunk for each group that may loop, and no GPU gets that.
            command.env("MESHEMU_CUT_PRIMITIVES", "2048");
        }
        if self.target.emulates() {
            // An implicit layer is above those of VK_INSTANCE_LAYERS, on every loader.
            command.env("MESHEMU_ENABLE", "1").env("MESHEMU_TEST_LAYER", layer_path());
            let is_native = self.is_modern() && self.target != On::FAKE_GPU;
            command.envs(is_native.then_some(("MESHEMU_FORCE", "1")));
        }
        if self.validates() {
            command.envs([
                ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
                ("VK_LAYER_DEBUG_ACTION", "VK_DBG_LAYER_ACTION_LOG_MSG"),
                ("VK_LAYER_REPORT_FLAGS", "error,warn"),
                ("VK_LAYER_VALIDATE_SYNC", "1"),
                ("VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "1"),
                ("VK_LAYER_CHECK_SHADERS_CACHING", "0"),
            ]);
        }
        command
    }
}

fn required(path: PathBuf) -> PathBuf {
    assert!(path.exists(), "{} is missing: scripts/test installs it", path.display());
    path
}

/// The search path in `variable`, with `dir` first and no other environment's libraries.
fn prepend(dir: PathBuf, variable: &str) -> std::ffi::OsString {
    let old = env::var_os(variable).unwrap_or_default();
    let work = output_dir().join("work");
    let kept = env::split_paths(&old).filter(|path| path.is_absolute() && !path.starts_with(&work));
    env::join_paths([dir].into_iter().chain(kept)).unwrap()
}

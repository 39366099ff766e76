//! A surface on a headless Wayland compositor of the test's own.

use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_compositor::WlCompositor;
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, QueueHandle, delegate_noop};

struct Deaf;

impl Dispatch<WlRegistry, GlobalListContents> for Deaf {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}
delegate_noop!(Deaf: WlCompositor);
delegate_noop!(Deaf: ignore WlSurface);

pub struct Wayland {
    pub surface: WlSurface,
    pub connection: Connection,
    server: Child,
    _folder: tempfile::TempDir,
}

impl Wayland {
    pub fn new() -> Self {
        // A socket's path must be short.
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("weston");
        command.args([
            "--backend=headless-backend.so",
            "--shell=kiosk-shell.so",
            "--socket=test",
            "--no-config",
        ]);
        // SAFETY: `prctl` is async-signal-safe. The server must not outlive a test that crashes.
        unsafe { command.pre_exec(|| Ok(_ = libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM))) };
        command
            .env("XDG_RUNTIME_DIR", folder.path())
            .env_remove("LD_LIBRARY_PATH")
            .stdin(Stdio::null());
        let mut server = command.spawn().expect("weston");
        let socket = loop {
            match UnixStream::connect(folder.path().join("test")) {
                Ok(socket) => break socket,
                Err(_) => assert_eq!(server.try_wait().unwrap(), None, "weston has ended"),
            }
            std::thread::sleep(Duration::from_millis(10));
        };
        let connection = Connection::from_socket(socket).unwrap();
        let (globals, queue) = registry_queue_init::<Deaf>(&connection).unwrap();
        let compositor: WlCompositor = globals.bind(&queue.handle(), 4..=4, ()).unwrap();
        Self {
            surface: compositor.create_surface(&queue.handle(), ()),
            connection,
            server,
            _folder: folder,
        }
    }
}

impl Drop for Wayland {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

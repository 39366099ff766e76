//! A window on an X server of the test's own.

use std::ffi::{CString, c_char, c_void};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::ptr::{null, null_mut};

use libloading::Library;

type Pointer = *mut c_void;

/// `xcb_screen_iterator_t`. A screen begins with its root window.
#[repr(C)]
struct Screens(*const u32, i32, i32);

/// Calls a function of libxcb, with the types of its arguments.
macro_rules! xcb {
    ($library:expr, $name:literal ($($value:expr => $kind:ty),*) -> $result:ty) => {
        unsafe { $library.get::<unsafe extern "C" fn($($kind),*) -> $result>($name).unwrap()($($value),*) }
    };
}

pub struct Window {
    pub connection: Pointer,
    pub id: u32,
    side: u16,
    xcb: Library,
    server: Child,
}

impl Window {
    pub fn new(side: u16) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "256x256x24"]);
        // SAFETY: `prctl` is async-signal-safe. The server must not outlive a test that crashes.
        unsafe { command.pre_exec(|| Ok(_ = libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM))) };
        let mut server = command.stdout(Stdio::piped()).spawn().expect("Xvfb");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb's display"));
        let display = CString::new(display).unwrap();

        let xcb = unsafe { Library::new("libxcb.so.1") }.expect("libxcb");
        let connection = xcb!(xcb, b"xcb_connect"(display.as_ptr() => *const c_char, null_mut() => Pointer) -> Pointer);
        assert_eq!(xcb!(xcb, b"xcb_connection_has_error"(connection => Pointer) -> i32), 0);
        let setup = xcb!(xcb, b"xcb_get_setup"(connection => Pointer) -> Pointer);
        let screens = xcb!(xcb, b"xcb_setup_roots_iterator"(setup => Pointer) -> Screens);
        let id = xcb!(xcb, b"xcb_generate_id"(connection => Pointer) -> u32);
        xcb!(xcb, b"xcb_create_window"(
            connection => Pointer, 0 => u8, id => u32, *screens.0 => u32, 0 => i16, 0 => i16,
            side => u16, side => u16, 0 => u16, 1 => u16, 0 => u32, 0 => u32, null() => *const u32
        ) -> u32);
        xcb!(xcb, b"xcb_map_window"(connection => Pointer, id => u32) -> u32);
        xcb!(xcb, b"xcb_flush"(connection => Pointer) -> i32);
        Self { connection, id, side, xcb, server }
    }

    /// The first three bytes of each pixel that the window shows.
    pub fn pixels(&self) -> Vec<u32> {
        const Z_PIXMAP: u8 = 2;
        let Self { connection, id, side, ref xcb, .. } = *self;
        let cookie = xcb!(xcb, b"xcb_get_image"(
            connection => Pointer, Z_PIXMAP => u8, id => u32, 0 => i16, 0 => i16, side => u16,
            side => u16, 0xff_ffff => u32
        ) -> u32);
        let reply = xcb!(xcb, b"xcb_get_image_reply"(
            connection => Pointer, cookie => u32, null_mut() => Pointer
        ) -> Pointer);
        assert!(!reply.is_null(), "the window cannot be read");
        let data = xcb!(xcb, b"xcb_get_image_data"(reply => Pointer) -> *const u32);
        let pixels = unsafe { std::slice::from_raw_parts(data, usize::from(side).pow(2)) }.to_vec();
        unsafe { libc::free(reply) };
        pixels
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        xcb!(self.xcb, b"xcb_disconnect"(self.connection => Pointer) -> ());
        // Killed outright, it would leave its lock and socket behind.
        unsafe { libc::kill(self.server.id() as i32, libc::SIGTERM) };
        self.server.wait().unwrap();
    }
}

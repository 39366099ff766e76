//! The application's debug messengers, and the messages that wait for one of its threads: its
//! callbacks may only be called during its own calls.

use std::ffi::{CString, c_void};
use std::fmt::{Debug, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ash::vk::{
    self, DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
};
use meshemu_api::Detached;
use meshemu_api::copy::Detach;
use meshemu_runtime::on_worker;
use parking_lot::{Mutex, RwLock};
use tracing::field::Field;
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

type Data = vk::DebugUtilsMessengerCallbackDataEXT<'static>;
type Message = (Severity, Type, Detached<Data>);

pub struct Messenger {
    callback: vk::PFN_vkDebugUtilsMessengerCallbackEXT,
    user_data: usize,
    takes_errors: bool,
    waiting: Mutex<Vec<Message>>,
}

type Key = (vk::Instance, vk::DebugUtilsMessengerEXT);

static MESSENGERS: RwLock<Vec<(Key, Arc<Messenger>)>> = RwLock::new(Vec::new());
static ANY_WAITING: AtomicBool = AtomicBool::new(false);

impl Messenger {
    /// Makes `info` lead to it. The callback must be usable until the messenger is forgotten.
    pub unsafe fn wrap(info: &mut vk::DebugUtilsMessengerCreateInfoEXT) -> Arc<Self> {
        let messenger = Arc::new(Self {
            callback: info.pfn_user_callback.replace(receive),
            user_data: info.p_user_data.expose_provenance(),
            takes_errors: info.message_severity.contains(Severity::ERROR)
                && info.message_type.contains(Type::GENERAL),
            waiting: Mutex::default(),
        });
        info.p_user_data = Arc::as_ptr(&messenger).cast_mut().cast();
        messenger
    }

    pub fn keep(self: Arc<Self>, key: Key) {
        MESSENGERS.write().push((key, self));
    }

    unsafe fn send(&self, severity: Severity, kind: Type, mut data: Data) -> vk::Bool32 {
        if !on_worker() {
            return self.callback.map_or(vk::FALSE, |callback| unsafe {
                callback(severity, kind, &data, self.user_data as _)
            });
        }
        let copy = unsafe {
            Detached::new(|bump| {
                data.detach(bump);
                data
            })
        };
        self.waiting.lock().push((severity, kind, copy));
        ANY_WAITING.store(true, Ordering::Release);
        vk::FALSE
    }
}

unsafe extern "system" fn receive(
    severity: Severity,
    kind: Type,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    messenger: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: a messenger is kept until the layers below have destroyed theirs.
    unsafe { (*messenger.cast::<Messenger>()).send(severity, kind, *data.cast()) }
}

/// Call it on one of the application's threads.
#[inline]
pub fn deliver_waiting() {
    if ANY_WAITING.load(Ordering::Relaxed) && ANY_WAITING.swap(false, Ordering::Acquire) {
        for (_, messenger) in MESSENGERS.read_recursive().iter() {
            let messages = std::mem::take(&mut *messenger.waiting.lock());
            // SAFETY: the lock keeps the messenger from being forgotten meanwhile.
            messages.iter().for_each(|(severity, kind, data)| {
                _ = unsafe { messenger.send(*severity, *kind, **data) }
            });
        }
    }
}

pub fn forget(chosen: impl Fn(Key) -> bool) {
    let mut messengers = MESSENGERS.write();
    messengers.retain(|known| !chosen(known.0));
    messengers.shrink_to_fit();
}

/// Sends each event to the messengers of every instance. `vkSubmitDebugUtilsMessageEXT` would take
/// a lock of the loader's, which is already held while a device is created or destroyed.
pub struct Forward;

impl<S: Subscriber> Layer<S> for Forward {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut text = String::from("meshemu:");
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _infallible = match field.name() {
                "message" => write!(text, " {value:?}"),
                name => write!(text, " {name}={value:?}"),
            };
        });
        let Ok(text) = CString::new(text) else { return };
        let data = Data { p_message: text.as_ptr(), ..Data::default().message_id_name(c"meshemu") };
        for (_, messenger) in
            MESSENGERS.read_recursive().iter().filter(|known| known.1.takes_errors)
        {
            // SAFETY: the lock keeps the messenger from being forgotten meanwhile.
            unsafe { messenger.send(Severity::ERROR, Type::GENERAL, data) };
        }
    }
}

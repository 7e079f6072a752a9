//! What the user sees of a fit, and how they stop it.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use blocktide::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The exit code of a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

const STOPPING: &str = "Stopping at the first result. Another Ctrl-C ends without one.";

static STOPPED: AtomicBool = AtomicBool::new(false);

pub fn was_stopped() -> bool {
    STOPPED.load(Ordering::Relaxed)
}

/// A bar on standard error, which is drawn only if that is a terminal.
pub struct Watch(ProgressBar);

impl Watch {
    /// From now on, Ctrl-C asks for the best result so far, and a second one ends the program.
    pub fn begin() -> Self {
        static LISTENING: Once = Once::new();
        LISTENING.call_once(|| {
            let stop = || {
                if STOPPED.swap(true, Ordering::Relaxed) {
                    std::process::exit(INTERRUPTED.into());
                }
            };
            // Without a handler, Ctrl-C does what it always does.
            ctrlc::set_handler(stop).ok();
        });
        let style = ProgressStyle::with_template("{bar:30} {elapsed} {msg}").expect("the template is valid");
        Self(ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    /// Shows the progress, and returns whether to take another step.
    pub fn goes_on(&self, progress: impl Fn() -> Progress) -> bool {
        if !self.0.is_hidden() {
            let Progress { share, doing, .. } = progress();
            self.0.set_position(self.0.position().max((share * 100.0) as u64));
            self.0.set_message(if was_stopped() { STOPPING.into() } else { doing });
        }
        !was_stopped() || progress().cost.is_none()
    }
}

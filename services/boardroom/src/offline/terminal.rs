//! Progress bars, which go to standard error and show only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn progress_bar(total: u64, unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
    ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}

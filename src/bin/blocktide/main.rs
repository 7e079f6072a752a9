//! The command line: files in, results out.

mod arguments;
mod commands;
mod experiments;
mod files;
mod groups;
mod output;
mod predict;
mod watch;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use blocktide::{Error, Question};
use clap::Parser;

fn main() -> ExitCode {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout());
    match commands::run(arguments::Command::parse(), &mut out) {
        Ok(printed) => match printed.and_then(|()| out.flush()) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => fail(&error.to_string(), 1),
            _ if watch::was_stopped() => fail("stopped; this is the best result so far", watch::INTERRUPTED),
            _ => ExitCode::SUCCESS,
        },
        Err(Error::Ambiguous(question)) => {
            let options = match &question {
                Question::Direction => "--undirected or --directed".into(),
                Question::DateOrder { .. } => "--date-order dmy or --date-order mdy".into(),
                Question::Column { column, .. } => format!(r#"--time "{column}", --count "{column}" or --time """#),
            };
            fail(&format!("{question} Answer with {options}."), 2)
        }
        Err(error) => fail(&error.to_string(), 2),
    }
}

fn fail(message: &str, code: u8) -> ExitCode {
    eprintln!("blocktide: {message}");
    ExitCode::from(code)
}

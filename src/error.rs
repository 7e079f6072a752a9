use serde::Serialize;

use crate::events::Sample;

/// What every call gives that bad input can make fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a table cannot be read or a model cannot be fitted. Each message names the cause and the cure.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The file is empty. It needs one row for each event, with a source and a target.")]
    Empty,
    #[error("The file is binary, not a table. Save it as CSV and try again.")]
    Binary,
    #[error("The table has only one column. It needs a source and a target, separated by commas, semicolons or tabs.")]
    OneColumn,
    #[error("There is no column named “{wanted}”. The columns are: {}.", .columns.join(", "))]
    NoSuchColumn { wanted: String, columns: Vec<String> },
    /// With the reasons, and the first rows if there are any.
    #[error("No row is usable: {0}. Check which columns are read as source, target and time, and what is left out.")]
    NoUsableRow(String, Option<Box<Sample>>),
    #[error("The file could not be read: {0}.")]
    Unreadable(String),
    /// An error in one of several files, with its name.
    #[error("{0}: {1}")]
    InFile(String, Box<Error>),
    #[error("The saved result is not of this table. Open it alone, or with the table that it was fitted to.")]
    OtherEvents,
    /// The input is past a documented limit, or the work would not fit a browser's memory.
    #[error("{0}")]
    TooLarge(String),
    /// A setting makes no sense, or none for this data.
    #[error("{0}")]
    Setting(String),
    /// The input can be read in two ways, and only its owner knows which is right.
    #[error("{0}")]
    Ambiguous(Question),
}

impl Error {
    /// Names the file, where it is one `among_several`. A question is about them all.
    pub(crate) fn in_file(self, name: &str, among_several: bool) -> Self {
        if among_several && !matches!(self, Self::Ambiguous(_)) { Self::InFile(name.into(), self.into()) } else { self }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// What the page asks, and what the command line wants an option for.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Question {
    #[error(
        "Hardly any pair occurs both ways round. Are these contacts, where the order of the two names means nothing, \
         or does each row go from the first to the second, like a citation?"
    )]
    Direction,
    /// No date settles the order; or the one on the line `against` contradicts an earlier one.
    #[error("{}. Does the day come first, or the month?", match .against {
        None => format!("Dates such as “{example}” can be read in two ways"),
        Some(line) => format!("“{example}” on line {line} has its day and month the other way round from earlier dates"),
    })]
    DateOrder { example: String, against: Option<u32> },
    #[error("The table has no header. Do the numbers in “{column}” say when each event was, or how many, or neither?")]
    Column { column: String, examples: Vec<String> },
}

//! What a column's name says about it.

/// A column's name in lower-case words: "StartStation Id", "start_station_id" and "startstationid" give the same.
pub struct Words(Vec<String>);

/// Words that are often written together with others.
const STEMS: [&str; 22] = [
    "timestamp",
    "timeset",
    "source",
    "target",
    "station",
    "start",
    "stop",
    "from",
    "time",
    "date",
    "name",
    "node",
    "user",
    "year",
    "birth",
    "trip",
    "duration",
    "begin",
    "end",
    "id",
    "to",
    "vertex",
];

/// For each end: words that surely name it, and words that may.
const ENDS: [[&[&str]; 2]; 2] = [
    [
        &[
            "source",
            "from",
            "sender",
            "src",
            "origin",
            "caller",
            "ego",
            "absender",
            "quelle",
            "expéditeur",
            "remitente",
            "mittente",
        ],
        &[
            "start",
            "orig",
            "departure",
            "dep",
            "author",
            "tail",
            "von",
            "pickup",
            "pu",
            "citing",
            "follower",
            "exporter",
            "writer",
            "speaker",
        ],
    ],
    [
        &[
            "target",
            "to",
            "recipient",
            "recipients",
            "receiver",
            "dst",
            "dest",
            "destination",
            "callee",
            "alter",
            "tgt",
            "empfänger",
            "ziel",
            "destinataire",
            "destinatario",
            "addressee",
        ],
        &[
            "end", "stop", "arrival", "arr", "head", "an", "nach", "dropoff", "do", "cited", "followee", "importer",
            "return", "listener",
        ],
    ],
];
const TIMES: [&[&str]; 2] = [
    &["time", "date", "timestamp", "datetime", "timeset", "when", "datum", "zeit", "fecha", "uhrzeit", "heure", "hora"],
    &[
        "t", "ts", "year", "month", "day", "week", "wave", "period", "step", "round", "snapshot", "hour", "minute",
        "second", "epoch", "unixtime", "onset", "start", "begin", "sent", "created", "jahr", "année", "año",
        "interval",
    ],
];
const LATER: [&str; 14] = [
    "end", "ended", "stop", "stopped", "to", "until", "finish", "arrival", "arr", "return", "dropoff", "terminus",
    "updated", "received",
];
const NOT_A_TIME: [&str; 12] =
    ["id", "duration", "elapsed", "birth", "zone", "length", "delay", "station", "name", "air", "taxi", "cert"];
const NOT_A_NODE: [&str; 12] =
    ["time", "date", "timestamp", "datetime", "at", "lat", "latitude", "lon", "lng", "longitude", "delay", "minute"];
const COUNTS: [&str; 16] = [
    "count",
    "counts",
    "cnt",
    "n",
    "freq",
    "frequency",
    "weight",
    "occurrences",
    "events",
    "trips",
    "calls",
    "messages",
    "emails",
    "flights",
    "contacts",
    "anzahl",
];

impl Words {
    pub fn of(name: &str) -> Self {
        let (mut spaced, mut last) = (String::new(), ' ');
        for letter in name.chars() {
            if letter.is_uppercase() && last.is_lowercase() || letter.is_numeric() != last.is_numeric() {
                spaced.push(' ');
            }
            spaced.extend(if letter.is_alphanumeric() { letter } else { ' ' }.to_lowercase());
            last = letter;
        }
        let split = |word: &str| {
            let (mut stems, mut rest) = (Vec::new(), word);
            while let Some(stem) = STEMS.iter().find(|stem| rest.starts_with(*stem)) {
                stems.push(stem.to_string());
                rest = &rest[stem.len()..];
            }
            if rest.is_empty() { stems } else { vec![word.into()] }
        };
        Self(spaced.split_whitespace().flat_map(split).collect())
    }

    pub fn has(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| wanted.contains(&word.as_str()))
    }

    pub fn is(&self, wanted: &[&str]) -> bool {
        self.0.len() == 1 && self.has(wanted)
    }

    /// Sure words count most, and each further word a little against.
    fn score(&self, [sure, likely]: [&[&str]; 2]) -> Option<i32> {
        let base = if self.has(sure) { 20 } else { self.has(likely).then_some(10)? };
        Some(base - 2 * (self.0.len() as i32 - 1).min(4))
    }

    /// How much it sounds like the source (0) or the target (1). An id beats a name, which may have been respelled.
    pub fn as_end(&self, end: usize) -> Option<i32> {
        let numbered = match &self.0[..] {
            [kind, number] if *number == ["1", "2"][end] || *number == ["a", "b"][end] => {
                ["vertex", "node", "id", "person", "actor", "user"].contains(&kind.as_str())
            }
            [only] => [["i", "u"], ["j", "v"]][end].contains(&only.as_str()),
            _ => false,
        };
        let bonus = if self.has(&["id", "code", "number"]) { 3 } else { i32::from(self.has(&["name"])) };
        self.score(ENDS[end]).or(numbered.then_some(12)).filter(|_| !self.has(&NOT_A_NODE)).map(|score| score + bonus)
    }

    /// How much it sounds like the time at which an event begins.
    pub fn as_time(&self) -> Option<i32> {
        let bonus = if self.has(&["start", "begin", "departure", "dep", "pickup", "when"]) { 3 } else { 0 };
        self.score(TIMES).filter(|_| !self.rules_out_time()).map(|score| score + bonus + self.lateness())
    }

    pub fn rules_out_time(&self) -> bool {
        self.has(&NOT_A_TIME)
    }

    /// Below zero for the time at which something ends.
    pub fn lateness(&self) -> i32 {
        if self.has(&LATER) { -15 } else { 0 }
    }

    /// "count", "n_trips" and "number of calls" do; "word count" and "amount" do not.
    pub fn as_count(&self) -> bool {
        let known = |word: &String| {
            COUNTS.contains(&word.as_str())
                || [
                    "num", "number", "of", "total", "trip", "call", "event", "message", "email", "edge", "flight",
                    "contact",
                ]
                .contains(&word.as_str())
        };
        self.has(&COUNTS) && self.0.iter().all(known)
    }

    /// The words that are left without those that say which end it is.
    pub fn apart_from_end(&self) -> Vec<&String> {
        let tells = |word: &str| {
            ENDS.as_flattened().iter().any(|words| words.contains(&word)) || ["1", "2", "a", "b"].contains(&word)
        };
        self.0.iter().filter(|word| !tells(word)).collect()
    }

    pub fn mentions_end(&self, end: usize) -> bool {
        self.score(ENDS[end]).is_some()
    }
}

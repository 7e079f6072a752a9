//! Writes GEXF 1.3. An edge is a pair, weighted by its events, with a spell for each period in which it has any.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter, Write};

use super::Data;
use crate::events::{Clock, Direction};
use crate::jagged::JaggedArray;

/// An attribute of the nodes.
pub struct Column {
    pub title: String,
    pub kind: &'static str,
    pub cells: Vec<Option<String>>,
}

/// The title of an attribute that changes, and its value for a node and a period.
type Changing<'a> = (&'a str, &'a dyn Fn(usize, usize) -> String);

pub struct Graph<'a> {
    pub data: Data<'a>,
    pub columns: Vec<Column>,
    /// The times at which one period gives way to another.
    pub cuts: &'a [f64],
    pub changing: Option<Changing<'a>>,
}

/// Text as the value of an XML attribute.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '&' | '<' | '>' | '"' | '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(letter))?,
                // XML has no way to write these.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.write_char(char::REPLACEMENT_CHARACTER)?,
                _ => out.write_char(letter)?,
            }
        }
        out.write_char('"')
    }
}

impl Graph<'_> {
    /// Quoted, and all different, though two-mode data may have a source and a target of one name.
    fn ids(&self) -> Vec<String> {
        let quoted = |name: &str| Quoted(name).to_string();
        let names = self.data.events.names();
        let (all, mut used): (HashSet<_>, _) = (names.iter().map(|name| quoted(name)).collect(), HashSet::new());
        let id = |name: &String| {
            let others = (2..).map(|copy| quoted(&format!("{name} ({copy})"))).filter(|id| !all.contains(id));
            std::iter::once(quoted(name)).chain(others).find(|id| used.insert(id.clone())).unwrap_or_default()
        };
        names.iter().map(id).collect()
    }

    /// Each period's moments, and its times as XML. GEXF's intervals are closed, so each ends at its last event.
    fn periods(&self) -> Vec<(std::ops::Range<usize>, String)> {
        let (times, clock) = (self.data.events.times(), self.data.events.clock());
        let time = |time: f64| if clock == Clock::Calendar { clock.show(time).to_string() } else { time.to_string() };
        let starts = [&times[..1], self.cuts].concat();
        let moment = |at: usize| starts.get(at).map_or(times.len(), |start| times.partition_point(|time| time < start));
        let period = |(at, &start): (usize, &f64)| {
            let end = times[moment(at + 1).saturating_sub(1)].max(start);
            (moment(at)..moment(at + 1), format!(r#"start="{}" end="{}""#, time(start), time(end)))
        };
        starts.iter().enumerate().map(period).collect()
    }

    fn is_dynamic(&self) -> bool {
        self.data.events.clock() != Clock::None
    }

    /// Each node's place on a flat map that is 1,000 across.
    fn positions(&self) -> Vec<Option<[f64; 2]>> {
        let places = self.data.details.places().unwrap_or_default();
        let places = places.as_chunks::<2>().0;
        let [[west, east], [south, north]] = [0, 1]
            .map(|axis| [f64::min, f64::max].map(|pick| places.iter().map(|place| place[axis]).fold(f64::NAN, pick)));
        let squeeze = libm::cos(south.midpoint(north).to_radians());
        let scale = 1000.0 / ((east - west) * squeeze).max(north - south).max(1e-9);
        let position = |&[x, y]: &[f64; 2]| {
            x.is_finite().then(|| [(x - west.midpoint(east)) * squeeze * scale, (y - south.midpoint(north)) * scale])
        };
        places.iter().map(position).collect()
    }

    fn nodes(&self, out: &mut Formatter, ids: &[String]) -> fmt::Result {
        let changing = self.changing.filter(|_| self.is_dynamic());
        let mut taken = vec!["id"];
        taken.extend(self.columns.iter().map(|column| &column.title[..]).chain(changing.map(|(title, _)| title)));
        let details = self.data.columns(&taken);
        let own = self.columns.iter().map(|Column { title, kind, cells }| (title, *kind, &cells[..]));
        let given = details.iter().map(|(title, cells)| {
            (title, if title == "latitude" || title == "longitude" { "double" } else { "string" }, *cells)
        });
        let columns: Vec<_> = own.chain(given).collect();
        writeln!(out, r#"<attributes class="node" mode="static">"#)?;
        for (at, (title, kind, _)) in columns.iter().enumerate() {
            writeln!(out, r#"<attribute id="{at}" title={} type="{kind}"/>"#, Quoted(title))?;
        }
        writeln!(out, "</attributes>")?;
        if let Some((title, _)) = changing {
            let attribute = format!(r#"<attribute id="{title}" title="{title}" type="string"/>"#);
            writeln!(out, r#"<attributes class="node" mode="dynamic">{attribute}</attributes>"#)?;
        }

        writeln!(out, "<nodes>")?;
        let (positions, periods) = (self.positions(), self.periods());
        for (node, (id, label)) in ids.iter().zip(self.data.labels()).enumerate() {
            write!(out, "<node id={id} label={}><attvalues>", Quoted(&label))?;
            for (at, (.., cells)) in columns.iter().enumerate() {
                if let Some(value) = &cells[node] {
                    write!(out, r#"<attvalue for="{at}" value={}/>"#, Quoted(value))?;
                }
            }
            if let Some((title, value)) = changing {
                for (period, (_, times)) in periods.iter().enumerate() {
                    write!(out, r#"<attvalue for="{title}" value={} {times}/>"#, Quoted(&value(node, period)))?;
                }
            }
            write!(out, "</attvalues>")?;
            if let Some(Some([x, y])) = positions.get(node) {
                write!(out, r#"<viz:position x="{x:.2}" y="{y:.2}" z="0"/>"#)?;
            }
            writeln!(out, "</node>")?;
        }
        writeln!(out, "</nodes>")
    }

    fn edges(&self, out: &mut Formatter, ids: &[String]) -> fmt::Result {
        let (events, periods) = (self.data.events, self.periods());
        let contacts = JaggedArray::grouped(events.pairs().len(), |lists| {
            for ((moments, _), period) in periods.iter().zip(0u32..) {
                events
                    .during(moments.clone())
                    .iter()
                    .for_each(|each| lists.place(each.pair as usize, (period, each.count)));
            }
        });
        let total = |contacts: &[(u32, u32)]| contacts.iter().map(|(_, count)| count).sum::<u32>();
        // Each piece that is written has a cost, so what follows a count is put together once for each period.
        let [after_count, spells] = [r#"" "#, "<spell "]
            .map(|before| periods.iter().map(|(_, times)| format!("{before}{times}/>")).collect::<Vec<_>>());
        writeln!(out, "<edges>")?;
        let mut line = String::new();
        for (edge, pair) in events.pairs().iter().enumerate() {
            let ([source, target], contacts) = (pair.map(|node| &ids[node.index()]), contacts.of(edge));
            line.clear();
            write!(line, r#"<edge id="{edge}" source={source} target={target} weight="{}">"#, total(contacts))?;
            if self.is_dynamic() {
                let by_period = || contacts.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0 as usize, total(run)));
                line += "<attvalues>";
                for (period, count) in by_period() {
                    write!(line, r#"<attvalue for="weight" value="{count}"#)?;
                    line += &after_count[period];
                }
                line += "</attvalues><spells>";
                line.extend(by_period().map(|(period, _)| &spells[period][..]));
                line += "</spells>";
            }
            line += "</edge>\n";
            out.write_str(&line)?;
        }
        writeln!(out, "</edges>")
    }
}

impl Display for Graph<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (events, ids) = (self.data.events, self.ids());
        let edges = if events.direction() == Direction::Undirected { "undirected" } else { "directed" };
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<gexf xmlns="http://gexf.net/1.3" xmlns:viz="http://gexf.net/1.3/viz" version="1.3">"#)?;
        writeln!(out, "<meta><creator>Blocktide</creator></meta>")?;
        if self.is_dynamic() {
            let format = if events.clock() == Clock::Calendar { "dateTime" } else { "double" };
            let time = format!(r#"timeformat="{format}" timerepresentation="interval""#);
            writeln!(out, r#"<graph defaultedgetype="{edges}" mode="dynamic" {time}>"#)?;
            let weight = r#"<attribute id="weight" title="Weight" type="double"/>"#;
            writeln!(out, r#"<attributes class="edge" mode="dynamic">{weight}</attributes>"#)?;
        } else {
            writeln!(out, r#"<graph defaultedgetype="{edges}" mode="static">"#)?;
        }
        self.nodes(out, &ids)?;
        self.edges(out, &ids)?;
        writeln!(out, "</graph>\n</gexf>")
    }
}

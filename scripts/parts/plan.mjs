// Which of the core's functions and constants go into which part.

/**
 * The parts that the page fetches only once one of their doors is called. A door is an export, or a Rust function
 * that is not inlined. Whatever is reached only through doors goes with them, and the rest is the part `first`.
 */
const LATER = {
  archives: { paths: /^(zip|flate)::/ },
  encodings: { paths: /text::decoded|names::composed|^encoding_rs_io::/ },
  workbooks: { paths: /workbook::sheets|gexf::tables/ },
  roles: { exports: /role/i },
  results: {
    exports: /Result|toCsv|compareRuns|fitchecker|_(export|reopen|fromOutline|check|skipped|agree|assign|readB)/,
  },
  simulators: { exports: /simulate/ },
  lessons: { exports: /draw|workedExample|fitGraph|ascend|shuffled|crossingLinks|_bill|_recovery/ },
};

/** What comes before a path in either of Rust's ways to mangle a name. For a method, it is that of its type or impl. */
const PREFIX = /^_ZN\d+(_\$LT\$)?|^_R.*?Cs[0-9a-zA-Z]+_\d+/;
/** Near enough to find a path in. */
const demangled = (name = "") => name.replace(PREFIX, "").replace(/\d+|\.\./g, "::");

function reached(roots, wanted) {
  const found = new Set(roots);
  for (const each of found) for (const next of each.refers) if (wanted(next)) found.add(next);
  return found;
}

/** For each part, the set of its functions and pieces of data. What several later parts need is in each of them. */
export function plan({ functions, pieces }) {
  // Those that describe the others to wasm-bindgen are gone from what it writes.
  const exported = new Set(functions.filter(({ exports }) => exports.some((name) => !name.includes("_describe_"))));
  const doors = new Map();
  for (const each of functions) {
    const opens = ({ exports, paths }) =>
      exported.has(each) ? exports?.test(each.exports[0]) : paths?.test(demangled(each.name));
    const part = Object.keys(LATER).find((name) => opens(LATER[name]));
    if (part) doors.set(each, part);
  }
  const isPlain = (each) => !doors.has(each);
  const first = reached([...exported, ...pieces.filter(({ constant }) => !constant)].filter(isPlain), isPlain);
  const later = Object.keys(LATER).map((part) => {
    const own = [...doors.keys()].filter((each) => doors.get(each) === part);
    return [part, reached(own, (each) => !first.has(each))];
  });
  return { first, ...Object.fromEntries(later) };
}

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// Runs the program, and gives its output, or its message if it exits with 2.
fn run(arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blocktide"));
    let output = command.current_dir(env!("CARGO_TARGET_TMPDIR")).args(arguments.split(' ')).output().unwrap();
    match output.status.code() {
        Some(0) if output.stderr.is_empty() => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(2) if output.stdout.is_empty() => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{arguments}: {output:?}"),
    }
}

fn result(arguments: &str) -> Value {
    serde_json::from_str(&run(arguments).unwrap()).unwrap()
}

fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn save(name: &str, content: impl AsRef<[u8]>) {
    std::fs::write(path(name), content).unwrap();
}

#[test]
fn inspect_says_what_was_read() {
    save(
        "letters.tsv",
        "From\tTo\tDate\tCount\n007\t7\t2001-05-01\t2\n7\t007\t2001-06-01T10:30:00+02:00\t1\n7\t\t2001-07-01\t1\n",
    );
    let summary = result("inspect letters.tsv");
    assert_eq!(
        summary["columns"],
        json!({"source": "From", "target": "To", "time": "Date", "count": "Count", "weight": null})
    );
    let fields = ["rows", "events", "sources", "skipped", "first", "last"].map(|field| summary[field].clone());
    assert_eq!(json!(fields), json!([3, 3, 2, {"no target": 1}, "2001-05-01T00:00:00", "2001-06-01T08:30:00"]));
}

#[test]
fn a_long_table_comes_whole_through_a_pipe() {
    for name in if cfg!(unix) { &["-", "/dev/stdin"][..] } else { &["-"] } {
        let program = || Command::new(env!("CARGO_BIN_EXE_blocktide"));
        let mut writer =
            program().args(["simulate", "planted", "--events", "100000"]).stdout(Stdio::piped()).spawn().unwrap();
        let output = program().args(["inspect", name]).stdin(writer.stdout.take().unwrap()).output().unwrap();
        writer.wait().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["kept"], 100_000, "{name}");
    }
}

#[test]
fn simulated_events_give_back_their_truth() {
    save("planted.csv", run("simulate planted --truth planted.json").unwrap());
    let truth: Value = serde_json::from_slice(&std::fs::read(path("planted.json")).unwrap()).unwrap();
    let groups = result("tricluster planted.csv");
    assert_eq!(groups["shape"], json!([4, 4, 4]));
    assert!((0..3).all(|cut| {
        (groups["time_cuts"][cut].as_f64().unwrap() - truth["time_cuts"][cut].as_f64().unwrap()).abs() < 0.5
    }));

    save("drifting.csv", run("simulate drifting --steps 3 --persistence 0.9").unwrap());
    let roles = result("roles drifting.csv");
    assert_eq!(roles["times"], json!([1, 2, 3]));
    assert_eq!(roles["membership"][2][99].as_array().unwrap().len(), 3);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let cases: [(&[u8], &str); 5] = [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "binary"),
        (b"name\nAda\nCharles\n", "one column"),
        (b"source,target,time\na,b,soon\n", "unreadable time"),
        (b"source,target,time\n", "only a header"),
    ];
    for (content, cause) in cases {
        save("bad.csv", content);
        assert!(run("tricluster bad.csv").unwrap_err().contains(cause), "{cause}");
    }
    assert!(run("roles missing.csv").unwrap_err().contains("missing.csv"));
    assert!(run("inspect bad.csv --time when").unwrap_err().contains("source, target, time"));
}

#[test]
fn pairs_stored_one_way_round_get_the_question_of_direction() {
    let pairs = (0..20).flat_map(|a| (a + 1..20).map(move |b| format!("{a},{b}\n")));
    save("contacts.csv", format!("source,target\n{}", pairs.collect::<String>()));
    assert!(run("tricluster contacts.csv").unwrap_err().contains("--undirected or --directed"));
    assert_eq!(result("tricluster contacts.csv --undirected")["shape"], json!([1, 1, 1]));
}

#[test]
fn a_saved_triclustering_is_explored_continued_and_extended() {
    let events = run("simulate planted").unwrap();
    save("all.csv", &events);
    save("known.csv", events.lines().filter(|line| !line.starts_with("n01,")).collect::<Vec<_>>().join("\n"));
    save("model.json", run("tricluster known.csv").unwrap());
    let cost = result("score model.json known.csv")["cost"].as_f64().unwrap();
    let again = result("tricluster known.csv --resume model.json");
    assert!(again["cost"].as_f64().unwrap() <= cost && again["settings"]["continued"] == 1);

    let [greedy, refitted] =
        ["", " --refit known.csv"].map(|refit| result(&format!("simplify model.json --max-sources 2{refit}")));
    assert_eq!((&greedy["shape"], &refitted["shape"][0]), (&json!([2, 4, 4]), &json!(2)));
    assert!(
        greedy["information"].as_f64() <= refitted["information"].as_f64()
            && refitted["information"].as_f64() < Some(1.0)
    );
    assert!(result("information model.json --source-cluster 0")["total"].as_f64() > Some(0.1));
    assert_eq!(result("assign model.json all.csv")["sources"][0]["name"], "n01");
    assert!(run("tricluster all.csv --resume model.json").unwrap_err().contains("not fitted to these events"));
}

#[test]
fn a_result_with_dates_or_folded_time_scores_its_own_cost() {
    let row = |at: usize| {
        let (hour, source) = (at % 24, at / 24 % 4);
        format!("s{source},t{},2001-05-14T{hour:02}:00\n", (source / 2 + usize::from((6..18).contains(&hour))) % 2)
    };
    save("dated.csv", format!("source,target,time\n{}", (0..960).map(row).collect::<String>()));
    for (reading, wraps) in [("dated.csv", false), ("dated.csv --fold day", true)] {
        let groups = result(&format!("tricluster {reading}"));
        assert_eq!((&groups["time_wraps"], groups["time_cuts"].as_array().unwrap().len()), (&json!(wraps), 2));
        save("dated.json", groups.to_string());
        let [scored, own] = [result(&format!("score dated.json {reading}")), groups].map(|of| of["cost"].as_f64());
        assert!((scored.unwrap() - own.unwrap()).abs() < 1e-6);
    }
}

#[test]
fn the_criterion_is_chosen_recorded_and_kept_by_later_commands() {
    save("bursty.csv", run("simulate bursty --conversations 4000 --truth bursty.json").unwrap());
    let [robust, modl] = ["", " --criterion modl"].map(|option| result(&format!("tricluster bursty.csv{option}")));
    let describe = |result: &Value| json!([result["settings"]["criterion"], result["criterion"], result["dependence"]]);
    assert_eq!(
        [describe(&robust), describe(&modl)],
        [json!(["auto", "robust", "bursts"]), json!(["modl", "modl", "bursts"])]
    );
    assert!(robust["shape"] == json!([4, 4, 1]) && modl["shape"][0].as_u64() > Some(12));
    for fitted in [&robust, &modl] {
        save("chosen.json", fitted.to_string());
        let scored = result("score chosen.json bursty.csv");
        assert!((scored["gain"].as_f64().unwrap() - fitted["gain"].as_f64().unwrap()).abs() < 0.05);
        assert_eq!(describe(&result("tricluster bursty.csv --resume chosen.json --effort quick")), describe(fitted));
    }
    assert_eq!(result("tricluster bursty.csv --resume chosen.json --criterion robust")["shape"], robust["shape"]);
    assert_eq!(result("score bursty.json bursty.csv")["criterion"], "modl");
    let truth_gain = result("score bursty.json bursty.csv --criterion robust")["gain"].as_f64().unwrap();
    assert!((0.95..1.001).contains(&(truth_gain / robust["gain"].as_f64().unwrap())));
}

#[test]
fn weights_are_summed_in_the_result_and_its_tables() {
    save("flows.csv", "from,to,value\na,b,0.25\nb,a,1.5\na,c,0\n");
    assert_eq!(result("tricluster flows.csv --weight value")["cell_weights"], json!([1.75]));
    assert_eq!(
        run("tricluster flows.csv --weight value --table periods").unwrap(),
        "period,start,end,events,weight\n1,,,2,1.75\n"
    );
    assert!(run("tricluster flows.csv --weight value --criterion modl").unwrap_err().contains("cannot use a weight"));
}

#[test]
fn work_that_is_too_large_is_refused_with_its_limit() {
    let names: Vec<[String; 1]> = (0..16_000).map(|node| [node.to_string()]).collect();
    save("finest.json", json!({"source_clusters": names, "target_clusters": names, "time_cuts": []}).to_string());
    save("finest.csv", format!("source,target\n{}", names.iter().map(|[n]| format!("{n},{n}\n")).collect::<String>()));
    for (arguments, limit) in [
        ("score finest.json finest.csv", "250 million cells"),
        ("simulate drifting --actors 20000000 --roles 1 --degree 1", "5 million actors"),
        ("simulate drifting --actors 100000", "50 million links"),
        ("simulate drifting --actors 1000000 --roles 1 --degree 1 --compatibility 0", "one above 0"),
        ("tricluster absent.csv --information 80", "from 0 to 1"),
    ] {
        assert!(run(arguments).unwrap_err().contains(limit), "{arguments}");
    }
}

#[test]
fn a_fit_is_printed_as_a_table_or_a_network() {
    save("exported.csv", run("simulate planted --events 2000 --nodes 20").unwrap());
    let whole = result("tricluster exported.csv --max-sources 2");
    let first = whole["source_clusters"][0][0].as_str().unwrap();
    assert_eq!(whole["shape"][0], 2);
    save("exported.nodes.csv", format!("id,label,team\n{first},Ada,red\n"));
    let members = run("tricluster exported.csv --max-sources 2 --format csv --nodes exported.nodes.csv").unwrap();
    let row = members.lines().nth(1).unwrap();
    assert!(row.starts_with(&format!("{first},Ada,source,1,")) && row.ends_with(",red"), "{row}");
    let cells = run("tricluster exported.csv --max-sources 2 --table cells").unwrap();
    assert_eq!(cells.lines().count(), 1 + whole["cells"].as_array().unwrap().len());
    assert_eq!(run("roles exported.csv --roles 2 --table compatibility").unwrap().lines().count(), 5);
    save("exported.gexf", run("roles exported.csv --roles 2 --format gexf").unwrap());
    assert_eq!(result("inspect exported.gexf")["nodes"], 20);
    assert!(run("tricluster exported.csv --format gexf --table cells").unwrap_err().contains("--format csv"));
}

#[test]
fn the_examples_of_the_help_run() {
    let help = run("--help").unwrap().replace("events.csv", "example.csv");
    let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  blocktide ")).collect();
    assert_eq!(examples.len(), 5);
    for example in examples {
        let (arguments, file) = example.split_once(" > ").unwrap_or((example, "example.out"));
        save(file, run(arguments).unwrap());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_the_best_result_so_far() {
    save("long.csv", run("simulate planted --events 300000 --nodes 3000 --groups 100").unwrap());
    for (model, field) in [("tricluster", "source_clusters"), ("roles", "membership")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blocktide"));
        command
            .arg(model)
            .arg(path("long.csv"))
            .args(["--effort", "thorough"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        // The second bit of the mask says that the interrupt has a handler, which it gets when the fit begins.
        let listens = || {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
            u64::from_str_radix(mask.trim(), 16).unwrap() & 2 != 0
        };
        while !listens() {
            std::thread::yield_now();
        }
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(serde_json::from_slice::<Value>(&output.stdout).unwrap()[field].is_array());
    }
}

#[test]
fn predict_scores_pairs_in_a_fitted_snapshot_and_the_next() {
    let format_row = |index: u32| {
        let (source, month) = (index % 24, 1 + index / 24 % 6);
        format!("a{source},a{},2001-0{month}-0{}\n", (source + 2 + 2 * (index / 144)) % 24, 1 + index % 7)
    };
    let rows: String = (0..720).chain(0..144).map(format_row).collect();
    save("teams.csv", format!("source,target,time\n{rows}"));
    save("teams.json", run("roles teams.csv --directed --step month").unwrap());
    save("pairs.csv", "Source,Target,Time\na0,a2,2001-07-01\na0,a1,2001-07-01\na0,a2,2001-03-15T10:00:00\n");
    let table = run("predict teams.json teams.csv --pairs pairs.csv").unwrap();
    assert!(table.starts_with("Source,Target,Time,chance\na0,a2,2001-07-01,"));
    let chances: Vec<f64> =
        table.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect();
    assert!(chances[0] > 0.5 && chances[1] < 0.1 && chances[2] > 0.5, "{chances:?}");

    for (row, cause) in [("a0,zz,2001-07-01", "“zz” is not in the result"), ("a0,a1,2001-09-01", "in no snapshot")]
    {
        save("bad-pairs.csv", format!("source,target,time\n{row}\n"));
        let message = run("predict teams.json teams.csv --pairs bad-pairs.csv").unwrap_err();
        assert!(message.contains("line 2") && message.contains(cause), "{message}");
    }
}

//! Batches, ledgers, rows, plots and certificates.

use std::fs;

use serde_json::{Value, json};

use super::{Folder, ask, assert_refused, run, run_with_input};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn deals_rows_and_batches_tell_one_story() {
    let (folder, flags) = (Folder::new(), "--deals 3000 --seed 8 --index 50 --players 4");
    for forgiveness in ["", "--forgive-at-most 1"] {
        let survey = ask(&format!("survey {flags} {forgiveness} --rows"), &[&folder.path("rows.csv")]);
        let rows: Vec<_> =
            csv::Reader::from_path(folder.path("rows.csv")).unwrap().into_records().map(Result::unwrap).collect();
        let (deals, as_json) = (run(&format!("deal {flags}"), &[]).out, run(&format!("deal {flags} --json"), &[]).out);
        let batch =
            |input: &str| run_with_input(&format!("play --batch - --json {forgiveness}"), &[], input.as_bytes()).out;
        let answers = json_lines(&batch(&deals));
        assert_eq!(json_lines(&batch(&as_json)), answers);
        assert_eq!((rows.len(), answers.len()), (3000, 3000));
        for (((row, deal), answer), index) in rows.iter().zip(deals.lines()).zip(&answers).zip(50..) {
            assert_eq!((&row[0], &row[1], &row[8]), (&*index.to_string(), answer["outcome"].as_str().unwrap(), deal));
            assert_eq!(answer["line"], index - 49);
            for (column, key) in (2..).zip(["turns", "winner", "entry", "period"]) {
                assert_eq!(row[column].parse().ok(), answer[key].as_u64());
            }
        }
        assert_eq!(survey["finish"], rows.iter().filter(|row| &row[1] == "finish").count().to_string());
    }
}

#[test]
fn a_file_sent_to_standard_output_has_it_to_itself() {
    for command in ["play --seed 1", "history encode --seed 1 --turns 9", "reach --seed 1 --after 9"] {
        let written = run(&format!("{command} --certificate -"), &[]);
        assert!(written.err.starts_with("Hands of "));
        assert_eq!(run_with_input("verify -", &[], written.out.as_bytes()).code, 0);
    }
    assert_eq!(run("survey --deals 5 --rows -", &[]).out.lines().count(), 6);
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_answered() {
    let text = "\u{feff}# two games\r\n3 | 1 2\r\n\r\n1 | 1\r\n,,\r\n1 | 2";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &utf16, text.replace('\n', "").as_bytes()] {
        let ran = run_with_input("play --batch - --json", &[], input);
        let answers = json_lines(&ran.out);
        assert_eq!((ran.code, answers.len()), (2, 3));
        assert_eq!(
            (&answers[0]["turns"], &answers[1]["line"], &answers[2]["winner"]),
            (&json!(2), &json!(4), &json!(2))
        );
        assert!(answers[1]["error"].as_str().unwrap().contains("twice") && ran.err.contains("line 4"));
    }
}

#[test]
fn a_trace_shows_what_at_gives() {
    let game = "play --seed 7 --cards 9 --forgive";
    let (rows, end) = (json_lines(&run(&format!("{game} --trace --json"), &[]).out), ask(game, &[]));
    let given_up: Vec<_> = rows.iter().flat_map(|row| row["given_up"].as_array().unwrap()).collect();
    assert!(!given_up.is_empty());
    assert_eq!((json!(given_up), &rows.last().unwrap()["turn"]), (end["escrow"].clone(), &end["turns"]));
    for same_turn in rows.chunk_by(|a, b| a["turn"] == b["turn"]) {
        let row = same_turn.last().unwrap();
        assert_eq!(ask(&format!("{game} --at {}", row["turn"]), &[])["state"], row["state"]);
    }
}

#[test]
fn a_ledger_and_a_plot_cover_the_first_lap() {
    let folder = Folder::new();
    ask("play --example loop-520", &["--ledger", &folder.path("l.csv"), "--plot", &folder.path("p.svg")]);
    let rows: Vec<_> =
        csv::Reader::from_path(folder.path("l.csv")).unwrap().into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][5]), (1536, "867"));
    assert!(rows[1015].iter().skip(6).eq(rows[1535].iter().skip(6)));
    assert!(fs::read_to_string(folder.path("p.svg")).unwrap().contains("One lap of the loop"));
}

#[test]
fn every_kind_of_certificate_verifies_and_reads_back_as_its_start() {
    let file = Folder::new();
    let file = &file.path("c.json");
    for line in [
        "play --example finish-144",
        "play --example spivey-52",
        "play --example loop-520 --forgive",
        "play --example fair-loop-36 --forgive-at-most 1",
        "reach --example turn-32",
        "history encode --seed 1 --turns 200",
        "history encode --seed 1 --players 5 --low-wins --turns 60 --compact",
        "loops --cards 36 --fair",
    ] {
        let answer = ask(line, &["--certificate", file]);
        assert_eq!(ask("verify", &[file])["valid"], true, "{line}");
        if line.starts_with("play") {
            let again = ask("play", &[file]);
            assert_eq!((&again["start"], &again["low_wins"]), (&answer["start"], &answer["low_wins"]));
        }
    }
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = Folder::new();
    fs::File::create(folder.path("big.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_refused("play", &[&folder.path("big.txt")], "64 MiB");
    assert_refused("play --batch", &[&folder.path("big.txt")], "1 MiB");
}

#[test]
fn every_result_in_the_project_verifies() {
    let files: Vec<_> = fs::read_dir("results/certificates").unwrap().map(|entry| entry.unwrap().path()).collect();
    let files: Vec<&str> = files.iter().map(|path| path.to_str().unwrap()).collect();
    assert_eq!(ask("verify", &files)["valid"], true);
}

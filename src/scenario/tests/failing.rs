//! The ways in which a wrong script is found out.

use super::*;

const UNANSWERED: &str = "a question that the script does not answer";
const PHASE_END: &str = "end of the phase";

#[test]
fn each_check_fails_when_it_is_wrong() {
    let wrong = [
        (r#"Is("Pawn", B, Defense)"#, "(B, Attack)"),
        (r#"Is("Pawn", A, Attack)"#, "(B, Attack)"),
        (r#"Is("A:Pawn", B, Attack)"#, "nowhere"),
        (r#"Not(Is("Pawn", B, Monsters))"#, "(B, Attack)"),
        (r#"Not(Is("Queen", B, Monsters))"#, "nowhere"),
        ("Count(B, FaceDown, 2)", "1"),
        ("Lp(A, 7999)", "8000"),
        (r#"Atk("Pawn", 1100)"#, "1000"),
        (r#"Def("Pawn", 1000)"#, "1100"),
        (r#"Level("Pawn", 3)"#, "4"),
        (r#"Attribute("Pawn", Dark)"#, "false"),
        (r#"Name("Pawn", "Knight")"#, "Pawn"),
        (r#"Negated("Pawn")"#, "false"),
        (r#"Counters("Pawn", "Spell", 1)"#, "0"),
        (r#"Materials("Pawn", 1)"#, "0"),
        (r#"Equipped("Sip", "Pawn")"#, "[]"),
        (r#"Top(A, "Pawn")"#, ""),
        ("Priority(B)", "A holds"),
        ("Phase(Main2)", "Main Phase 1"),
        ("Turn(4)", "turn 3"),
        ("Winner(A)", "still going"),
        ("Draw", "still going"),
        (r#"Logged("destroyed")"#, "no such line"),
        (r#"Chain(["Snipe"])"#, "no chain"),
        (r#"Can(Summon(B, "Pawn"))"#, "refused"),
        (r#"Cannot(Activate(A, "Snipe"))"#, "legal"),
        (r#"Never(Activate(B, "Sip"))"#, "legal"),
        (r#"Refused(Activate(B, "Sip"), "priority")"#, "legal"),
        (r#"Refused(ChangePosition(B, "Pawn"), "Damage Step")"#, "other reasons"),
        (r#"Cannot(Summon(A, "Queen"))"#, "nowhere"),
        (r#"Cannot(Choose(A, ["Pawn"]))"#, "no question"),
    ];
    for (check, found) in wrong {
        fails(SNIPE, check, 1, found);
    }
}

#[test]
fn a_chain_is_checked_whole_and_in_order() {
    for chain in [r#"["Sip", "Sweep"]"#, r#"["Sweep"]"#, "[]"] {
        fails(
            SNIPE,
            &format!(r#"Activate(A, "Sweep"), Activate(B, "Sip"), Chain({chain})"#),
            3,
            r#""A:Sweep", "B:Sip""#,
        );
    }
}

#[test]
fn the_log_is_searched_whole_and_its_line_is_quoted() {
    let script = r#"Activate(A, "Sweep"), Logged("SWEEP"), Until(NextTurn), Logged("sweep"), Not(Logged("knight"))"#;
    let failure = fails(SNIPE, script, 5, "Knight");
    assert!(!failure.found.contains('\n'), "{failure}");
}

#[test]
fn a_real_choice_has_to_be_answered() {
    let failure = fails(SNIPE, r#"Activate(A, "Snipe"), Settle"#, 2, UNANSWERED);
    assert_eq!(failure.moments[0].legal, ["B's Knight", "B's Pawn"]);
    fails(SNIPE, r#"Activate(A, "Snipe")"#, 2, UNANSWERED);
    fails(SNIPE, r#"Activate(A, "Snipe"), Activate(B, "Sip")"#, 2, UNANSWERED);
    fails(TWO_TRIGGERS, r#"Activate(A, "Sweep"), Settle"#, 2, UNANSWERED);
    fails(SCOUT, r#"Summon(A, "Scout"), Yes(A), Settle"#, 3, UNANSWERED);
    fails(r#"a: (hand: ["Tonic"])"#, r#"Activate(A, "Tonic"), Settle"#, 2, UNANSWERED);
    fails(REPLAY, r#"AttackDirectly(A, "Knight"), Activate(B, "Ambush"), Settle"#, 3, UNANSWERED);
    fails(TWO_ITEMS, "Until(NextTurn)", 1, UNANSWERED);
    fails(TINKER, r#"Activate(A, "Tinker"), Settle"#, 1, "several effects");
    fails(TINKER, r#"Activate(A, "Tinker"), Effect(A, 4)"#, 1, "3 are on offer");
}

#[test]
fn a_pick_has_to_be_legal_and_complete() {
    fails(SNIPE, r#"Activate(A, "Snipe"), Choose(A, ["Sip"])"#, 2, UNANSWERED);
    fails(SNIPE, r#"Activate(A, "Snipe"), Choose(B, ["Pawn"])"#, 2, UNANSWERED);
    fails(SNIPE, r#"Activate(A, "Snipe"), Choose(A, [])"#, 2, UNANSWERED);
    fails(SNIPE, r#"Activate(A, "Snipe"), Choose(A, ["Pawn", "Knight"])"#, 2, UNANSWERED);
    fails(COSTLY, r#"Activate(A, "Costly Snipe"), Choose(A, ["Sip", "Pawn", "Knight", "Tinker"])"#, 2, UNANSWERED);
    let board = r#"a: (hand: ["Queen"], attack: ["Pawn", "Knight", "Tinker"])"#;
    fails(board, r#"Summon(A, "Queen"), Choose(A, ["Pawn"])"#, 2, UNANSWERED);
}

#[test]
fn a_step_left_over_fails() {
    for extra in [r#"Choose(A, ["Pawn"])"#, "Yes(A)", "No(A)", "Effect(A, 1)", "Position(A, Defense)", "Resolve"] {
        fails(SNIPE_ONE, &format!(r#"Activate(A, "Snipe"), Settle, {extra}"#), 3, PHASE_END);
    }
}

#[test]
fn a_mandatory_trigger_cannot_be_declined() {
    let board = r#"a: (hand: ["Sweep"], attack: ["Mourner"])"#;
    fails(board, r#"Activate(A, "Sweep"), No(A)"#, 2, PHASE_END);
    fails(board, r#"Activate(A, "Sweep"), Never(Activate(A, "Mourner"))"#, 2, "legal");
}

#[test]
fn only_until_leaves_a_phase() {
    let failure = fails(r#"phase: Standby, a: (hand: ["Pawn"])"#, r#"Summon(A, "Pawn")"#, 1, PHASE_END);
    assert!(failure.moments[0].reasons[0].contains("Main Phase"), "{failure}");
    fails(TWO_ITEMS, r#"Activate(A, "Night Owl")"#, 1, PHASE_END);
    fails(SNIPE, "Pass(A), Pass(B), Pass(A)", 3, PHASE_END);
    fails(r#"phase: End, b: (hand: ["Snipe"], attack: ["Pawn"])"#, r#"Activate(B, "Snipe")"#, 1, PHASE_END);
    fails("turn: 1", "Until(Main2)", 1, "first turn");
    fails(SNIPE, "Until(DamageStep)", 1, "no attack");
}

#[test]
fn nothing_is_played_after_the_duel_is_over() {
    let board = r#"a: (attack: ["Knight"], hand: ["Pawn"]), b: (lp: 100)"#;
    fails(board, r#"AttackDirectly(A, "Knight"), Until(Main2), Winner(A), Summon(A, "Pawn")"#, 4, "A wins");
}

#[test]
fn a_long_script_with_many_readings_still_ends() {
    let round = r#"Activate(A, "Tinker"), Effect(A, 1), Pass(B), Pass(A), Resolve,"#;
    fails(TINKER, &format!("{} Lp(A, 1)", round.repeat(40)), 201, "20000 LP");
}

#[test]
fn a_report_names_the_file_the_line_and_the_step() {
    let text =
        "(\n title: \"T\",\n a: (hand: [\"Pawn\"]),\n script: [\n  // Lp(A, 1),\n  Lp(A, 8000),\n  Lp(B, 1),\n ],\n)";
    let file = parse(text).unwrap();
    let report = file.report(&run(&file).failure.unwrap());
    assert!(report.starts_with("test.ron:7: step 2, Lp(B, 1)\nexpected: Lp(B, 1)\nfound:    8000 LP\n"), "{report}");
    assert!(report.contains("Normal Summon Pawn"), "{report}");
}

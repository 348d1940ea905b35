//! The states decide which systems run, and the panels need no session.

use bevy_egui::EguiPrimaryContextPass;

use super::super::DuelSystems;
use super::super::states::{Asked, DuelMode, PickKind};
use super::super::watch::Lines;
use super::*;
use crate::card::Place::{Hand, MonsterZone, SpellZone};
use crate::client::app::Hands;
use crate::duel::PlayerId::{A, B};

impl Player {
    fn states(&self) -> (DuelMode, Asked) {
        (**self.world().resource::<State<DuelMode>>(), **self.world().resource::<State<Asked>>())
    }

    /// The states are these, and with the session out of the world the panels still show these words.
    #[track_caller]
    fn is_at(&mut self, mode: DuelMode, asked: Asked, words: &str) {
        assert_eq!(self.states(), (mode, asked));
        let session = self.world_mut().remove_resource::<Session>().unwrap();
        let lines = self.world_mut().remove_resource::<Lines>().unwrap();
        self.0.run_steps(2);
        assert!(self.sees(words), "no {words}");
        self.world_mut().insert_resource(session);
        self.world_mut().insert_resource(lines);
    }
}

#[test]
fn each_question_has_its_state_and_its_panel() {
    let moths = [(A, MonsterZone, "Kind Moth"), (A, MonsterZone, "Cruel Moth")];
    let cards = [(A, Hand, "Plain Ox"), (A, Hand, "Aimed Throw"), (B, SpellZone, "Pinprick")];
    let mut player = Player::at(board(&[&cards[..], &moths].concat()));
    player.is_at(DuelMode::Playing, Asked::Priority, "End turn");
    player.click_card("Plain Ox");
    player.click("Normal Summon");
    player.is_at(DuelMode::Playing, Asked::TriggerOrder, "Confirm");
    player.click("Confirm");
    player.is_at(DuelMode::Playing, Asked::ChainResponse, "Activate Pinprick");
    player.click("Pass this turn");
    player.click_card("Aimed Throw");
    player.click("Activate");
    player.is_at(DuelMode::Playing, Asked::Pick(PickKind::Cards), "glows green");
    player.click("Timeline");
    player.is_at(DuelMode::Watching, Asked::Nothing, "Step back");
    player.click("Export");
    player.is_at(DuelMode::Watching, Asked::Nothing, "Markdown");
    player.follow(&["Cancel", "Present"]);
    player.is_at(DuelMode::Presenting, Asked::Nothing, "Normal view");
    player.follow(&["Normal view", "Back to now", "Options", "Player A surrenders", "Surrender"]);
    player.is_at(DuelMode::Playing, Asked::Nothing, "Rematch");

    let mut player = Player::at(DuelSetup { hands: Hands::Hidden, ..board(&cards) });
    player.is_at(DuelMode::Sharing, Asked::Priority, "Look at my cards");
    player.click("Look at my cards");
    player.is_at(DuelMode::HandingOver, Asked::Priority, "please look away");
    assert!(!player.sees("Options"));
}

#[test]
fn without_a_transition_nothing_is_answered_and_no_question_is_shown() {
    let mut player = Player::with(|ctx| {
        let mut app = headless(board(&[]), ctx);
        let stay = |mut next: ResMut<NextState<Asked>>| next.reset();
        app.add_systems(PreUpdate, stay.after(DuelSystems::Transition).run_if(not(resource_exists::<Released>)));
        (0..20).for_each(|_| app.update());
        let session = app.world().resource::<Session>();
        assert!(session.duel().prompt().is_some() && session.asking().is_none() && session.answers_given() == 0);
        app.insert_resource(Released);
        app
    });
    assert!(player.sees("End turn"));
    let leave = |mut asked: ResMut<State<Asked>>| *asked = State::new(Asked::TriggerOrder);
    let app = player.0.state_mut().as_mut().unwrap();
    app.add_systems(EguiPrimaryContextPass, leave.before(super::super::panels::Panels::Begin));
    player.0.run_steps(2);
    assert!(!player.sees("End turn") && player.sees("Player A may act"));
}

#[derive(Resource)]
struct Released;

//! What covers the builder: the list of decks, a test hand, and its questions.

use bevy_egui::egui::{self, Color32, Rect, Sense, Ui, vec2};

use super::DeckBuilder;
use super::commands::{Command, Next};
use crate::client::ui::gallery::Gallery;
use crate::client::ui::grids::CardContext;
use crate::client::ui::offer::Offer;
use crate::client::ui::{parts, theme, widgets};
use crate::deck::Entry;

const BUTTON: egui::Vec2 = vec2(120.0, 36.0);
const HAND_WIDTH: f32 = 900.0;

pub enum Dialog {
    Decks(Gallery, Vec<Offer>),
    /// The shuffled Main Deck.
    Hand {
        cards: Vec<Entry>,
        drawn: usize,
    },
    Unsaved(Next),
    /// With the reason for asking.
    Replace(String, Option<Next>),
    Delete,
    Failure(&'static str, String),
}

pub fn show(ctx: &egui::Context, builder: &mut DeckBuilder, context: &mut CardContext) {
    let Some(dialog) = &mut builder.dialog else { return };
    let (name, commands) = (&builder.bench.deck().name, &mut builder.commands);
    let mut ask = |title: &str, text: &str, answers: Vec<(&str, Command)>, close: &str| {
        let labels: Vec<_> = answers.iter().map(|(label, _)| *label).chain([close]).collect();
        let answer = parts::ask(ctx, title, text, &labels);
        commands.extend(answer.and_then(|index| answers.into_iter().nth(index)).map(|(_, command)| command));
        answer.is_some()
    };
    let is_closed = match dialog {
        Dialog::Unsaved(next) => {
            let save = Command::Save { replace: false, then: Some(next.clone()) };
            let answers = vec![("Save changes", save), ("Discard", Command::Discard(next.clone()))];
            ask("Save your changes?", &format!("“{name}” has changes that are not saved."), answers, "Cancel")
        }
        Dialog::Replace(why, then) => {
            let replace = Command::Save { replace: true, then: then.clone() };
            let answers = vec![("Keep both", Command::SaveApart(then.clone())), ("Replace", replace)];
            ask("Replace the saved deck?", why, answers, "Cancel")
        }
        Dialog::Delete => {
            let text = format!("The file of “{name}” will be removed. This cannot be undone.");
            ask("Delete this deck?", &text, vec![("Delete the deck", Command::Delete)], "Cancel")
        }
        Dialog::Failure(heading, why) => ask(heading, why, Vec::new(), "Close"),
        Dialog::Decks(gallery, offers) => {
            let (picked, is_closed) = gallery.show(ctx, "Open a deck", offers, None, context.pictures);
            commands.extend(picked.map(|index| Command::Open(offers[index].listed.clone().into())));
            is_closed
        }
        Dialog::Hand { cards, drawn } => {
            let (is_done, is_dismissed) = parts::modal(ctx, "Test hand", HAND_WIDTH, |ui| {
                hand(ui, &cards[..cards.len().min(*drawn)], context);
                let buttons = ui.horizontal(|ui| {
                    commands.extend(
                        widgets::primary(ui, "New hand", theme::GOLD, BUTTON).clicked().then_some(Command::TestHand),
                    );
                    if *drawn < cards.len() && widgets::button(ui, "Draw a card", BUTTON).clicked() {
                        *drawn += 1;
                    }
                    let is_done = widgets::button(ui, "Close", BUTTON).clicked();
                    ui.weak(format!("{} left in the Deck", cards.len().saturating_sub(*drawn)));
                    is_done
                });
                buttons.inner
            });
            is_done || is_dismissed
        }
    };
    if is_closed {
        builder.dialog = None;
        ctx.request_repaint();
    }
}

/// Side by side, overlapping if they must.
fn hand(ui: &mut Ui, cards: &[Entry], context: &mut CardContext) {
    let size = parts::card_size(140.0);
    let (room, _) = ui.allocate_exact_size(vec2(HAND_WIDTH, size.y + 10.0), Sense::hover());
    let pitch = (size.x + 12.0).min((HAND_WIDTH - size.x) / (cards.len() as f32 - 1.0).max(1.0));
    for (index, entry) in cards.iter().enumerate() {
        let rect = Rect::from_min_size(room.min + vec2(pitch * index as f32, 0.0), size);
        context.paint(ui.painter(), entry, rect, Color32::WHITE);
        if let Some(card) = entry.card(context.pool) {
            parts::preview(&ui.interact(rect, ui.id().with(index), Sense::hover()), context.pictures, card);
        }
    }
}

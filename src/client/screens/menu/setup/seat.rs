//! One seat's panel: its deck, and what is in it.

use bevy_egui::egui::{self, Align2, Color32, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use super::lobby::Lobby;
use crate::bot::Level;
use crate::client::ui::offer::{Offer, Row};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{gallery, parts, theme, widgets};
use crate::deck::Severity;
use crate::duel::PlayerId;

const ROW: f32 = 20.0;
/// The list marks every missing card, so more sentences than this would only push it out of sight.
const PROBLEMS_SHOWN: usize = 6;

pub enum Wish {
    Change,
    Edit,
    Level(Level),
}

pub fn show(ui: &mut Ui, player: PlayerId, lobby: &Lobby, pictures: &mut Pictures) -> Option<Wish> {
    let (deck, accent) = (lobby.deck(player)?, theme::accent(player));
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
    ui.painter().rect_filled(rect, 8, theme::mix(theme::PANEL, accent, 0.1));
    gallery::paint_covers(ui, rect.left_center() + vec2(80.0, -3.0), deck, pictures);
    let (left, room) = (rect.left_top() + vec2(162.0, 0.0), rect.width() - 310.0);
    parts::line(ui, left + vec2(0.0, 20.0), lobby.player_name(player), theme::bold(14.0), accent, room);
    let name = Some(widgets::fitted(ui, &deck.name, theme::serif(26.0), theme::TEXT, room, 1)).filter(|it| !it.elided);
    let name = name.unwrap_or_else(|| widgets::fitted(ui, &deck.name, theme::serif(14.0), theme::TEXT, room, 2));
    ui.painter().galley(left + vec2(0.0, 50.0 - name.size().y / 2.0), name, theme::TEXT);
    if let Some(credit) = &deck.credit {
        let credit = widgets::fitted(ui, credit, theme::sans(10.5), theme::MUTED, room, 3);
        ui.painter().galley(left + vec2(0.0, 68.0), credit, theme::MUTED);
    }
    let levels_at = Rect::from_min_size(left + vec2(52.0, 7.0), vec2(room - 52.0, 26.0));
    let level = lobby.seats()[player.index()].level().and_then(|level| levels(ui, levels_at, level, accent));
    let mut buttons = parts::within(ui, rect.shrink(14.0).with_min_x(rect.right() - 138.0));
    let change = widgets::primary(&mut buttons, "Change deck", accent, vec2(124.0, 39.0)).clicked();
    let edit = widgets::button(&mut buttons, "Edit", vec2(124.0, 39.0)).clicked();
    ui.add_space(6.0);
    ScrollArea::vertical().id_salt(lobby.chosen[player.index()]).auto_shrink(false).show(ui, |ui| {
        problems(ui, deck);
        ui.columns(3, |columns| {
            let titles = ["Monsters", "Spells and Traps", "Extra Deck"];
            for ((ui, title), rows) in columns.iter_mut().zip(titles).zip(&deck.columns) {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| column(ui, title, rows, pictures));
            }
        });
    });
    change.then_some(Wish::Change).or(edit.then_some(Wish::Edit)).or(level.map(Wish::Level))
}

/// Gives the level that was just clicked.
fn levels(ui: &mut Ui, rect: Rect, chosen: Level, accent: Color32) -> Option<Level> {
    let mut ui = parts::row_within(ui, rect);
    let mut picked = None;
    for (level, label, about) in [
        (Level::Easy, "Easy", "Answers at once, by rules of thumb."),
        (Level::Hard, "Hard", "Searches this turn and the next. It does not see your hidden cards."),
    ] {
        let chip = parts::chip(&mut ui, label, vec2(72.0, rect.height()), level == chosen, accent);
        picked = chip.on_hover_text(about).clicked().then_some(level).or(picked);
    }
    picked
}

fn problems(ui: &mut Ui, deck: &Offer) {
    let (heading, color) = match deck.problems.first() {
        None => return,
        Some((Severity::Unplayable, _)) => ("This deck cannot be played.", theme::BAD),
        Some((Severity::Illegal, _)) => ("Fine for a friendly duel, but not legal as it stands.", theme::GOLD),
    };
    let sentences = deck.problems.iter().map(|(_, sentence)| sentence.as_str());
    if deck.cards.is_some() {
        let summary = ui.label(widgets::text(format!("{heading} Point here for why."), theme::sans(11.5), color));
        summary.on_hover_text(sentences.collect::<Vec<_>>().join("\n"));
        return;
    }
    let mut lines: Vec<_> = std::iter::once(heading).chain(sentences.take(PROBLEMS_SHOWN)).map(str::to_owned).collect();
    if deck.problems.len() > PROBLEMS_SHOWN {
        lines.push(format!("And {} more, which Edit lists.", deck.problems.len() - PROBLEMS_SHOWN));
    }
    parts::notice(ui, &lines.join("\n"), color);
}

fn column(ui: &mut Ui, title: &str, rows: &[Row], pictures: &mut Pictures) {
    widgets::caption(ui, &format!("{title}  {}", rows.iter().map(|row| row.copies).sum::<usize>()));
    ui.spacing_mut().item_spacing.y = 0.0;
    for row in rows {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        if !ui.is_rect_visible(rect) {
            continue;
        }
        if response.hovered() {
            ui.painter().rect_filled(rect, 4, theme::HOVERED);
        }
        let left = rect.left_center();
        let art = Rect::from_center_size(left + vec2(21.0, 0.0), Vec2::splat(17.0));
        match row.card {
            Some(card) => {
                pictures.paint(ui.painter(), Picture::Art(card), art, Color32::WHITE);
                parts::preview(&response, pictures, card);
            }
            None => widgets::paint_icon(ui.painter(), "mdi:help", art.center(), 13.0, theme::BAD),
        }
        ui.painter().text(left + vec2(5.0, 0.0), Align2::CENTER_CENTER, row.copies, theme::bold(11.5), theme::MUTED);
        let color = if row.card.is_some() { theme::TEXT } else { theme::BAD };
        parts::line(ui, left + vec2(35.0, 0.0), &row.name, theme::sans(11.5), color, rect.width() - 35.0);
    }
}

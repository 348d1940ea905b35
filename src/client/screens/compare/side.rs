//! One column of a comparison: the ruleset, the board in small, and what happens.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::card::{Place, Position};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::surfaces::CARD_ASPECT;
use crate::client::ui::{theme, widgets};
use crate::duel::{PlayerId, Ruleset, View};
use crate::narrate::Weight;
use crate::replay::{Telling, Timeline};
use crate::scenario::Scenario;

const LABELS_WIDTH: f32 = 92.0;

pub struct ComparedSide {
    timeline: Timeline,
    /// Never empty.
    rows: Vec<SentenceRow>,
    pub fork_row: Option<usize>,
    /// Where the script stops holding.
    failure: Option<String>,
    /// The view last shown, with its moment.
    view: (usize, View),
}

struct SentenceRow {
    moment: usize,
    text: String,
    player: Option<PlayerId>,
}

pub enum SideClick {
    Row(usize),
    Rules(Arc<Ruleset>),
}

impl ComparedSide {
    /// `fork` is the moment and the sentence of the first difference.
    pub fn new(telling: Telling, fork: Option<(usize, &str)>, scenario: &Scenario) -> Self {
        let timeline = telling.timeline;
        let mut rows = vec![SentenceRow { moment: 0, text: "The board as it is laid out.".to_owned(), player: None }];
        let mut fork_row = None;
        for moment in 0..=timeline.last() {
            let first = rows.len();
            let lines = timeline.lines(moment, None).into_iter().filter(|line| line.weight > Weight::Minor);
            rows.extend(lines.map(|line| SentenceRow { moment, text: line.text, player: line.player }));
            if let Some((_, sentence)) = fork.filter(|(at, _)| *at == moment) {
                // A difference in what is on offer has no line of its own.
                fork_row = (first..rows.len()).find(|&row| rows[row].text == sentence).or_else(|| {
                    rows.push(SentenceRow { moment, text: sentence.to_owned(), player: timeline.moment(moment).asked });
                    Some(rows.len() - 1)
                });
            }
        }
        let failure = telling.failure.map(|failure| {
            let step = scenario.script.get(failure.step).map_or("its end".to_owned(), ToString::to_string);
            format!("Under these rules the script does not hold at {step}. Found: {}", failure.found)
        });
        Self { view: (0, timeline.view(0, None)), timeline, rows, fork_row, failure }
    }

    pub fn rules(&self) -> &Arc<Ruleset> {
        self.timeline.rules()
    }

    pub fn last_row(&self) -> usize {
        self.rows.len() - 1
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        row: usize,
        scroll: bool,
        offered: &[Arc<Ruleset>],
        pictures: &mut Pictures,
    ) -> Option<SideClick> {
        let (row, mut choice) = (row.min(self.last_row()), None);
        let moment = self.rows[row].moment;
        if self.view.0 != moment {
            self.view = (moment, self.timeline.view(moment, None));
        }
        ui.horizontal(|ui| {
            let name = format!("{} rules", self.rules().name);
            ui.label(widgets::fitted(ui, &name, theme::serif(22.0), theme::TEXT, 440.0, 1));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                egui::ComboBox::from_id_salt("rules").selected_text("Change").width(90.0).show_ui(ui, |ui| {
                    for rules in offered {
                        if ui.selectable_label(rules == self.rules(), &rules.name).clicked() {
                            choice = Some(SideClick::Rules(Arc::clone(rules)));
                        }
                    }
                });
            });
        });
        let width = (ui.available_height() * 0.1).min(ui.available_width() / 11.0).clamp(44.0, 96.0).floor();
        for player in [PlayerId::B, PlayerId::A] {
            self.field(ui, player, vec2(width, (width * CARD_ASPECT).round()), pictures);
        }
        self.chain(ui);

        ui.spacing_mut().item_spacing.y = 1.0;
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for index in 0..self.rows.len() {
                let response = self.sentence(ui, index, index == row);
                if scroll && index == row {
                    response.scroll_to_me(Some(egui::Align::Center));
                }
                if response.clicked() {
                    choice = Some(SideClick::Row(index));
                }
            }
            if let Some(failure) = &self.failure {
                ui.add_space(6.0);
                ui.label(widgets::fitted(ui, failure, theme::sans(12.0), theme::MUTED, ui.available_width(), 4));
            }
        });
        choice
    }

    /// A player's monsters, and then their Spells and Traps.
    fn field(&self, ui: &mut Ui, player: PlayerId, size: egui::Vec2, pictures: &mut Pictures) {
        let (view, narrator, accent) = (&self.view.1, self.timeline.narrator(), theme::accent(player));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y + 10.0), Sense::hover());
        let painter = ui.painter();
        painter.rect_filled(rect, 8, theme::mix(theme::BACKDROP, accent, 0.09));
        let cards =
            |place| view.cards.iter().filter(move |it| it.seen.spot.side == player && it.seen.spot.place == place);
        let labels = [
            (narrator.player_name(player).to_owned(), theme::bold(12.0), accent),
            (format!("{} LP", view.lp[player.index()].max(0)), theme::bold(12.0), theme::TEXT),
            (format!("Hand {}", cards(Place::Hand).count()), theme::sans(11.0), theme::MUTED),
            (format!("Graveyard {}", cards(Place::Graveyard).count()), theme::sans(11.0), theme::MUTED),
        ];
        for (index, (text, font, color)) in labels.into_iter().enumerate() {
            painter.text(rect.min + vec2(8.0, 6.0 + 16.0 * index as f32), Align2::LEFT_TOP, text, font, color);
        }

        let places = [Place::MonsterZone, Place::Arriving, Place::SpellZone, Place::FieldZone];
        let on_field: Vec<_> = places.into_iter().flat_map(cards).collect();
        let pitch = ((rect.width() - LABELS_WIDTH - size.x - 6.0) / on_field.len().saturating_sub(1).max(1) as f32)
            .min(size.x + 12.0);
        for (index, card) in on_field.into_iter().enumerate() {
            let (spot, corner) = (card.seen.spot, rect.min + vec2(LABELS_WIDTH + pitch * index as f32, 5.0));
            let (place, is_set) = (Rect::from_min_size(corner, size), spot.position == Position::FaceDown);
            pictures.paint(
                painter,
                Picture::of(card.seen.def),
                place,
                Color32::from_gray(if is_set { 110 } else { 255 }),
            );
            let stats = card.stats.as_ref().filter(|_| !is_set).map(|stats| match spot.position {
                Position::Attack => format!("A {}", stats.atk),
                _ => format!("D {}", stats.def),
            });
            if let Some(text) = stats.or(is_set.then(|| "Set".to_owned())) {
                let plate = place.with_min_y(place.bottom() - 14.0);
                painter.rect_filled(plate, 2, theme::BACKDROP);
                painter.text(plate.center(), Align2::CENTER_CENTER, text, theme::bold(10.5), theme::TEXT);
            }
            ui.interact(place, ui.id().with((player, index)), Sense::hover()).on_hover_text(narrator.card(card.seen));
        }
    }

    fn chain(&self, ui: &mut Ui) {
        let name = |link: &crate::duel::LinkView| self.timeline.pool().name(link.card.def.unwrap_or(link.effect.def));
        let links: Vec<_> =
            self.view.1.chain.iter().rev().map(|link| format!("{}. {}", link.number, name(link))).collect();
        let (text, color) = match links.is_empty() {
            true => ("Nothing is on the chain.".to_owned(), theme::FAINT),
            false => (format!("Chain, from the top:  {}", links.join("   ")), theme::GOLD),
        };
        ui.label(widgets::fitted(ui, &text, theme::bold(12.5), color, ui.available_width(), 1)).on_hover_text(text);
    }

    fn sentence(&self, ui: &mut Ui, index: usize, is_shown: bool) -> egui::Response {
        let (row, is_fork) = (&self.rows[index], self.fork_row == Some(index));
        let is_shared = self.fork_row.is_some_and(|fork| index < fork);
        let font = if is_fork { theme::bold(13.5) } else { theme::sans(13.0) };
        let color = if is_shared && !is_shown { theme::MUTED } else { theme::TEXT };
        let galley = widgets::fitted(ui, &row.text, font, color, ui.available_width() - 30.0, 6);
        let above = if is_fork { 20.0 } else { 3.0 };
        let size = vec2(ui.available_width(), galley.size().y + above + if is_fork { 6.0 } else { 3.0 });
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &row.text));
        let painter = ui.painter();
        if is_fork {
            let (fill, edge) = (theme::mix(theme::PANEL, theme::GOLD, 0.16), if is_shown { 2.0 } else { 0.7 });
            painter.rect(rect, 6, fill, Stroke::new(edge, theme::GOLD), StrokeKind::Inside);
            painter.text(
                rect.min + vec2(20.0, 5.0),
                Align2::LEFT_TOP,
                "FIRST DIFFERENCE",
                theme::bold(10.0),
                theme::GOLD,
            );
        } else if is_shown || response.hovered() {
            painter.rect_filled(rect, 6, if is_shown { theme::HOVERED } else { theme::RAISED });
        }
        if let Some(player) = row.player {
            painter.circle_filled(pos2(rect.left() + 10.0, rect.top() + above + 8.0), 3.0, theme::accent(player));
        }
        painter.galley(rect.min + vec2(20.0, above), galley, color);
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }
}

//! The coin toss before a duel. The first seat calls it, and its winner picks who starts.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, TextureHandle, Ui, vec2};

use super::setup::{Lobby, Opponent};
use super::{Page, showing};
use crate::client::app::ongoing_match::OngoingMatch;
use crate::client::app::{Preferences, StartDuel};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{parts, theme, widgets};
use crate::duel::{Coin, PlayerId};

const FLIGHT_SECONDS: f64 = 1.5;
const RADIUS: f32 = 78.0;
const BUTTON: egui::Vec2 = vec2(190.0, 52.0);

#[derive(Resource)]
pub struct Toss {
    pub lands: Coin,
    /// For the duel's shuffles.
    pub seed: u64,
    /// The side that was called, and when, on egui's clock.
    call: Option<(Coin, f64)>,
}

impl Default for Toss {
    fn default() -> Self {
        Self {
            lands: if crate::seed::fresh().is_multiple_of(2) { Coin::Heads } else { Coin::Tails },
            seed: crate::seed::fresh(),
            call: None,
        }
    }
}

#[cfg(test)]
impl Toss {
    /// Makes it land heads, and the duel follow from `seed`.
    pub fn fix(&mut self, seed: u64) {
        (self.lands, self.seed) = (Coin::Heads, seed);
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Toss>()
        .init_resource::<Preferences>()
        .add_systems(OnEnter(Page::Toss), |mut toss: ResMut<Toss>| *toss = Toss::default())
        .add_systems(EguiPrimaryContextPass, show.run_if(showing(Page::Toss)));
}

fn show(
    (canvas, lobby, preferences): (Res<Canvas>, Res<Lobby>, Res<Preferences>),
    mut toss: ResMut<Toss>,
    mut pictures: ResMut<Pictures>,
    mut next: ResMut<NextState<Page>>,
    (mut commands, mut duels): (Commands, MessageWriter<StartDuel>),
    mut reliefs: Local<Option<[Option<TextureHandle>; 2]>>,
) {
    let seed = toss.seed;
    let mut begin = |first: PlayerId, next: &mut NextState<Page>| {
        let Ok(setup) = lobby.duel(first, seed) else { return next.set(Page::Setup) };
        if let Some(decks) = lobby.match_decks() {
            commands.insert_resource(OngoingMatch::new(decks, &setup));
        }
        duels.write(StartDuel(setup));
        next.set(Page::Home);
    };
    // Between two bots, nobody has anything to call.
    if lobby.opponent == Opponent::Bots {
        canvas.ctx.request_repaint();
        return begin(PlayerId::BOTH[usize::from(toss.lands == Coin::Tails)], &mut next);
    }
    let mut page = parts::page(&canvas, "toss");
    if parts::title_bar(&mut page, "Coin toss", "The winner picks who starts.") {
        next.set(Page::Setup);
    }
    let now = page.input(|input| input.time);
    let flown = toss.call.map_or(0.0, |(_, since)| ((now - since) / FLIGHT_SECONDS).min(1.0) as f32);
    let flown = if preferences.reduced_motion && toss.call.is_some() { 1.0 } else { flown };
    let landed = toss.call.filter(|_| flown >= 1.0);
    let winner = landed.map(|(call, _)| if call == toss.lands { PlayerId::A } else { PlayerId::B });

    for (player, x) in [(PlayerId::A, 240.0), (PlayerId::B, 1040.0)] {
        let center = canvas.stage().min + vec2(x, 310.0);
        paint_seat(&page, &mut pictures, &lobby, player, center, winner == Some(player));
    }
    let reliefs = reliefs.get_or_insert_with(|| ["mdi:crown", "mdi:feather"].map(|icon| relief(&canvas.ctx, icon)));
    paint_coin(page.painter(), canvas.stage().min + vec2(640.0, 350.0), flown, toss.lands, reliefs);

    let against_bot = lobby.opponent == Opponent::Bot;
    match (toss.call, winner) {
        (None, _) => {
            let question = if against_bot { "Call it" } else { "Player 1, call it" };
            let call = ask(&mut page, question, &[("Heads", Coin::Heads), ("Tails", Coin::Tails)]);
            toss.call = call.map(|call| (call, now));
        }
        (Some((call, _)), None) => {
            ask::<Coin>(&mut page, &format!("The call is {}…", side_name(call)), &[]);
            canvas.ctx.request_repaint();
        }
        (_, Some(winner)) => {
            let (side, both) = (side_name(toss.lands), [("Go first", winner), ("Go second", winner.opponent())]);
            let (question, answers) = match (against_bot, winner) {
                (true, PlayerId::A) => (format!("{side}. You win the toss"), &both[..]),
                (true, PlayerId::B) => (format!("{side}. The bot wins, and goes first"), &[("Begin", PlayerId::B)][..]),
                (false, _) => (format!("{side}. {} wins the toss", lobby.player_name(winner)), &both[..]),
            };
            if let Some(first) = ask(&mut page, &question, answers) {
                begin(first, &mut next);
            }
        }
    }
}

fn side_name(side: Coin) -> &'static str {
    match side {
        Coin::Heads => "Heads",
        Coin::Tails => "Tails",
    }
}

fn ask<T: Copy>(page: &mut Ui, question: &str, answers: &[(&str, T)]) -> Option<T> {
    let rect = parts::centred(page, [240.0, 510.0, 800.0, 44.0]);
    parts::within(page, rect)
        .vertical_centered(|ui| ui.label(widgets::text(question, theme::serif(32.0), theme::TEXT)));
    let width = answers.len() as f32 * (BUTTON.x + 16.0);
    let rect = parts::centred(page, [648.0 - width / 2.0, 572.0, width, BUTTON.y]);
    let mut ui = parts::row_within(page, rect);
    ui.spacing_mut().item_spacing.x = 16.0;
    let clicked = |picked, &(label, answer): &(&str, T)| {
        widgets::primary(&mut ui, label, theme::GOLD, BUTTON).clicked().then_some(answer).or(picked)
    };
    answers.iter().fold(None, clicked)
}

fn paint_seat(ui: &Ui, pictures: &mut Pictures, lobby: &Lobby, player: PlayerId, center: Pos2, won: bool) {
    let Some(deck) = lobby.deck(player) else { return };
    let (painter, accent) = (ui.painter(), theme::accent(player));
    parts::glow(painter, center, 270.0, accent.gamma_multiply(if won { 0.6 } else { 0.16 }));
    let cards: Vec<_> = deck.covers.iter().copied().map(Picture::Small).collect();
    parts::fan(painter, pictures, &cards, center, 130.0, 0.2);
    painter.text(
        center + vec2(0.0, 140.0),
        Align2::CENTER_CENTER,
        lobby.player_name(player),
        theme::serif(28.0),
        accent,
    );
    let name = widgets::fitted(ui, &deck.name, theme::sans(15.0), theme::MUTED, 300.0, 1);
    painter.galley(center + vec2(-name.size().x / 2.0, 160.0), name, theme::MUTED);
}

/// As a texture of its own, since a turning coin squashes it.
fn relief(ctx: &egui::Context, icon: &str) -> Option<TextureHandle> {
    let pixels = crate::face::icon_pixels(icon, 192)?;
    let image = egui::ColorImage::from_rgba_unmultiplied([pixels.width as usize, pixels.height as usize], &pixels.rgba);
    Some(ctx.load_texture(icon, image, egui::TextureOptions::LINEAR))
}

/// How much of the coin's face shows, `flown` of the way through its flight: 1 is all of heads, and -1 all of tails.
fn facing(flown: f32, lands: Coin) -> f32 {
    let half_turns = if lands == Coin::Heads { 8.0 } else { 9.0 };
    (half_turns * PI * (1.0 - (1.0 - flown).powf(1.5))).cos()
}

fn paint_coin(painter: &Painter, rest: Pos2, flown: f32, lands: Coin, reliefs: &[Option<TextureHandle>; 2]) {
    let (height, facing) = (4.0 * flown * (1.0 - flown), facing(flown, lands));
    let center = rest - vec2(0.0, 190.0 * height);
    let radius = vec2(1.0, facing.abs().max(0.04)) * RADIUS * (1.0 + 0.15 * height);
    let bronze = Color32::from_rgb(122, 82, 24);
    let gold = |light: f32| theme::mix(bronze, theme::GOLD, light * (0.55 + 0.45 * facing.abs()));

    let shadow = vec2(70.0, 10.0) * (1.0 - 0.5 * height);
    painter.add(Shape::ellipse_filled(rest + vec2(0.0, RADIUS + 30.0), shadow, Color32::from_black_alpha(110)));
    parts::glow(painter, center, RADIUS * 2.6, theme::GOLD.gamma_multiply(0.25));
    for depth in 1..=4 {
        let thickness = 1.0 + 2.0 * (1.0 - facing.abs());
        painter.add(Shape::ellipse_filled(center + vec2(0.0, depth as f32 * thickness), radius, bronze));
    }
    for (share, light) in [(1.0, 1.0), (0.88, 0.35), (0.85, 0.82)] {
        painter.add(Shape::ellipse_filled(center, radius * share, gold(light)));
    }
    if let Some(relief) = &reliefs[usize::from(facing < 0.0)] {
        let rect = Rect::from_center_size(center, radius * 1.2);
        painter.image(relief.id(), rect.translate(vec2(0.0, 2.0)), widgets::WHOLE, Color32::from_rgb(255, 236, 176));
        painter.image(relief.id(), rect, widgets::WHOLE, bronze);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_coin_comes_to_rest_showing_its_result() {
        assert!(facing(1.0, Coin::Heads) > 0.999 && facing(1.0, Coin::Tails) < -0.999);
        assert_eq!(facing(0.0, Coin::Heads), facing(0.0, Coin::Tails), "it gives nothing away before the call");
    }
}

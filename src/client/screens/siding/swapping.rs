//! One player's turn to swap cards with their Side Deck, on the builder's grids.

use bevy_egui::egui::{Align, Color32, Layout, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use super::{name, scoreboard};
use crate::client::app::ongoing_match::{MatchStage, OngoingMatch};
use crate::client::ui::grids::{self, CardContext, Gesture, Load};
use crate::client::ui::inspector::{self, Hint};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{parts, theme, widgets};
use crate::deck::{Entry, Section, Slot};
use crate::duel::PlayerId;
use crate::library::Library;

const HINTS: [Hint; 3] = [
    ("Point", "at a card to read it here."),
    ("Click", "or drag a card to move it into or out of the Side Deck."),
    ("Swap", "one for one: the Side Deck must keep its size."),
];
const BUTTON: Vec2 = vec2(306.0, 44.0);

pub fn show(
    page: &mut Ui,
    series: &mut OngoingMatch,
    inspected: &mut Option<Entry>,
    library: &Library,
    pictures: &mut Pictures,
) {
    let board = parts::panel(page, [938.0, 52.0, 334.0, 662.0]).max_rect();
    let top =
        parts::within(page, board).with_layout(Layout::top_down(Align::Center), |ui| scoreboard(ui, series, 26.0));
    let MatchStage::Siding { player, .. } = series.stage else { return };
    let name = name(series, player);
    let MatchStage::Siding { deck, .. } = &mut series.stage else { return };
    let (pool, rules) = (library.pool(), &*series.rules);
    let context = &mut CardContext { pool, rules, ban_list: None, pictures, inspected };

    let swaps = series.score.swaps(player, deck, pool);
    let mark = |slot: Slot, entry: &Entry| {
        let (moved, color) = if slot.section == Section::Side {
            (&swaps.taken_out, theme::GOLD)
        } else {
            (&swaps.brought_in, theme::GOOD)
        };
        // A card that is moved lands after its copies.
        let copies = |among: &[Entry]| among.iter().filter(|other| other.label() == entry.label()).count();
        (copies(&deck.section(slot.section)[slot.index..]) <= copies(moved)).then_some(color)
    };
    let gesture = grids::show(page, [264.0, 52.0, 666.0, 622.0], deck, context, mark);
    let problems = series.score.siding_problems(player, deck, pool, rules);

    let list = board.with_min_y(top.response.rect.bottom() + 14.0).with_max_y(board.bottom() - 96.0);
    ScrollArea::vertical().auto_shrink(false).show(&mut parts::within(page, list), |ui| {
        problems.iter().for_each(|problem| parts::notice(ui, problem, theme::BAD));
        moved(ui, "Brought in", &swaps.brought_in, context);
        moved(ui, "Taken out", &swaps.taken_out, context);
    });
    inspector::show(page, [8.0, 52.0, 248.0, 662.0], context, &HINTS);
    let foot = parts::place(page, [268.0, 680.0, 660.0, 34.0]);
    let mut foot = parts::row_within(page, foot);
    foot.label(widgets::text(name, theme::bold(14.0), theme::accent(player)));
    foot.weak("Click or drag cards into and out of the Side Deck, one for one.");

    match gesture {
        Some(Gesture::Click(slot) | Gesture::OtherClick(slot)) => _ = deck.swap_side(slot, pool),
        Some(Gesture::Drop(Load::Listed(from), to)) => _ = deck.shift(from, to, pool),
        Some(Gesture::Drop(Load::New(_), _)) | None => {}
    }
    let mut ui = parts::within(page, board.with_min_y(board.bottom() - 84.0));
    if widgets::button(&mut ui, "Back to the first duel's deck", vec2(BUTTON.x, 34.0)).clicked() {
        (**deck).clone_from(series.score.registered(player));
    }
    if let Some(problem) = problems.first() {
        widgets::refused(&mut ui, "Done", BUTTON, problem);
    } else if widgets::primary(&mut ui, "Done", theme::GOLD, BUTTON).clicked()
        && series.score.side(player, (**deck).clone(), pool, rules).is_ok()
    {
        series.offer_siding(&PlayerId::BOTH[player.index() + 1..]);
    }
}

fn moved(ui: &mut Ui, title: &str, entries: &[Entry], context: &mut CardContext) {
    ui.add_space(6.0);
    widgets::caption(ui, &format!("{title}  {}", entries.len()));
    for entry in entries {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
        if let Some(card) = entry.card(context.pool) {
            let art = Rect::from_min_size(rect.min, Vec2::splat(24.0));
            context.pictures.paint(ui.painter(), Picture::Art(card), art, Color32::WHITE);
        }
        parts::line(
            ui,
            rect.left_center() + vec2(32.0, 0.0),
            &entry.label(),
            theme::sans(13.0),
            theme::TEXT,
            rect.width() - 32.0,
        );
        if response.hovered() {
            *context.inspected = Some(entry.clone());
        }
    }
}

//! The bar below the mat: the selected card's controls or the selected pile's cards, and the status line.

use bevy_egui::egui::{self, Align2, Color32, Popup, PopupCloseBehavior, Rect, Ui, vec2};

use super::carry::Carry;
use super::{Desk, Selection, parts};
use crate::card::{Frame, Place, Position};
use crate::client::screens::board_editor::draft::{Piece, Pile};
use crate::client::screens::board_editor::placing::Load;
use crate::client::screens::board_editor::state::Note;
use crate::client::ui::parts::{line, row_within};
use crate::client::ui::pictures::Picture;
use crate::client::ui::{theme, widgets};
use crate::duel::PlayerId;

const BAR: [f32; 4] = [264.0, 618.0, 992.0, 696.0];
const STATUS: [f32; 4] = [268.0, 698.0, 992.0, 718.0];
const CONTROL: egui::Vec2 = vec2(30.0, 30.0);

pub fn show(desk: &mut Desk) {
    let mut ui = desk.panel("bar", BAR);
    let exists = |selection: &Selection| match *selection {
        Selection::Piece(id) => desk.draft.piece(id).is_some(),
        Selection::Pile(pile) => {
            pile.under.is_none_or(|id| desk.draft.piece(id).is_some_and(|it| it.can_host() && it.side == pile.side))
        }
    };
    desk.tools.selection = desk.tools.selection.filter(exists);
    match desk.tools.selection {
        Some(Selection::Piece(id)) => {
            if let Some(piece) = desk.draft.piece(id).cloned() {
                card(desk, &mut ui, &piece);
            }
        }
        Some(Selection::Pile(selected)) => pile(desk, &mut ui, selected),
        None => {
            let [lead, rest] = match desk.draft.pieces.is_empty() {
                true => {
                    ["Put a card on the board.", "Drag it from the list on the right, or click it and then its place."]
                }
                false => ["Click a card or a pile to change it here.", "Press Play when the board is ready."],
            };
            let left = ui.max_rect().left_center() + vec2(8.0, 0.0);
            line(&ui, left - vec2(0.0, 11.0), lead, theme::bold(15.0), theme::TEXT, 690.0);
            line(&ui, left + vec2(0.0, 11.0), rest, theme::sans(13.0), theme::MUTED, 690.0);
        }
    }
    status(desk);
}

fn status(desk: &Desk) {
    let (icon, words, ink) = match (&desk.editor.note, &desk.problem, desk.tools.carry) {
        (Some(Note::Refused(why)), ..) => ("mdi:alert-circle-outline", why.as_str(), theme::BAD),
        (Some(Note::Done(what)), ..) => ("mdi:check-circle-outline", what.as_str(), theme::GOOD),
        (_, _, Some(Carry::Held(_))) => (
            "mdi:information-outline",
            "Click its place. Hold Shift to place copies. Right-click lets go.",
            theme::MUTED,
        ),
        (_, Some(problem), _) => ("mdi:alert-circle-outline", problem.cause.as_str(), theme::BAD),
        _ if desk.editor.saved.as_ref().is_some_and(|it| it.scenario == desk.editor.scenario(desk.library)) => {
            ("mdi:check-circle-outline", "Saved", theme::MUTED)
        }
        _ if desk.draft.pieces.is_empty() => return,
        _ => ("mdi:pencil-outline", "Not saved", theme::MUTED),
    };
    let mut ui = desk.canvas.ui("status", desk.rect(STATUS));
    widgets::paint_icon(ui.painter(), icon, ui.max_rect().left_center() + vec2(8.0, 0.0), 15.0, ink);
    let rest = ui.max_rect().with_min_x(ui.max_rect().left() + 21.0);
    row_within(&mut ui, rest).add(egui::Label::new(widgets::text(words, theme::sans(12.5), ink)).truncate());
}

fn card(desk: &mut Desk, ui: &mut Ui, piece: &Piece) {
    let (inside, card) = (ui.max_rect(), desk.pool.card(piece.def));
    let art = Rect::from_min_size(inside.min, vec2(58.0, 58.0));
    desk.pictures.paint(ui.painter(), Picture::Art(piece.def), art, Color32::WHITE);
    let corner = inside.min + vec2(68.0, 9.0);
    let galley = widgets::fitted(ui, card.name.as_str(), theme::serif(17.0), theme::TEXT, inside.width() - 220.0, 1);
    let name = Align2::LEFT_CENTER.anchor_size(corner, galley.size());
    ui.painter().galley(name.min, galley, theme::TEXT);
    let host = piece.host.and_then(|id| desk.draft.piece(id)).map(|host| format!(", on {}", desk.pool.name(host.def)));
    let place = format!("{}{}", piece.pile().name(), host.unwrap_or_default());
    let room = inside.right() - name.right() - 10.0;
    line(ui, name.right_center() + vec2(10.0, 0.0), &place, theme::sans(12.0), theme::accent(piece.side), room);

    let row = Rect::from_min_max(inside.min + vec2(68.0, 26.0), inside.max);
    let mut controls = row_within(ui, row);
    controls.spacing_mut().item_spacing.x = 3.0;
    if piece.place.is_on_field() {
        positions(desk, &mut controls, piece);
    }
    if piece.place.is_on_field() || piece.place == Place::Material {
        owner(desk, &mut controls, piece);
    }
    if piece.is_face_up() {
        counters(desk, &mut controls, piece);
    }
    if piece.place == Place::SpellZone && piece.host.is_none() {
        if widgets::button(&mut controls, "Attach to…", CONTROL).clicked() {
            desk.tools.carry = Some(Carry::Attaching(piece.id));
        }
    } else if piece.place == Place::SpellZone {
        if widgets::button(&mut controls, "Detach", CONTROL).clicked()
            && let Some(piece) = desk.draft.piece_mut(piece.id)
        {
            piece.host = None;
        }
    } else if piece.can_host() && card.frame() == Some(Frame::Xyz) {
        if widgets::button(&mut controls, "Materials", CONTROL).clicked() {
            desk.tools.selection = Some(Selection::Pile(Pile::under(piece)));
        }
    } else if piece.place == Place::Hand {
        controls.weak("Drag it to another place, or along the hand.");
    } else if !piece.place.is_on_field() && widgets::button(&mut controls, "Show the pile", CONTROL).clicked() {
        desk.tools.selection = Some(Selection::Pile(piece.pile()));
    }

    let mut actions = row_within(ui, row.with_min_x(row.right() - 98.0));
    actions.spacing_mut().item_spacing.x = 4.0;
    if widgets::icon_button(&mut actions, "mdi:cursor-move", "Move", true).clicked() {
        desk.tools.carry = Some(Carry::Held(Load::Moved(piece.id)));
    }
    if widgets::icon_button(&mut actions, "mdi:content-copy", "Place another copy", true).clicked() {
        desk.tools.carry = Some(Carry::Held(Load::New(piece.def)));
    }
    if widgets::icon_button(&mut actions, "mdi:trash-can-outline", "Remove", true).clicked() {
        desk.draft.remove(piece.id);
    }
}

fn positions(desk: &mut Desk, ui: &mut Ui, piece: &Piece) {
    let choices: &[_] = match piece.place {
        Place::MonsterZone => {
            &[(Position::Attack, "Attack"), (Position::Defense, "Defense"), (Position::FaceDown, "Set")]
        }
        _ => &[(Position::Attack, "Face-up"), (Position::FaceDown, "Set")],
    };
    for &(position, label) in choices {
        if parts::chip(ui, label, vec2(56.0, 30.0), piece.position == position, theme::GOLD).clicked() {
            let turned = desk.draft.turn_to(piece.id, position, desk.pool);
            desk.report(turned);
        }
    }
    ui.add_space(12.0);
}

fn owner(desk: &mut Desk, ui: &mut Ui, piece: &Piece) {
    for player in PlayerId::BOTH {
        let chip = parts::chip(ui, &format!("{player:?} owns"), CONTROL, piece.owner == player, theme::accent(player));
        if chip
            .on_hover_text("Whoever's side it is on controls it. It leaves the field for its owner's piles.")
            .clicked()
            && let Some(piece) = desk.draft.piece_mut(piece.id)
        {
            piece.owner = player;
        }
    }
    ui.add_space(12.0);
}

fn counters(desk: &mut Desk, ui: &mut Ui, piece: &Piece) {
    let button = widgets::button(ui, "Counters", CONTROL);
    let mut kinds = desk.tools.counter_kinds.clone();
    kinds.extend(
        piece.counters.iter().map(|(kind, _)| kind.clone()).filter(|it| !desk.tools.counter_kinds.contains(it)),
    );
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.align(egui::RectAlign::TOP_START).gap(6.0).show(|ui| {
        for kind in &kinds {
            ui.horizontal(|ui| {
                let (what, had) = (format!("{kind} Counters"), piece.counters_of(kind));
                let count = parts::stepper(ui, &what, had.into(), u8::MAX.into());
                ui.label(what);
                if let (Ok(count), Some(piece)) = (u8::try_from(count), desk.draft.piece_mut(piece.id))
                    && count != had
                {
                    piece.set_counters(kind, count);
                }
            });
        }
    });
}

fn pile(desk: &mut Desk, ui: &mut Ui, pile: Pile) {
    let (inside, is_deck) = (ui.max_rect(), pile.place == Place::Deck);
    let order = match (pile.place, pile.under.and_then(|id| desk.draft.piece(id))) {
        (_, Some(host)) => desk.pool.name(host.def),
        (Place::Deck, _) => "Top card on the left",
        (Place::Graveyard | Place::Banished, _) => "Top card on the right",
        _ => "In any order",
    };
    line(ui, inside.min + vec2(2.0, 11.0), &pile.name(), theme::bold(13.5), theme::accent(pile.side), 136.0);
    line(ui, inside.min + vec2(2.0, 31.0), order, theme::sans(11.5), theme::MUTED, 136.0);
    line(ui, inside.min + vec2(2.0, 48.0), "Drag to reorder", theme::sans(11.5), theme::MUTED, 136.0);

    let right = inside.right() - if is_deck { 128.0 } else { 0.0 };
    let tray = inside.expand2(vec2(0.0, 6.0)).with_min_x(inside.left() + 142.0).with_max_x(right);
    ui.painter().rect_filled(tray, 6, theme::BACKDROP);
    if desk.draft.pile(pile).next().is_none() {
        ui.painter().text(tray.center(), Align2::CENTER_CENTER, "Drop cards here", theme::sans(12.0), theme::FAINT);
    }
    parts::spread(desk, ui, pile, tray, 46.0);
    if is_deck {
        let corner = egui::pos2(right + 12.0, inside.top());
        let name = desk.tools.filler.map_or("none", |def| desk.pool.name(def));
        line(ui, corner + vec2(0.0, 10.0), &format!("Filler: {name}"), theme::sans(11.5), theme::MUTED, 118.0);
        let count = desk.draft.filler[pile.side.index()];
        let mut row = row_within(ui, Rect::from_min_max(corner + vec2(0.0, 24.0), inside.max));
        let most = count + u16::from(desk.draft.room() > 0);
        desk.draft.filler[pile.side.index()] = parts::stepper(&mut row, "filler cards", count, most);
    }
}

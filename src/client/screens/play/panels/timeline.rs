//! The timeline bar, in the prompt's place: the caption, the transport buttons and the scrubber.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::params::{Requests, Surface};
use crate::client::screens::play::shown::{Shown, ShownTimeline};
use crate::client::screens::play::watch::Control;
use crate::client::ui::{theme, widgets};
use crate::narrate::stage_name;
use crate::replay::Stride;

const ROW: f32 = 30.0;
const BUTTON: egui::Vec2 = vec2(108.0, ROW);

pub fn show(surface: Surface, shown: Res<Shown>, timeline: Res<ShownTimeline>, mut requests: Requests) {
    let (timeline, requests) = (&*timeline, &mut requests);
    let rect = surface.geometry().prompt();
    let ui = surface.panel("timeline", rect);
    let inside = rect.shrink2(vec2(7.0, 5.0));
    let (words, row) = inside.split_top_bottom_at_y(inside.bottom() - ROW);
    caption(&surface, &ui, words.with_max_y(words.bottom() - 3.0), timeline);

    let mut ui = surface.ui("transport", row);
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.horizontal(|ui| {
        transport(requests, ui, timeline);
        let buttons = if shown.is_live && !timeline.is_at_present { 2.0 } else { 1.0 };
        let width = ui.available_width() - buttons * (BUTTON.x + 3.0);
        scrubber(requests, ui, timeline, width);
        play_on(&surface, requests, ui, timeline, shown.is_live);
    });
}

fn caption(surface: &Surface, ui: &Ui, rect: Rect, timeline: &ShownTimeline) {
    let is_said = timeline.stops[timeline.at].caption.is_some();
    let is_title = timeline.at == 0;
    let (fill, ink) = if is_said { (theme::GOLD, theme::BACKDROP) } else { (theme::PANEL, theme::TEXT) };
    ui.painter().rect_filled(rect, 7, fill);
    let font = if is_title { theme::serif } else { theme::bold };
    // The largest type in which it fits.
    let room = rect.shrink2(vec2(9.0, 1.0));
    let lay = |size: f32| {
        let rows = (room.height() / (size * 1.21)).floor().max(1.0) as usize;
        widgets::fitted(ui, &timeline.told, font(size), ink, room.width(), rows)
    };
    let sizes = [24.0, 21.0, 18.0, 16.0, 14.5, 13.0].into_iter();
    let largest = if surface.is_enlarged() || is_title { 24.0 } else { 18.0 };
    let galley =
        sizes.filter(|&size| size <= largest).map(lay).find(|galley| !galley.elided).unwrap_or_else(|| lay(10.5));
    let response = ui.interact(rect, ui.id().with("caption"), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &timeline.told));
    if galley.elided {
        response.on_hover_text(&timeline.told);
    }
    ui.painter().galley(pos2(room.left(), room.center().y - galley.size().y / 2.0), galley, ink);
}

fn transport(requests: &mut Requests, ui: &mut Ui, timeline: &ShownTimeline) {
    let (back, forward) = (timeline.at > 0, timeline.at < timeline.last());
    let (icon, label) = if timeline.playing { ("mdi:pause", "Pause") } else { ("mdi:play", "Play") };
    let buttons = [
        ("mdi:page-first", "Previous turn", back, Control::Back(Stride::Turn)),
        ("mdi:chevron-double-left", "Previous chain", back, Control::Back(Stride::Chain)),
        ("mdi:chevron-left", "Step back", back, Control::Back(Stride::Step)),
        (icon, label, true, Control::Play(!timeline.playing)),
        ("mdi:chevron-right", "Step forward", forward, Control::Forward(Stride::Step)),
        ("mdi:chevron-double-right", "Next chain", forward, Control::Forward(Stride::Chain)),
        ("mdi:page-last", "Next turn", forward, Control::Forward(Stride::Turn)),
    ];
    for (icon, label, enabled, control) in buttons {
        let response = widgets::icon_button(ui, icon, label, enabled);
        if let Control::Play(_) = control {
            ui.painter().rect_filled(response.rect, 7, theme::GOLD);
            widgets::paint_icon(ui.painter(), icon, response.rect.center(), 22.0, theme::BACKDROP);
        }
        if response.clicked() {
            requests.watch(control);
        }
    }
}

fn scrubber(requests: &mut Requests, ui: &mut Ui, timeline: &ShownTimeline, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, timeline.at as f64, "Timeline position"));
    let painter = ui.painter();
    let count = format!("{} / {}", timeline.at, timeline.last());
    painter.text(rect.right_center() - vec2(6.0, 0.0), Align2::RIGHT_CENTER, count, theme::sans(11.0), theme::MUTED);
    let digits = timeline.last().to_string().len() as f32;
    let (left, right, y) = (rect.left() + 12.0, rect.right() - 30.0 - 14.0 * digits, rect.center().y);
    let steps = timeline.last().max(1) as f32;
    let x = |at: usize| egui::lerp(left..=right, at as f32 / steps);
    let bar = |to: f32| Rect::from_min_max(pos2(left, y - 2.0), pos2(to, y + 2.0));
    painter.rect_filled(bar(right), 2, theme::LINE);
    painter.rect_filled(bar(x(timeline.at)), 2, theme::MUTED);
    for (at, stop) in timeline.stops.iter().enumerate() {
        if stop.begins_turn {
            painter.vline(x(at), y + 4.0..=y + 11.0, Stroke::new(1.0, theme::MUTED));
        }
        if stop.begins_chain {
            painter.vline(x(at), y - 11.0..=y - 4.0, Stroke::new(2.0, theme::GOLD));
        }
        if stop.caption.is_some() {
            painter.circle_filled(pos2(x(at), y), 3.5, theme::GOLD);
        }
    }
    painter.circle(pos2(x(timeline.at), y), 7.0, theme::TEXT, Stroke::new(2.0, theme::PANEL));

    let under = |point: egui::Pos2| (((point.x - left) / (right - left) * steps).round() as usize).min(timeline.last());
    if let Some(at) = response.interact_pointer_pos().map(under).filter(|&at| at != timeline.at) {
        requests.watch(Control::Seek(at));
    }
    if let Some(at) = response.hover_pos().map(under) {
        let stop = timeline.stops[at];
        let place = format!("Turn {}, {}", stop.turn.max(1), stage_name(stop.stage));
        response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text_at_pointer(place);
    }
}

fn play_on(surface: &Surface, requests: &mut Requests, ui: &mut Ui, timeline: &ShownTimeline, is_live: bool) {
    if is_live && !timeline.is_at_present && widgets::button(ui, "Back to now", BUTTON).clicked() {
        requests.watch(Control::ReturnToPresent);
    }
    if surface.is_enlarged() {
        if widgets::button(ui, "Normal view", BUTTON).clicked() {
            requests.watch(Control::Present(false));
        }
    } else if timeline.is_at_present {
        if widgets::primary(ui, "Back to now", theme::GOLD, BUTTON).clicked() {
            requests.watch(Control::ReturnToPresent);
        }
    } else if let Err(why) = timeline.take_over {
        widgets::refused(ui, "Take over", BUTTON, why);
    } else if widgets::primary(ui, "Take over", theme::GOOD, BUTTON)
        .on_hover_text("Play on from here, on a new line. This one is kept.")
        .clicked()
    {
        requests.watch(Control::TakeOver);
    }
}

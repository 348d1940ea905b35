//! A choice as a button: a picture, a label, and beneath it what the choice does or why it is refused.

use bevy_egui::egui::{
    self, Color32, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use crate::card::DefId;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{theme, widgets};

const PADDING: f32 = 8.0;
const ART: f32 = 36.0;
const NARROW: f32 = 180.0;

pub struct Chip<'a> {
    pub label: &'a str,
    pub detail: Option<&'a str>,
    /// It is greyed, and shows this in place of the detail.
    pub why_not: Option<&'a str>,
}

/// The card whose picture a tile has.
pub struct ChipArt<'a> {
    pub def: DefId,
    pub name: &'a str,
    pub pictures: &'a mut Pictures,
}

impl<'a> Chip<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, detail: None, why_not: None }
    }

    /// As tall as its text needs.
    pub fn row(&self, ui: &mut Ui, width: f32) -> Response {
        self.show(ui, None, width, None)
    }

    /// Cut to `size`, with the whole text as its tooltip.
    pub fn tile(&self, ui: &mut Ui, art: Option<ChipArt>, size: Vec2) -> Response {
        self.show(ui, art, size.x, Some(size.y))
    }

    fn show(&self, ui: &mut Ui, art: Option<ChipArt>, width: f32, height: Option<f32>) -> Response {
        let usable = self.why_not.is_none();
        // The picture gives way to the name, until there is no room for a name at all.
        let side = if (88.0..125.0).contains(&width) { 18.0 } else { ART };
        let indent = if art.is_some() { side + if side < ART { 8.0 } else { 12.0 } } else { PADDING + 2.0 };
        let text_width = (width - indent - 4.0).max(8.0);
        let ink = if usable { theme::TEXT } else { theme::FAINT };
        // A narrow tile has room for its card's name alone.
        let name = art.as_ref().filter(|_| width < NARROW).map(|art| art.name);
        let label = match name {
            Some(_) if text_width < 56.0 => widgets::fitted(ui, "", theme::bold(10.0), ink, text_width, 1),
            Some(name) => {
                widgets::fitted(ui, name, theme::bold(if text_width < 70.0 { 9.5 } else { 11.5 }), ink, text_width, 3)
            }
            None => widgets::fitted(
                ui,
                self.label,
                theme::bold(12.5),
                ink,
                text_width,
                if height.is_some() { 1 } else { 4 },
            ),
        };
        let detail_ink = if usable { theme::MUTED } else { theme::mix(theme::MUTED, theme::BAD, 0.6) };
        let detail = self.why_not.or(self.detail).filter(|_| name.is_none()).map(|text| {
            let (size, rows) = if height.is_some() { (10.5, 2) } else { (11.5, 9) };
            widgets::fitted(ui, text, theme::sans(size), detail_ink, text_width, rows)
        });
        let text_height = label.size().y + detail.as_ref().map_or(0.0, |detail| detail.size().y);
        let least = if art.is_some() { ART + 10.0 } else { 32.0 };
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, height.unwrap_or((text_height + 12.0).max(least))), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, usable, self.label));

        let (fill, edge) = match (usable, response.hovered()) {
            (false, _) => (theme::PANEL, theme::LINE),
            (true, false) => (theme::RAISED, theme::mix(theme::LINE, theme::GOLD, 0.45)),
            (true, true) => (theme::HOVERED, theme::GOLD),
        };
        let painter = ui.painter();
        painter.rect(rect, 7, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        if let Some(ChipArt { def, pictures, .. }) = art {
            let art = Rect::from_center_size(rect.left_center() + vec2(5.0 + side / 2.0, 0.0), Vec2::splat(side));
            pictures.paint(painter, Picture::Art(def), art, if usable { Color32::WHITE } else { Color32::GRAY });
        }
        let top = rect.left_center() + vec2(indent, -text_height / 2.0);
        let is_cut = name.is_some() || label.elided || detail.as_ref().is_some_and(|detail| detail.elided);
        if let Some(detail) = detail {
            painter.galley(top + vec2(0.0, label.size().y), detail, detail_ink);
        }
        painter.galley(top, label, ink);

        let response = if usable { response.on_hover_cursor(egui::CursorIcon::PointingHand) } else { response };
        if !is_cut {
            return response;
        }
        response.on_hover_ui(|ui| {
            ui.label(widgets::text(self.label, theme::bold(13.0), theme::TEXT));
            ui.label(self.why_not.or(self.detail).unwrap_or_default());
        })
    }
}

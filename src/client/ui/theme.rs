//! The colours and type that sprites and panels share.

use std::sync::Arc;

use bevy_egui::egui::epaint::text::VariationCoords;
use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Shadow, Stroke,
    TextStyle, vec2,
};

use crate::duel::PlayerId;
use crate::face::fonts;

pub const BACKDROP: Color32 = Color32::from_rgb(9, 12, 20);
pub const PANEL: Color32 = Color32::from_rgb(18, 23, 36);
/// Rows and buttons on a panel.
pub const RAISED: Color32 = Color32::from_rgb(30, 38, 57);
pub const HOVERED: Color32 = Color32::from_rgb(44, 55, 81);
pub const LINE: Color32 = Color32::from_rgb(46, 56, 82);
pub const TEXT: Color32 = Color32::from_rgb(232, 236, 245);
pub const MUTED: Color32 = Color32::from_rgb(154, 165, 189);
pub const FAINT: Color32 = Color32::from_rgb(104, 116, 143);
/// What can be used, and the chain.
pub const GOLD: Color32 = Color32::from_rgb(244, 200, 96);
pub const GOOD: Color32 = Color32::from_rgb(118, 226, 152);
pub const BAD: Color32 = Color32::from_rgb(255, 122, 122);

pub fn accent(player: PlayerId) -> Color32 {
    match player {
        PlayerId::A => Color32::from_rgb(84, 190, 255),
        PlayerId::B => Color32::from_rgb(255, 143, 102),
    }
}

/// An opaque blend, `amount` of the way from `base` to `tint`.
pub fn mix(base: Color32, tint: Color32, amount: f32) -> Color32 {
    base.lerp_to_gamma(tint, amount)
}

pub fn to_bevy(color: Color32) -> bevy::color::Color {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    bevy::color::Color::srgba_u8(red, green, blue, alpha)
}

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// For titles and card names.
pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

pub fn panel() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(10).inner_margin(10)
}

/// A panel that floats above others.
pub fn floating() -> egui::Frame {
    panel().stroke(Stroke::new(1.0, mix(LINE, TEXT, 0.15))).shadow(SHADOW)
}

const SHADOW: Shadow = Shadow { offset: [0, 6], blur: 24, spread: 0, color: Color32::from_black_alpha(190) };

pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(font_definitions());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.all_styles_mut(style);
}

fn font_definitions() -> FontDefinitions {
    let inter = |weight: f32| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(fonts::SANS).tweak(tweak)
    };
    let mut definitions = FontDefinitions::empty();
    for (name, data) in
        [("sans", inter(400.0)), ("bold", inter(650.0)), ("serif", FontData::from_static(fonts::SERIF_BOLD))]
    {
        definitions.font_data.insert(name.to_owned(), Arc::new(data));
    }
    let families = [
        (FontFamily::Proportional, ["sans", "serif"]),
        (FontFamily::Monospace, ["sans", "serif"]),
        (bold(0.0).family, ["bold", "serif"]),
        (serif(0.0).family, ["serif", "bold"]),
    ];
    definitions.families = families.map(|(family, fonts)| (family, fonts.map(str::to_owned).to_vec())).into();
    // The file dialog writes its icons as emoji.
    for (name, data) in FontDefinitions::default().font_data {
        if name.to_lowercase().contains("emoji") {
            definitions.families.values_mut().for_each(|fonts| fonts.push(name.clone()));
            definitions.font_data.insert(name, data);
        }
    }
    definitions
}

fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, sans(11.0)),
        (TextStyle::Body, sans(13.0)),
        (TextStyle::Monospace, sans(13.0)),
        (TextStyle::Button, sans(13.0)),
        (TextStyle::Heading, serif(24.0)),
    ]
    .into();
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.15;
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(12.0, 6.0);
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll =
        egui::style::ScrollStyle { bar_width: 6.0, foreground_color: false, ..egui::style::ScrollStyle::solid() };

    let visuals = &mut style.visuals;
    visuals.panel_fill = BACKDROP;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.window_shadow = SHADOW;
    visuals.popup_shadow = SHADOW;
    visuals.extreme_bg_color = BACKDROP;
    visuals.faint_bg_color = RAISED;
    visuals.weak_text_color = Some(MUTED);
    visuals.error_fg_color = BAD;
    visuals.warn_fg_color = GOLD;
    visuals.hyperlink_color = GOLD;
    visuals.selection.bg_fill = mix(PANEL, GOLD, 0.3);
    visuals.selection.stroke = Stroke::new(1.0, GOLD);
    visuals.text_cursor.blink = false;
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, RAISED, LINE),
        (&mut widgets.hovered, HOVERED, FAINT),
        (&mut widgets.active, HOVERED, GOLD),
        (&mut widgets.open, HOVERED, FAINT),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.0, TEXT));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(7), 0.0);
    }
    // Scroll handles, tick boxes and sliders have to stand out from a panel more than a button does.
    widgets.inactive.bg_fill = mix(RAISED, FAINT, 0.45);
    (widgets.hovered.bg_fill, widgets.active.bg_fill) = (FAINT, FAINT);
}

//! Declares a card name, by its first letter with the mouse or by typing a part of it.

use bevy_egui::egui::{self, vec2};

use super::params::{CardChooser, ShownDuel, Surface};
use super::{prompt, sheet};
use crate::client::ui::{theme, widgets};
use crate::duel::Answer;

const COLUMNS: usize = 2;
const NAME: egui::Vec2 = vec2(340.0, 26.0);

/// Names that begin with anything but a letter are filed under `#`.
fn initial(name: &str) -> char {
    name.chars().next().filter(char::is_ascii_alphabetic).map_or('#', |letter| letter.to_ascii_uppercase())
}

pub fn show(surface: Surface, duel: ShownDuel, mut chooser: CardChooser) {
    let (surface, duel, chooser) = (&surface, &duel, &mut chooser);
    let Some(prompt) = duel.prompt() else { return };
    let row = &mut prompt::row(surface);
    prompt::back_button(duel, &mut chooser.requests, row);
    let pool = &duel.pool;
    let all = || {
        prompt
            .answers
            .iter()
            .filter_map(|answer| if let Answer::Name(def) = answer { Some((*def, pool.name(*def))) } else { None })
    };
    sheet::for_prompt(surface, chooser, row, prompt, "Declare a card name", sheet::FULL_WIDTH, |chooser, ui| {
        let mut initials: Vec<char> = all().map(|(_, name)| initial(name)).collect();
        initials.sort_unstable();
        initials.dedup();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = vec2(2.0, 4.0);
            for letter in initials {
                let chosen = chooser.focus.initial == Some(letter);
                if ui.add(egui::Button::new(letter.to_string()).selected(chosen).min_size(vec2(23.0, 28.0))).clicked() {
                    chooser.focus.initial = (!chosen).then_some(letter);
                }
            }
        });
        let field = egui::TextEdit::singleline(&mut chooser.focus.search).hint_text("Or type a part of the name");
        ui.add(field.char_limit(80).desired_width(f32::INFINITY).margin(6));

        let search = chooser.focus.search.trim().to_lowercase();
        let fits = |name: &str| {
            chooser.focus.initial.is_none_or(|letter| initial(name) == letter) && name.to_lowercase().contains(&search)
        };
        let names: Vec<_> = all().filter(|(_, name)| fits(name)).collect();
        let rows: Vec<_> = names.chunks(COLUMNS).collect();
        let list = egui::ScrollArea::vertical().max_height(280.0).min_scrolled_height(280.0).auto_shrink(false);
        list.show_rows(ui, NAME.y, rows.len(), |ui, visible| {
            if names.is_empty() {
                ui.label(widgets::text("No such name can be declared.", theme::sans(13.0), theme::MUTED));
            }
            for row in &rows[visible] {
                ui.horizontal(|ui| {
                    ui.spacing_mut().button_padding.y = 4.0;
                    for &(def, name) in *row {
                        let response = ui.add_sized(NAME, egui::Button::new(name).truncate());
                        chooser.inspect_on_hover(duel, &response, None, Some(def));
                        if response.clicked() {
                            chooser.requests.answer(Answer::Name(def));
                        }
                    }
                });
            }
        });
    });
}

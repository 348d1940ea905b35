//! The PNG: the board before and after, and between them the story with each chain set out link by link.

use tiny_skia::Transform;

use super::Made;
use super::animation::verdict_colour;
use super::canvas::{Area, BAD, Canvas, GOLD, LINE, MUTED, PANEL, RAISED, Studio, Style, TEXT, accent, mix};
use super::mat::{self, Mat};
use super::notices::notices;
use super::story::{Chain, Link, Passage, Story, Told, verdict_name};
use crate::narrate::LineKind;

const WIDTH: f32 = 960.0;
const MARGIN: f32 = 24.0;
const INNER: f32 = WIDTH - 2.0 * MARGIN;
/// Pixels to a unit.
const SCALE: f32 = 2.0;
/// A story that would be taller is cut down to its longest chains.
const HEIGHT_LIMIT: f32 = 4000.0;
const CHAIN_LIMIT: usize = 6;
/// The sentences that are then kept before each chain, and at the end.
const LEAD_IN: usize = 2;

pub fn png(story: &Story, studio: &mut Studio) -> Made {
    let height = |studio: &mut Studio, passages: &[&Passage], note| {
        draw(&mut Canvas::new(studio, (0.0, 0.0), SCALE), story, passages, note)
    };
    let mut passages: Vec<_> = story.passages.iter().filter(|passage| !passage.is_a_heading()).collect();
    let (all, mut notice) = (passages.clone(), None);
    if all.len() > 200 || height(studio, &all, None) > HEIGHT_LIMIT {
        for most in (1..=CHAIN_LIMIT).rev() {
            passages = longest_chains(story, &all, most);
            if height(studio, &passages, None) <= HEIGHT_LIMIT {
                break;
            }
        }
        let chains = |passages: &[&Passage]| passages.iter().filter(|it| matches!(it, Passage::Chain(_))).count();
        let (kept, of) = (chains(&passages), chains(&all));
        notice = Some(format!("Too long for one picture: it shows the longest {kept} of {of} chains, and the end."));
    }
    let size = (WIDTH, height(studio, &passages, notice.clone()).min(HEIGHT_LIMIT * 3.0));
    let mut canvas = Canvas::new(studio, size, SCALE);
    draw(&mut canvas, story, &passages, notice.clone());
    let png = canvas.pixmap.ok_or("there is no room for the picture")?.encode_png();
    Ok((png.map_err(|error| error.to_string())?, notice))
}

fn longest_chains<'a>(story: &Story, all: &[&'a Passage], most: usize) -> Vec<&'a Passage> {
    let links = |at: usize| if let Passage::Chain(chain) = all[at] { chain.links.len() } else { 0 };
    let mut chains: Vec<_> = (0..all.len()).filter(|&at| links(at) > 0).collect();
    chains.sort_by_key(|&at| std::cmp::Reverse(links(at)));
    chains.truncate(most);
    let leads_in = |at: usize| {
        let next = (at..=at + LEAD_IN).find(|&next| next >= all.len() || links(next) > 0);
        let turn = |at: usize| story.timeline.moment(all[at].at()).turn;
        next.is_some_and(|next| next >= all.len() || chains.contains(&next) && turn(at) == turn(next))
    };
    (0..all.len()).filter(|&at| leads_in(at)).map(|at| all[at]).collect()
}

/// Returns the height.
fn draw(canvas: &mut Canvas, story: &Story, passages: &[&Passage], note: Option<String>) -> f32 {
    let mut y = canvas.text(story.timeline.title(), Style::serif(27.0, TEXT), (MARGIN, 18.0), INNER, 3);
    let subtitle = story.subtitle() + &note.map(|note| format!(" · {note}")).unwrap_or_default();
    y = canvas.text(&subtitle, Style::sans(14.0, MUTED), (MARGIN, y), INNER, 2) + 14.0;
    y = notices(canvas, story, (MARGIN, y), INNER);
    y = boards(canvas, story, y);
    let mut heading = String::new();
    for passage in passages {
        let time = story.time(passage.at());
        if time != heading {
            let end = canvas.line(&time, Style::bold(13.0, MUTED), (MARGIN, y + 24.0));
            canvas.fill(Area(end + 10.0, y + 24.0, WIDTH - MARGIN - end - 10.0, 1.0), 0.0, LINE);
            (y, heading) = (y + 40.0, time);
        }
        y = match passage {
            Passage::Told(_, told) => tell(canvas, told, 15.0, (MARGIN, y), INNER),
            Passage::Chain(chain) => set_out(canvas, story, chain, y + 8.0) + 12.0,
        };
    }
    y + MARGIN - 4.0
}

fn boards(canvas: &mut Canvas, story: &Story, top: f32) -> f32 {
    let (whole, width) = (canvas.transform, (INNER - 12.0) / 2.0);
    let scale = width / mat::SIZE.0;
    let ends = [("Before", *story.moments.start(), MARGIN), ("After", *story.moments.end(), MARGIN + width + 12.0)];
    for (label, at, left) in ends.into_iter().filter(|_| canvas.pixmap.is_some()).collect::<Vec<_>>() {
        canvas.line(label, Style::bold(13.0, MUTED), (left, top + 8.0));
        canvas.transform = whole.pre_concat(Transform::from_row(scale, 0.0, 0.0, scale, left, top + 22.0));
        Mat { story, view: &story.view(at), moves: &[], progress: 1.0 }.draw(canvas);
        canvas.transform = whole;
    }
    (top + 22.0 + mat::SIZE.1 * scale).round()
}

fn tell(canvas: &mut Canvas, told: &Told, size: f32, (x, top): (f32, f32), width: f32) -> f32 {
    match told {
        Told::Line(line) => {
            let colour = if line.kind == LineKind::Denied { BAD } else { TEXT };
            canvas.text(&line.text, Style::sans(size, colour), (x, top), width, 8) + 3.0
        }
        Told::Caption(caption) => {
            let bottom = canvas.text(caption, Style::sans(size, GOLD), (x + 12.0, top + 3.0), width - 12.0, 20);
            canvas.fill(Area(x, top + 4.0, 3.0, bottom - top - 5.0), 1.5, GOLD);
            bottom + 6.0
        }
    }
}

/// Where the column of results begins.
const RESULTS: f32 = 548.0;

fn set_out(canvas: &mut Canvas, story: &Story, chain: &Chain, top: f32) -> f32 {
    let mut y = top;
    if chain.links.len() > 1 {
        canvas.line("↓ The chain is built downwards", Style::bold(12.0, GOLD), (MARGIN + 10.0, y + 8.0));
        canvas.line("↑ and resolves upwards", Style::bold(12.0, GOLD), (RESULTS, y + 8.0));
        y += 22.0;
    }
    for link in &chain.links {
        let height = canvas.measure(|canvas| entry(canvas, story, chain, link, y)) - y;
        let colour = accent(link.view.player);
        canvas.fill(Area(MARGIN, y, INNER, height), 9.0, mix(PANEL, colour, 0.07));
        canvas.outline(Area(MARGIN, y, INNER, height), 9.0, 1.0, mix(RAISED, colour, 0.3));
        canvas.fill(Area(RESULTS - 14.0, y + 12.0, 1.0, height - 24.0), 0.0, LINE);
        y = entry(canvas, story, chain, link, y) + 6.0;
        for told in &link.remarks {
            y = tell(canvas, told, 15.0, (MARGIN + 10.0, y), INNER - 20.0);
        }
    }
    y - 6.0
}

fn entry(canvas: &mut Canvas, story: &Story, chain: &Chain, link: &Link, top: f32) -> f32 {
    let view = &link.view;
    canvas.badge((MARGIN + 23.0, top + 56.0), view.number, GOLD);
    canvas.card(view.card.def, (MARGIN + 76.0, top + 56.0), 62.0, false);
    let (x, width) = (MARGIN + 120.0, RESULTS - MARGIN - 148.0);
    let mut left = canvas.text(story.name(view), Style::serif(19.0, TEXT), (x, top + 8.0), width, 2);
    left = canvas.text(&story.byline(view), Style::bold(12.0, accent(view.player)), (x, left), width, 1) + 3.0;
    left = canvas.text(&story.effect(view), Style::sans(13.0, MUTED), (x, left), width, 12) + 2.0;
    for (label, text) in story.terms(view) {
        let after = canvas.line(label, Style::bold(13.0, GOLD), (x, left + 8.5)) + 7.0;
        left = canvas.text(&text, Style::sans(13.0, TEXT), (after, left), x + width - after, 6);
    }

    let place = chain.links.len() + 1 - usize::from(view.number);
    let order = match (place % 10, place / 10 % 10) {
        _ if chain.links.len() == 1 || link.verdict.is_none() => String::new(),
        (digit @ 1..=3, tens) if tens != 1 => format!("{place}{} · ", ["st", "nd", "rd"][digit - 1]),
        _ => format!("{place}th · "),
    };
    let (style, width) = (Style::bold(13.0, verdict_colour(link.verdict)), WIDTH - MARGIN - RESULTS - 14.0);
    let mut right = canvas.text(&(order + verdict_name(link.verdict)), style, (RESULTS, top + 12.0), width, 1) + 4.0;
    for told in &link.results {
        right = tell(canvas, told, 13.5, (RESULTS, right), width);
    }
    (left.max(right) + 10.0).max(top + 112.0)
}

//! The GIF: the board, the chain beside it, and a caption for each scene.

use tiny_skia::Transform;

use super::Made;
use super::canvas::{Area, BAD, Canvas, Colour, FAINT, GOLD, GOOD, MUTED, RAISED, Studio, Style, TEXT, accent, mix};
use super::encode::Film;
use super::mat::{self, Mat};
use super::notices::notices;
use super::story::{Link, Scene, Story, verdict_name};
use crate::duel::View;
use crate::narrate::{LineKind, Weight, box_letter, box_name};
use crate::replay::Verdict;

const SIZE: (f32, f32) = (960.0, 680.0);
const TOP: f32 = 52.0;
const CHAIN: Area = Area(mat::SIZE.0 + 16.0, TOP, SIZE.0 - mat::SIZE.0 - 24.0, mat::SIZE.1);
const CAPTION: Area = Area(8.0, TOP + mat::SIZE.1 + 8.0, SIZE.0 - 16.0, SIZE.1 - TOP - mat::SIZE.1 - 16.0);
const CAPTION_ROWS: usize = 3;
const SCENE_LIMIT: usize = 150;
/// Cards slide only in a GIF of at most so many scenes.
const SLIDING_LIMIT: usize = 40;

/// A line of the caption.
type Row = (String, Colour);

pub fn gif(story: &Story, studio: &mut Studio) -> Made {
    let (scenes, notice) = selection(story);
    let first = Scene { at: *story.moments.start(), lines: Vec::new(), chain: None, links: 0, resolved_down_to: 0 };
    let opening = notice.is_none().then_some(&first).filter(|_| scenes.first().is_none_or(|it| it.at != first.at));
    let size = (SIZE.0, footer(&mut Canvas::new(studio, (0.0, 0.0), 1.0), story));
    let mut film = Film::new(size.0 as u16, size.1 as u16)?;
    for (index, scene) in opening.iter().chain(&scenes).enumerate() {
        let (view, moves) = (story.view(scene.at), story.moves(scene.at));
        let pages = pages(story, scene, &view, &mut Canvas::new(studio, (0.0, 0.0), 1.0));
        let slides = scenes.len() <= SLIDING_LIMIT && !moves.is_empty() && index > 0;
        for (number, page) in pages.iter().enumerate() {
            let sliding: &[f32] = if slides && number == 0 { &[0.0, 0.16, 0.42, 0.7, 0.9] } else { &[] };
            for &progress in sliding.iter().chain(&[1.0]) {
                let mut canvas = Canvas::new(studio, size, 1.0);
                frame(&mut canvas, scene, page, &Mat { story, view: &view, moves: &moves, progress });
                let letters: usize = page.iter().map(|(text, _)| text.chars().count()).sum();
                let pause = if progress < 1.0 { 6 } else { (70 + letters * 3).min(700) };
                film.add(canvas.pixmap.ok_or("there is no room for a frame")?, pause as u16)?;
            }
        }
    }
    Ok((film.finish(250)?, notice))
}

/// Every scene, or of a long duel the weightiest, or of a very long one the last of those.
fn selection<'a>(story: &'a Story) -> (Vec<&'a Scene>, Option<String>) {
    let mut scenes: Vec<_> = story.scenes.iter().collect();
    if scenes.len() <= SCENE_LIMIT {
        return (scenes, None);
    }
    let last = story.scenes.last().map(|scene| scene.at);
    scenes.retain(|scene| {
        let moment = story.timeline.moment(scene.at);
        let matters = scene.lines.iter().any(|line| line.weight == Weight::Major || line.kind == LineKind::LifePoints);
        matters || moment.resolved.is_some() || !moment.captions.is_empty() || Some(scene.at) == last
    });
    scenes.drain(..scenes.len().saturating_sub(SCENE_LIMIT));
    let turn = scenes.first().map_or(1, |scene| story.timeline.moment(scene.at).turn);
    (scenes, Some(format!("A GIF holds {SCENE_LIMIT} scenes, so this one has the main events from turn {turn} on.")))
}

/// A scene's sentences and then its captions, as much at a time as the caption box holds.
fn pages(story: &Story, scene: &Scene, view: &View, canvas: &mut Canvas) -> Vec<Vec<Row>> {
    let mut wrap = |text: &str, colour| -> Vec<Row> {
        let rows = canvas.wrap(text, Style::sans(18.0, colour), CAPTION.2 - 36.0, CAPTION_ROWS * 4);
        rows.into_iter().map(|row| (row, colour)).collect()
    };
    let mut pages: Vec<Vec<Row>> = Vec::new();
    for line in scene.lines.iter().filter(|line| line.kind != LineKind::Stage) {
        let rows = wrap(&line.text, if line.kind == LineKind::Denied { BAD } else { TEXT });
        match pages.last_mut().filter(|page| page.len() + rows.len() <= CAPTION_ROWS) {
            Some(page) => page.extend(rows),
            None => pages.extend(rows.chunks(CAPTION_ROWS).map(<[Row]>::to_vec)),
        }
    }
    for caption in &story.timeline.moment(scene.at).captions {
        pages.extend(wrap(caption, GOLD).chunks(CAPTION_ROWS).map(<[Row]>::to_vec));
    }
    if pages.is_empty() {
        let text = match view.chain.last() {
            Some(link) => format!("Chain Link {} is {}.", link.number, story.name(link)),
            None if scene.chain.is_some() => "The chain has resolved.".to_owned(),
            None => story.timeline.title().to_owned(),
        };
        pages.extend(wrap(&text, TEXT).chunks(CAPTION_ROWS).take(1).map(<[Row]>::to_vec));
    }
    pages.resize_with(pages.len().max(1), Vec::new);
    pages
}

fn frame(canvas: &mut Canvas, scene: &Scene, page: &[Row], mat: &Mat) {
    let story = mat.story;
    canvas.fitted(story.timeline.title(), Style::serif(24.0, TEXT), (14.0, 27.0), mat::SIZE.0 - 12.0);
    canvas.fitted(&story.time(scene.at), Style::bold(13.0, TEXT), (CHAIN.0 + 4.0, 18.0), CHAIN.2 - 8.0);
    canvas.fitted(&story.subtitle(), Style::sans(12.0, MUTED), (CHAIN.0 + 4.0, 36.0), CHAIN.2 - 8.0);
    canvas.transform = Transform::from_translate(8.0, TOP);
    mat.draw(canvas);
    canvas.transform = Transform::identity();
    chain(canvas, story, scene, mat.view);

    canvas.panel(CAPTION);
    let top = CAPTION.1 + CAPTION.3 / 2.0 - (page.len() as f32 - 1.0) * 12.5;
    for (row, (text, colour)) in page.iter().enumerate() {
        canvas.line(text, Style::sans(18.0, *colour), (CAPTION.0 + 18.0, top + row as f32 * 25.0));
    }
    footer(canvas, story);
}

/// The notices stay under every frame. Returns the height of the whole.
fn footer(canvas: &mut Canvas, story: &Story) -> f32 {
    notices(canvas, story, (CAPTION.0, SIZE.1), CAPTION.2)
}

/// The links stack up from the bottom, and the triggers that wait hang from the top.
fn chain(canvas: &mut Canvas, story: &Story, scene: &Scene, view: &View) {
    let Area(left, top, width, height) = CHAIN;
    canvas.panel(CHAIN);
    canvas.line("Chain", Style::bold(14.0, GOLD), (left + 12.0, top + 20.0));
    let letter = box_letter(view.timing).map(|letter| format!("{letter} · ")).unwrap_or_default();
    let (timing, style) = (format!("{letter}{}", box_name(view.timing)), Style::sans(12.0, MUTED));
    let x = left + width - 12.0 - canvas.width(&timing, style);
    canvas.line(&timing, style, (x, top + 20.0));

    let links = story.chain(scene.chain).map_or(&[][..], |chain| &chain.links[..]);
    let pitch = ((height - 44.0) / links.len().max(1) as f32).clamp(34.0, 92.0).floor();
    // Of a chain too long to fit, those around the link at work.
    let fitting = ((height - 44.0) / pitch) as usize;
    let end = (scene.resolved_down_to + 1).max(fitting).min(scene.links).min(links.len());
    let mut y = top + height - 4.0;
    for (index, link) in links.iter().enumerate().take(end).skip(end.saturating_sub(fitting)) {
        y -= pitch;
        let has_resolved = index >= scene.resolved_down_to;
        let just_resolved = story.timeline.moment(scene.at).resolved.map(|(number, _)| number);
        let now = view.chain.get(index);
        let newest = scene.resolved_down_to == scene.links && index + 1 == scene.links;
        let is_lit = just_resolved == Some(link.view.number) || now.is_some_and(|it| it.resolving) || newest;
        let status = match now {
            _ if has_resolved => Some((verdict_name(link.verdict), verdict_colour(link.verdict))),
            Some(now) if now.negated => Some(("Negated", BAD)),
            Some(now) if now.resolving => Some(("Resolving", GOLD)),
            _ => None,
        };
        entry(canvas, story, link, Area(left + 8.0, y, width - 16.0, pitch - 4.0), status, is_lit);
    }

    let room = ((y - top - 62.0) / 19.0).max(0.0) as usize;
    if room > 0 && !view.waiting.is_empty() {
        canvas.line("Triggers waiting", Style::sans(12.0, MUTED), (left + 12.0, top + 46.0));
    }
    for (row, waiting) in view.waiting.iter().take(room).enumerate() {
        let (name, y) = (story.timeline.pool().name(waiting.offer.def), top + 66.0 + row as f32 * 19.0);
        canvas.fitted(name, Style::sans(13.0, accent(waiting.player)), (left + 12.0, y), width - 92.0);
        let kind = if waiting.mandatory { "mandatory" } else { "optional" };
        canvas.line(kind, Style::sans(11.0, MUTED), (left + width - 70.0, y));
    }
    if end == 0 && view.waiting.is_empty() {
        canvas.centred("No chain", Style::sans(14.0, FAINT), (left + width / 2.0, top + height / 2.0));
    }
}

pub fn verdict_colour(verdict: Option<Verdict>) -> Colour {
    match verdict {
        Some(Verdict::Resolved) => GOOD,
        Some(_) => BAD,
        None => MUTED,
    }
}

fn entry(canvas: &mut Canvas, story: &Story, link: &Link, area: Area, status: Option<(&str, Colour)>, is_lit: bool) {
    let (Area(left, top, width, height), view) = (area, &link.view);
    canvas.fill(area, 7.0, mix(RAISED, accent(view.player), 0.08));
    if is_lit {
        canvas.outline(area, 7.0, 2.0, GOLD);
    }
    canvas.badge(
        (left + 18.0, top + height / 2.0),
        view.number,
        if status.is_some() && !is_lit { FAINT } else { GOLD },
    );
    let card = ((height - 10.0) * 0.68).floor().min(44.0);
    canvas.card(view.card.def, (left + 35.0 + card / 2.0, top + height / 2.0), card, false);
    let (x, room) = (left + 42.0 + card, width - 48.0 - card);
    let mut rows = vec![(story.name(view).to_owned(), Style::bold(14.0, TEXT))];
    rows.extend(status.map(|(text, colour)| (text.to_owned(), Style::bold(12.0, colour))));
    let terms =
        story.terms(view).into_iter().map(|(label, text)| (format!("{label}: {text}"), Style::sans(12.0, GOLD)));
    rows.push((story.byline(view), Style::sans(12.0, accent(view.player))));
    rows.extend(terms);
    rows.truncate(((height - 4.0) / 16.0).max(1.0) as usize);
    let first = top + height / 2.0 - (rows.len() as f32 - 1.0) * 8.0;
    for (row, (text, style)) in rows.iter().enumerate() {
        canvas.fitted(text, *style, (x, first + row as f32 * 16.0), room);
    }
}

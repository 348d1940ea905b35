//! Turns the words of version 1 of the card language into today's. Nothing else knows the old words.
//!
//! It rewrites the text and not a parsed tree, so that every line stays where it was, with its comments, and a fault is
//! reported where the person wrote it. No old word has another meaning today, so text with no version may mix the two.

use std::borrow::Cow;

use crate::files::{FileError, Token, tokens};

/// What an old word becomes: the text in its place, and for a word with brackets the text in place of the closing one.
fn successor(word: &str, around: &[Bracket]) -> Option<(&'static str, Option<&'static str>)> {
    let whole = |text| Some((text, None));
    let around_parts = |opening, closing| Some((opening, Some(closing)));
    // The name of the field or word that holds the list that it stands in.
    let list = around.last().filter(|bracket| bracket.is_a_list).map(|bracket| bracket.owner);
    let is_a_modifier = matches!(list, Some("gives" | "Rule"));
    match word {
        "NoBattleDamage" => whole("DamageTaken([Battle], Zero)"),
        "NoEffectDamage" => whole("DamageTaken([Effect], Zero)"),
        "EffectDamageHeals" => whole("DamageTaken([Effect], Healing)"),
        "ReflectsBattleDamage" => whole("DamageTaken([Battle], Reflected)"),
        "NoBattleDamageTo" => around_parts("BattleDamage(", ", Zero)"),

        "ToDeckTopInstead" if list == Some("Rule") => {
            whole("Redirect(cards: [FaceUp, Not(Negated)], from: [Field], to: [Graveyard], instead: DeckTop)")
        }
        "ToDeckTopInstead" => whole("Redirect(from: [Field], to: [Graveyard], instead: DeckTop)"),
        "BanishedOnLeaving" => whole("Redirect(from: [Field], instead: Banished)"),
        "BanishesInstead" => around_parts("Redirect(cards: ", ", to: [Graveyard], instead: Banished)"),

        "AttackCost" => around_parts("Continuous(rules: [PaysTo(Attack, ", ", [This])])"),
        "PaysToSummon" => around_parts("PaysTo(Summon, ", ")"),
        "NoStandbyLp" => around_parts("Waived(Lp([StandbyPhase]), ", ")"),
        "OneTributeFewer" => around_parts("Waived(Tributes(1), ", ")"),

        "CannotAttack" => whole("Cannot(Attack)"),
        "CannotTribute" => whole("Cannot(Tribute)"),
        "CannotSearch" => whole("Cannot(Search)"),
        "CannotSet" => around_parts("Cannot(Set, ", ")"),
        "CannotBanish" => around_parts("Cannot(Banish, ", ")"),

        "SurvivesBattle" => around_parts("Survives([Battle], ", ")"),
        "SurvivesEffects" => around_parts("Survives([Effect], ", ")"),

        "DeclareName" => whole("Declare(Name)"),
        "DeclareType" => whole("Declare(Type)"),
        "DeclaredName" => whole("Declared(Name)"),
        "DeclaredType" => whole("Declared(Type)"),
        "SameNameAs" => around_parts("Shares(Name, ", ")"),
        "OriginalTypeOf" => around_parts("Shares(Type, ", ", Printed)"),
        "Names" => around_parts("Distinct(Name, ", ")"),
        "OriginalTypes" => around_parts("Distinct(Type, ", ", Printed)"),

        // As modifiers, these two are words of today.
        "OriginalAtk" if !is_a_modifier => around_parts("Atk(", ", Original)"),
        "OriginalDef" if !is_a_modifier => around_parts("Def(", ", Original)"),
        "OwnAtk" => around_parts("Atk(", ", Own)"),
        "PrintedAtk" => around_parts("Atk(", ", Printed)"),
        "FormerAtk" => around_parts("Atk(", ", Former)"),

        "NameOf" => around_parts("Copies([Name], ", ")"),
        "EffectsOf" => around_parts("Copies([Effects], ", ")"),
        "StatsOf" => around_parts("Copies([Atk, Def], ", ")"),
        "FactsOf" => around_parts("Copies([Type, Attribute, Level], ", ")"),

        "UniqueUnlessNegated" => around_parts("Unique(", ", [Not(Negated)])"),

        "OncePerTurnByName" => whole("Times(1, Turn, ByName)"),
        "OncePerChain" => whole("Times(1, Chain)"),
        "OncePerChainByName" => whole("Times(1, Chain, ByName)"),
        "OncePerBattle" => whole("Times(1, Battle)"),
        "OnceWhileHere" => whole("Times(1, Stay)"),
        "TimesPerTurn" => around_parts("Times(", ", Turn)"),

        "CouldSpecialSummon" => whole("Could(SpecialSummon)"),
        "WouldDestroy" => around_parts("Would(Destroy, ", ")"),
        "UsableInGraveyard" => whole("UsableFrom(Graveyard)"),
        _ => None,
    }
}

/// A bracket that is open.
struct Bracket<'a> {
    /// The word or field that it belongs to.
    owner: &'a str,
    is_a_list: bool,
    /// What takes the place of its closing bracket.
    closing: Option<&'static str>,
    /// One of its items is a test of place.
    names_a_place: bool,
}

struct Rewriter<'a> {
    source: &'a str,
    /// The new text, as far as `copied` of the source.
    text: String,
    copied: usize,
}

impl Rewriter<'_> {
    fn replace(&mut self, token: Token, new: &str) {
        self.text.push_str(&self.source[self.copied..token.offset]);
        self.text.push_str(new);
        self.copied = token.offset + token.text.len();
    }
}

/// The same cards, or any part of one, in today's words. Faults are left for the parser to report.
pub(crate) fn from_version_1(source: &str) -> Cow<'_, str> {
    let mut rewriter = Rewriter { source, text: String::new(), copied: 0 };
    let (mut tokens, mut open) = (tokens(source).peekable(), Vec::<Bracket>::new());
    let (mut word, mut latest) = ("", None::<Token>);
    while let Some(token) = tokens.next() {
        let before = latest.replace(token);
        match token.text {
            // The parser refuses so deep a text.
            _ if token.depth > crate::files::NESTING_LIMIT => return source.into(),
            "(" | "[" => {
                open.push(Bracket { owner: word, is_a_list: token.text == "[", closing: None, names_a_place: false });
            }
            ")" | "]" => {
                let Some(bracket) = open.pop() else { break };
                // The old toll was paid only for a monster from the hand, which its filter now has to say.
                let is_tolled = bracket.is_a_list && open.last().is_some_and(|it| it.owner == "PaysToSummon");
                let from_the_hand = if bracket.names_a_place { "All([Hand])]" } else { "Hand]" };
                if is_tolled {
                    let is_bare = before.is_some_and(|it| matches!(it.text, "," | "["));
                    rewriter.replace(token, &format!("{}{from_the_hand}", if is_bare { "" } else { ", " }));
                } else if let Some(closing) = bracket.closing {
                    before.filter(|it| it.text == ",").into_iter().for_each(|comma| rewriter.replace(comma, ""));
                    rewriter.replace(token, closing);
                }
            }
            // A deed that became a modifier of its own.
            "Cannot"
                if self::tokens(&source[token.offset..]).nth(2).is_some_and(|it| it.text == "BeDestroyedByEffect") =>
            {
                rewriter.replace(token, "Survives");
            }
            "BeDestroyedByEffect" => rewriter.replace(token, "[Effect]"),
            "," | ":" | "Some" => {}
            _ => {
                word = token.text;
                if let [.., toll, filter] = &mut open[..]
                    && toll.owner == "PaysToSummon"
                {
                    filter.names_a_place |= crate::files::ron_options().from_str::<super::Area>(word).is_ok();
                }
                match successor(word, &open) {
                    Some((new, None)) => rewriter.replace(token, new),
                    Some((opening, closing)) if let Some(bracket) = tokens.next_if(|next| next.text == "(") => {
                        rewriter.replace(token, "");
                        rewriter.replace(bracket, opening);
                        open.push(Bracket { owner: word, is_a_list: false, closing, names_a_place: false });
                    }
                    _ => {}
                }
            }
        }
    }
    if rewriter.copied == 0 { source.into() } else { (rewriter.text + &source[rewriter.copied..]).into() }
}

/// A fault in the migrated text, placed in the text as it was written. On a line that changed, its column is unknown.
pub(super) fn as_written(error: FileError, written: &str, migrated: &str) -> FileError {
    let index = error.line.unwrap_or(1).saturating_sub(1);
    let is_the_same = written.lines().nth(index) == migrated.lines().nth(index);
    FileError { column: error.column.filter(|_| is_the_same), ..error }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn becomes(old: &str, new: &str) {
        assert_eq!(from_version_1(old), new);
        assert_eq!(from_version_1(new), new, "today's words stay as they are");
    }

    #[test]
    fn a_word_with_two_old_meanings_is_told_by_where_it_stands() {
        becomes(
            "(gives: [OriginalAtk(Sum([OriginalAtk(It), Half(OriginalDef(It))])), OriginalDef(0)])",
            "(gives: [OriginalAtk(Sum([Atk(It, Original), Half(Def(It, Original))])), OriginalDef(0)])",
        );
        becomes(
            "(gives: [Cannot(BeDestroyedByEffect), Cannot(Attack)])",
            "(gives: [Survives([Effect]), Cannot(Attack)])",
        );
    }

    #[test]
    fn names_comments_and_lines_stay_as_they_are() {
        becomes(
            "[Named(\"NameOf(It)\"), // SameNameAs(It)\nOriginalTypeOf /* Names */ (\nIt,\n)]",
            "[Named(\"NameOf(It)\"), // SameNameAs(It)\n /* Names */ Shares(Type, \nIt\n, Printed)]",
        );
    }

    #[test]
    fn the_old_toll_is_for_the_hand_alone() {
        becomes("PaysToSummon(500, [])", "PaysTo(Summon, 500, [Hand])");
        becomes("PaysToSummon(500, [Type(Plant),],)", "PaysTo(Summon, 500, [Type(Plant),Hand])");
        becomes("PaysToSummon(500, [Not(Deck)])", "PaysTo(Summon, 500, [Not(Deck), Hand])");
        becomes("PaysToSummon(500, [Deck])", "PaysTo(Summon, 500, [Deck, All([Hand])])");
    }

    #[test]
    fn a_faulty_text_is_left_for_the_parser() {
        for text in ["OwnAtk", ")]", "Names[It]"] {
            becomes(text, text);
        }
    }
}

//! PGN's tag pairs: `[Name "value"]`.

use std::fmt::{self, Write};

use compact_str::CompactString;

use super::quoted;

/// Names and values in the order written. Names are found in any letter case.
#[derive(Default)]
pub struct Tags(Vec<(CompactString, String)>);

impl Tags {
    /// The value, unless it is empty or PGN's `?` for unknown.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().rfind(|(tag, _)| tag.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !matches!(*value, "" | "?"))
    }

    pub fn push(&mut self, name: &str, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    pub(super) fn starting_with(&self, prefix: &str) -> impl Iterator<Item = (&str, &str)> {
        let tags = self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        tags.filter(|(name, _)| {
            name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(tag, _)| tag.eq_ignore_ascii_case(name))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, value) in &self.0 {
            write!(out, "[{name} \"")?;
            for letter in value.chars() {
                match letter {
                    '"' | '\\' => write!(out, "\\{letter}")?,
                    // PGN has no way to write a line break in a tag.
                    _ if letter.is_control() || letter == '\u{2028}' => out.write_char(' ')?,
                    _ => out.write_char(letter)?,
                }
            }
            out.write_str("\"]\n")?;
        }
        Ok(())
    }
}

/// Reads `[Name "value"]` from the start of `text`, and gives the text after it.
pub(super) fn read_tag(text: &str) -> Result<Option<(&str, String, &str)>, String> {
    let Some(named) = text.strip_prefix('[').map(str::trim_start) else { return Ok(None) };
    let unnamed =
        named.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let name = &named[..named.len() - unnamed.len()];
    let Some(body) = unnamed.trim_start().strip_prefix(['"', '“', '„']) else {
        return Ok(None);
    };
    let typographic = !unnamed.trim_start().starts_with('"');
    let mut value = String::new();
    let mut letters = body.chars();
    while let Some(letter) = letters.next() {
        let after = letters.as_str();
        // Many programs do not escape quotes, so only one before the bracket ends the value.
        let is_quote = letter == '"' || typographic && matches!(letter, '”' | '“');
        if is_quote && let Some(rest) = after.trim_start().strip_prefix(']') {
            return Ok(Some((name, value, rest)));
        }
        match letter {
            '\\' if after.starts_with(['"', '\\']) && !after.starts_with("\"]\n") => {
                value.extend(letters.next());
            }
            '\n' if after.starts_with(['[', '\n']) => break,
            '\n' => value.push(' '),
            _ => value.push(letter),
        }
    }
    Err(format!("the tag {} is not closed", quoted(name)))
}

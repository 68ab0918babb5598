//! Points, kept in hundredths so that sums are exact.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u64);

impl Points {
    pub const NONE: Self = Self(0);

    /// `20`, `2.5` or `2,5`, with up to two decimals and six digits before them.
    pub fn parse(text: &str) -> Option<Self> {
        let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let digits = format!("{whole}{part:0<2}");
        let fits = whole.len() <= 6 && part.len() <= 2 && whole.len() + part.len() > 0;
        (fits && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok().map(Self))?
    }

    /// What is left after losing `each` so many times.
    pub fn less(self, each: Self, times: usize) -> Self {
        Self(self.0.saturating_sub(each.0.saturating_mul(times as u64)))
    }

    pub fn as_number(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_number().fmt(f)
    }
}

impl serde::Serialize for Points {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_add_up_exactly_and_print_short() {
        let sum: Points = ["0.1", ".2", "2,5", "7", "0.05"].into_iter().map(|text| Points::parse(text).unwrap()).sum();
        assert_eq!(sum.to_string(), "9.85");
        assert_eq!(Points::parse("20.0").unwrap().to_string(), "20");
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", ".", "-1", "+1", "1,000", "1e3", "10%", "1234567", "1.2.3"] {
            assert_eq!(Points::parse(text), None, "{text}");
        }
    }
}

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

    /// The same, or with all the decimals that a spreadsheet's formula leaves, as in `16.666667`. `1,000` could be
    /// one or a thousand, and is refused.
    pub fn parse_rounding(text: &str) -> Option<Self> {
        Self::parse(text).or_else(|| {
            let (whole, part) = text.split_once(['.', ','])?;
            let (kept, rest) = part.split_at_checked(2)?;
            let is_clear = rest.bytes().all(|byte| byte.is_ascii_digit()) && (whole, part) != ("1", "000");
            let rounded_down = Self::parse(&format!("{whole}.{kept}")).filter(|_| is_clear)?;
            Some(Self(rounded_down.0 + u64::from(rest >= "5")))
        })
    }

    pub fn less(self, loss: Self) -> Self {
        Self(self.0.saturating_sub(loss.0))
    }

    pub fn percent(self, percent: u64) -> Self {
        Self(self.0 * percent / 100)
    }

    /// The same share of `to` as this is of `from`, to the nearest hundredth.
    pub fn scaled(self, from: Self, to: Self) -> Self {
        let [own, from, to] = [self, from, to].map(|points| u128::from(points.0));
        (own * to + from / 2).checked_div(from).map_or(self, |scaled| Self(scaled as u64))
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
    fn a_spreadsheets_decimals_are_rounded_and_so_is_a_scaled_score() {
        let rounded = ["16.666667", "7,500", "2.004", "1,000", "1.23x"].map(Points::parse_rounding);
        assert_eq!(rounded, [Some(Points(1667)), Some(Points(750)), Some(Points(200)), None, None]);
        assert_eq!(Points(200).scaled(Points(300), Points(1000)), Points(667));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", ".", "-1", "+1", "1,000", "1e3", "10%", "1234567", "1.2.3"] {
            assert_eq!(Points::parse(text), None, "{text}");
        }
    }
}

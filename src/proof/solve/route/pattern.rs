//! How a choice of passages in one part of the map looks from the nodes on its border.

/// All that the rest of the map needs to know of a part, for a border of up to [`Pattern::WIDTH`] nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pattern {
    /// Whether the walk ends in this part.
    finishes: bool,
    /// A bit for each node that has been met an odd number of times.
    odd: u16,
    /// Four bits for each node: 0 if it is unused, or else 1 more than the first node that it is joined to.
    groups: u64,
}

impl Pattern {
    pub const WIDTH: usize = 12;

    /// Node 0, used and joined to nothing.
    pub const USED: Self = Self { finishes: false, odd: 0, groups: 1 };
    /// The walk ends at node 0.
    pub const FINISH: Self = Self { finishes: true, odd: 1, groups: 1 };

    /// Nodes 0 and 1, with the passage between them crossed once or twice.
    pub fn crossed(times: u8) -> Self {
        Self { finishes: false, odd: if times == 1 { 0b11 } else { 0 }, groups: 0x11 }
    }

    /// The same pattern on a wider border, where node `i` has become `places[i]`. Places must ascend.
    pub fn widen(self, places: &[usize]) -> Self {
        let mut wide = Self { finishes: self.finishes, ..Self::default() };
        for (node, &place) in places.iter().enumerate() {
            wide.odd |= (self.odd >> node & 1) << place;
            if let Some(first) = self.first_of(node) {
                wide.groups |= (places[first] as u64 + 1) << (4 * place);
            }
        }
        wide
    }

    /// Two parts with one border, taken together. Only one of them may hold the finish.
    pub fn merge(self, other: Self) -> Option<Self> {
        if self.finishes && other.finishes {
            return None;
        }
        let mut merged = Self { finishes: self.finishes | other.finishes, odd: self.odd ^ other.odd, ..self };
        for (node, first) in other.used() {
            if merged.group(node) == 0 {
                merged.groups |= (node as u64 + 1) << (4 * node);
            }
            let (one, another) = (merged.group(node), merged.group(first));
            merged.groups ^= merged.members(one.max(another)) * (one ^ another);
        }
        Some(merged)
    }

    /// Takes node 0 off the border. If it is used, it must be left as often as entered, and be joined to another.
    pub fn close_first(self) -> Option<Self> {
        let rest = Self { finishes: self.finishes, odd: self.odd >> 1, groups: self.groups >> 4 };
        let joined = rest.members(1);
        if self.odd & 1 == 1 || (self.group(0) != 0 && joined == 0) {
            return None;
        }
        let renumbered = rest.groups - (rest.members(0) ^ Self::ONES);
        Some(Self { groups: renumbered + joined * u64::from(joined.trailing_zeros() / 4 + 1), ..rest })
    }

    /// Whether this is a whole walk, given that the start is all that is left of the border.
    pub fn is_complete(self) -> bool {
        self.finishes && self.odd == 1
    }

    /// Patterns of one kind differ only in what is joined to what.
    pub fn kind(self) -> (bool, u16, u64) {
        (self.finishes, self.odd, self.members(0))
    }

    /// Whether all that `other`, of the same kind, joins is joined here too.
    pub fn joins_all_of(self, other: Self) -> bool {
        other.used().all(|(node, first)| self.group(node) == self.group(first))
    }

    const ONES: u64 = 0x1111_1111_1111_1111;

    fn group(self, node: usize) -> u64 {
        self.groups >> (4 * node) & 0xf
    }

    fn first_of(self, node: usize) -> Option<usize> {
        (self.group(node) as usize).checked_sub(1)
    }

    /// Each node in use, with the first that it is joined to.
    fn used(self) -> impl Iterator<Item = (usize, usize)> {
        let nodes = (u64::BITS - self.groups.leading_zeros()).div_ceil(4) as usize;
        (0..nodes).filter_map(move |node| Some((node, self.first_of(node)?)))
    }

    /// A 1 in the four bits of each node of `group`.
    fn members(self, group: u64) -> u64 {
        let differs = self.groups ^ (group * Self::ONES);
        !(differs | differs >> 1 | differs >> 2 | differs >> 3) & Self::ONES
    }
}

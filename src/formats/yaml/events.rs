//! A safe view of libyaml's events. It is `serde_yaml`'s own parser, so the two agree on every file, and it gives
//! the byte positions that `serde_yaml` hides.

#![allow(unsafe_code)]

use super::problem::{Construct, Problem};
use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

#[expect(clippy::unsafe_removed_from_name, reason = "every call stands in an `unsafe` block")]
use unsafe_libyaml as sys;

#[derive(Debug)]
pub(super) enum EventKind {
    StreamEnd,
    Alias,
    Scalar(String),
    ListStart,
    MapStart,
    CollectionEnd,
    Other,
}

#[derive(Debug)]
pub(super) struct YamlEvent {
    pub kind: EventKind,
    pub range: Range<usize>,
    /// The anchor that the event defines or, for an alias, uses.
    pub anchor: Option<String>,
    pub tag: Option<String>,
    pub bare: bool,
}

#[derive(Debug)]
pub(super) struct ParseError {
    pub problem: Problem,
    /// The parser's own words, for a problem that has no better ones.
    pub words: String,
    pub offset: usize,
    /// What was being read, and where it began.
    pub context: Option<(Construct, usize)>,
}

pub(super) struct EventParser<'text> {
    /// From `Box::into_raw`: libyaml keeps a pointer to the parser inside it, so it must never move.
    raw: *mut sys::yaml_parser_t,
    text: PhantomData<&'text str>,
}

impl<'text> EventParser<'text> {
    pub fn new(text: &'text str) -> Self {
        let raw = Box::into_raw(Box::new(MaybeUninit::<sys::yaml_parser_t>::uninit())).cast::<sys::yaml_parser_t>();
        // SAFETY: `raw` is a live allocation, which the first call initialises (it aborts and never fails).
        // `PhantomData` keeps the text borrowed for as long as the parser reads it.
        unsafe {
            let _ = sys::yaml_parser_initialize(raw);
            sys::yaml_parser_set_encoding(raw, sys::YAML_UTF8_ENCODING);
            sys::yaml_parser_set_input_string(raw, text.as_ptr(), text.len() as u64);
        }
        Self { raw, text: PhantomData }
    }

    pub fn next_event(&mut self) -> Result<YamlEvent, ParseError> {
        let mut slot = MaybeUninit::<sys::yaml_event_t>::uninit();
        // SAFETY: the parser is initialised. A parse that succeeds fills `slot`, which is copied and then freed once.
        unsafe {
            if sys::yaml_parser_parse(self.raw, slot.as_mut_ptr()).fail {
                let parser = &*self.raw;
                let in_reader = parser.error == sys::YAML_READER_ERROR;
                let words = copy_string(parser.problem.cast()).unwrap_or_default();
                let context = copy_string(parser.context.cast()).and_then(|words| Construct::named_in(&words));
                return Err(ParseError {
                    problem: Problem::named_in(&words),
                    words,
                    offset: (if in_reader { parser.problem_offset } else { parser.problem_mark.index }) as usize,
                    context: context.map(|what| (what, parser.context_mark.index as usize)),
                });
            }
            let event = copy_event(slot.assume_init_ref());
            sys::yaml_event_delete(slot.as_mut_ptr());
            Ok(event)
        }
    }
}

impl Drop for EventParser<'_> {
    fn drop(&mut self) {
        // SAFETY: `raw` came from `Box::into_raw`, was initialised in `new`, and is not used again.
        unsafe {
            sys::yaml_parser_delete(self.raw);
            drop(Box::from_raw(self.raw.cast::<MaybeUninit<sys::yaml_parser_t>>()));
        }
    }
}

/// # Safety
/// The event must be one that libyaml filled and has not freed.
unsafe fn copy_event(event: &sys::yaml_event_t) -> YamlEvent {
    let range = event.start_mark.index as usize..event.end_mark.index as usize;
    let none = std::ptr::null_mut();
    // SAFETY: each arm reads only the member of the union that the event's type names. A scalar's value is
    // never null, and has `length` bytes.
    unsafe {
        let (kind, anchor, tag, bare) = match event.type_ {
            sys::YAML_STREAM_END_EVENT | sys::YAML_NO_EVENT => (EventKind::StreamEnd, none, none, true),
            sys::YAML_ALIAS_EVENT => (EventKind::Alias, event.data.alias.anchor, none, true),
            sys::YAML_SCALAR_EVENT => {
                let scalar = event.data.scalar;
                let bytes = std::slice::from_raw_parts(scalar.value, scalar.length as usize);
                let kind = EventKind::Scalar(String::from_utf8_lossy(bytes).into_owned());
                (kind, scalar.anchor, scalar.tag, scalar.style == sys::YAML_PLAIN_SCALAR_STYLE)
            }
            sys::YAML_SEQUENCE_START_EVENT => {
                let list = event.data.sequence_start;
                (EventKind::ListStart, list.anchor, list.tag, list.style != sys::YAML_FLOW_SEQUENCE_STYLE)
            }
            sys::YAML_MAPPING_START_EVENT => {
                let map = event.data.mapping_start;
                (EventKind::MapStart, map.anchor, map.tag, map.style != sys::YAML_FLOW_MAPPING_STYLE)
            }
            sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => (EventKind::CollectionEnd, none, none, true),
            _ => (EventKind::Other, none, none, true),
        };
        YamlEvent { kind, range, anchor: copy_string(anchor.cast()), tag: copy_string(tag.cast()), bare }
    }
}

/// # Safety
/// The pointer must be null, or point to a live string that ends in a zero byte.
unsafe fn copy_string(pointer: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned())
}

//! The text that a label in HTML shows.

const LINE_BREAKS: [&str; 14] = ["br", "div", "p", "li", "tr", "td", "hr", "pre", "h1", "h2", "h3", "h4", "h5", "h6"];

pub(super) fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!'));
        let Some((tag, after)) = piece.split_once('>').filter(|_| is_tag) else {
            text.extend(["<", piece]);
            continue;
        };
        let name = tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or_default().to_ascii_lowercase();
        if LINE_BREAKS.contains(&name.as_str()) {
            text.push('\n');
        }
        if !tag.starts_with("style") {
            text.push_str(after);
        }
    }
    html_escape::decode_html_entities(&text).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn tags_go_and_what_only_looks_like_one_stays() {
        let html = "<b>Tom&nbsp;&amp; <i>Co</i></b><div>&lt;b&gt; 1 < 2</div><-->";
        assert_eq!(super::plain_text(html), "Tom\u{a0}& Co\n<b> 1 < 2\n<-->");
    }
}

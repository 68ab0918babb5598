import assert from "node:assert/strict";
import { test } from "node:test";

import { Text } from "@codemirror/state";

import { spotAt } from "../src/text/schema";

test("the keys above the cursor are found in blocks, in lists and in brackets", () => {
  const expected = {
    ti: " | ti",
    "rooms:\n  Hall:\n    # a note\n\n    exits:\n      north: Great H": "rooms.Hall.exits north| Great H",
    "rooms:\n  Hall:\n    item: Key\n  'Den 2':\n    it": "rooms.Den 2 | it",
    "actions:\n- name: pay\n  roll:\n    - odds: 1\n      d": "actions.roll | d",
    "actions:\n  - name: pay\n  - when: [has Key, no": "actions.when | no",
    "rooms:\n  Hall: {items: [A, B], east: {to: Den, wh": "rooms.Hall.east | wh",
    "story: >-\n  Once up": undefined,
    "start: Hall # the": undefined,
  };
  for (const [text, answer] of Object.entries(expected)) {
    const spot = spotAt(Text.of(text.split("\n")), text.length);
    assert.equal(spot && `${spot.path.join(".")} ${spot.key ?? ""}| ${spot.typed}`, answer, text);
  }
});

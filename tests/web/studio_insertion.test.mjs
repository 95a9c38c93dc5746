// "Insert in script", wherever the caret is, against the real server and without a browser.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { importClient } from "./client_support.mjs";
import { serve } from "./program.mjs";
import { ok } from "./server_client.mjs";

const { insertion } = await importClient("../src/studio/languages.ts");
const server = await serve(["--set", "speech.voice=false"]);
after(() => server.stop());

function inserted(script, caret, gesture = { lexeme: "BIG" }) {
  const { at, length, text } = insertion(script, caret, gesture);
  return script.slice(0, at) + text + script.slice(at + length);
}

const rendered = (script) => ok(server, "POST", "/characters/default/render", { script, fps: 1 });
const played = ({ plan }) => plan.gestures.filter(({ status }) => status === "played");

test("at any caret it adds one gesture that plays, and leaves the words as they were", async () => {
  const scripts = [
    "<bml/>",
    '<bml id="a>b">\n</bml>\n',
    '<!-- <bml> --><gesture lexeme="WAVE"/>',
    "<act><bml><required><pointing target='1 1 2' id='p'/></required></bml></act>",
    "<speech><text>Tom &amp; <mark name='m'/>Jerry <![CDATA[a < b]]></text></speech>",
    "<speech>Bare words</speech><speech start='3' text='Hi'/>",
    '{"id": "empty"}',
    '{"behaviors": [/* ] */]}',
    '{"behaviors": [\n  {"kind": "gesture", "lexeme": "WAVE"} // "x"\n], "constraints": []}',
    '{"behaviors": [{"kind": "speech", "text": "Say \\"caf\\u00e9\\" now"}]}',
    '{"behaviors": [{"text": ["One ", {"sync": "word1"}, "two"], "kind": "speech", "id": 7}]}',
    "Well, [NOD amount=1] then.",
  ];
  const wordsOf = ({ plan }) => plan.words.map(({ text }) => text);
  for (const script of scripts) {
    const before = await rendered(script);
    for (const result of new Set(
      Array.from({ length: script.length + 1 }, (_, at) => inserted(script, at)),
    )) {
      const after = await rendered(result);
      assert.deepEqual([after.warnings, wordsOf(after)], [before.warnings, wordsOf(before)], result);
      assert.equal(played(after).filter(({ lexeme }) => lexeme === "BIG").length, 1, result);
    }
  }
});

test("among words, its stroke is on the caret's word", async () => {
  const words = "The new hall is simply enormous today.";
  for (const script of [
    `<bml><speech><text>${words}</text></speech></bml>`,
    `{"behaviors": [{"kind": "speech", "text": "${words}"}]}`,
  ]) {
    const { plan } = await rendered(inserted(script, script.indexOf("mous")));
    assert.ok(Math.abs(plan.gestures[0].sync.stroke - plan.words[5].start) < 0.01, script);
  }
});

test("several follow one another", async () => {
  for (let script of ["<bml>\n</bml>", '{"behaviors": []}']) {
    for (const lexeme of ["WAVE", "BIG", "YOU"]) script = inserted(script, 0, { lexeme });
    const gestures = played(await rendered(script));
    assert.deepEqual(
      gestures.map(({ lexeme }) => lexeme),
      ["WAVE", "BIG", "YOU"],
    );
    assert.ok(gestures[2].sync.stroke > gestures[1].sync.stroke);
  }
});

test("a lexeme stays text, and what cannot be written is refused", () => {
  assert.equal(
    inserted("Hi", 0, { lexeme: "well, yes", mode: "LEFT_HAND" }),
    '["well, yes" hand=LEFT_HAND] Hi',
  );
  assert.equal(inserted("<bml/>", 0, { lexeme: '<"&' }), '<bml><gesture lexeme="&lt;&quot;&amp;"/></bml>');
  assert.equal(JSON.parse(inserted("{}", 0, { lexeme: '",\\' })).behaviors[0].lexeme, '",\\');
  assert.throws(() => inserted("Hi", 0, { lexeme: "a]" }), /use BML/);
  assert.throws(() => inserted('{"behaviors": [}', 0), /brackets/);
});

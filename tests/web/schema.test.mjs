import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Ajv } from "../../web/test_packages.js";
import { program, root } from "./program.mjs";

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const isBlock = new Ajv().compile(readJson(root, "docs/block.schema.json"));

test("the schema takes the example, and what say writes", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "gestura-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const text = "No, it is [BIG effort=punch] huge! Do you see [POINT target=door] that one?";
  for (const voice of ["true", "false"]) {
    const options = ["--target", "door=1,1,2", "--set", `speech.voice=${voice}`, "--fps", "1"];
    execFileSync(program, ["say", text, ...options, "--script", join(folder, "said.json")]);
    assert.ok(isBlock(readJson(folder, "said.json")), JSON.stringify(isBlock.errors));
  }
  assert.ok(isBlock(readJson(root, "examples/tour.json")), JSON.stringify(isBlock.errors));
});

test("the schema refuses mistakes", () => {
  for (const behavior of [
    { kind: "dance" },
    { kind: "pointing" },
    { kind: "gesture", lexeme: "YOU", stroke: "soon" },
    { kind: "gaze", target: "door", strok: 1 },
  ]) {
    assert.ok(!isBlock({ behaviors: [behavior] }), JSON.stringify(behavior));
  }
});

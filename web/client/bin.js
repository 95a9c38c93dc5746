#!/usr/bin/env node
// `npx gestura`. pack.js puts the program, compiled to WebAssembly, beside this.
import { createRequire } from "node:module";
import { isatty } from "node:tty";

import { bytes, withDecoders } from "built:player";

// The program knows only forward slashes, which Windows takes too.
const given = process.argv.slice(2);
const words = process.platform === "win32" ? given.map((word) => word.replaceAll("\\", "/")) : given;
const page = await withDecoders(new Blob([await bytes()]));
await createRequire(import.meta.url)("./program.cjs")({
  arguments: words,
  thisProgram: "gestura",
  isTerminal: isatty,
  playerPage: new Uint8Array(await page.arrayBuffer()),
});

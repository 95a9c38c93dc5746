// node build.js [OUTPUT] writes the player's page, which src/preview/player.cpp fills with a performance.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

import { build } from "esbuild";

const output = process.argv[2] ?? "dist/player.html";

async function bundled(entry) {
  const options = { entryPoints: [entry], bundle: true, minify: true, write: false, legalComments: "eof" };
  return (await build(options)).outputFiles[0].text;
}

const licences = `/*! Includes three.js, and the decoder of meshoptimizer (Copyright Arseny Kapoulkine), both under:

${await readFile("node_modules/three/LICENSE", "utf8")}*/`;
const parts = {
  style: `<style>${await bundled("src/player.css")}</style>`,
  script: `<script>${licences}\n${await bundled("src/player.ts")}</script>`,
};
const page = await readFile("src/player.html", "utf8");
await mkdir(dirname(output), { recursive: true });
await writeFile(
  output,
  page.replace(/<!--(style|script)-->/g, (_, name) => parts[name]),
);

// node build.js OUTPUT writes the page that the file's name says, with its script, style and decoders inside.
// --empty-decoders leaves their elements empty, for client/local/decoders.ts to fill.
// player.html is filled with a performance by src/preview/player.cpp, and studio.html is served as it is.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { parseArgs } from "node:util";

import { build } from "esbuild";

import { decoders, packedDecoder } from "./decoders.js";

const { values: flags, positionals: outputs } = parseArgs({
  options: { "empty-decoders": { type: "boolean" } },
  allowPositionals: true,
});

const pages = {
  "player.html": { source: "src/player", packages: ["three"] },
  "studio.html": { source: "src/studio/studio", packages: ["three", "@pixiv/three-vrm"] },
};

/** KTX2Loader needs these 85 kB only for textures that are not Basis, which glTF does not allow. */
const withoutZstd = {
  name: "without zstddec",
  setup(build) {
    build.onLoad({ filter: /zstddec\.module\.js$/ }, () => ({ contents: "export class ZSTDDecoder {}" }));
  },
};

async function bundled(entry) {
  const options = { entryPoints: [entry], bundle: true, minify: true, write: false, legalComments: "none" };
  // three's loaders resolve the addresses of their decoders as they load, which src/decoders.ts replaces.
  const define = { "import.meta.url": '"file:///"' };
  return (await build({ ...options, define, plugins: [withoutZstd] })).outputFiles[0].text;
}

function decoderElement([extension, decoder]) {
  const text = flags["empty-decoders"] ? "" : packedDecoder(decoder);
  return `<script id="${extension}" type="text/plain">${text}</script>`;
}

async function licenceOf(name) {
  return `${name}:\n\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`;
}

async function write(output) {
  if (!Object.hasOwn(pages, basename(output))) {
    throw new Error(`${output} is not a page; name one of ${Object.keys(pages).join(", ")}`);
  }
  const { source, packages } = pages[basename(output)];
  const licences = `/*! Includes the decoder of meshoptimizer (Copyright Arseny Kapoulkine, MIT licence),
ktx-parse (Copyright Don McCurdy, MIT licence), and these.

${(await Promise.all(packages.map(licenceOf))).join("\n")}*/`;
  const parts = {
    style: `<style>${await bundled(`${source}.css`)}</style>`,
    script: [
      ...Object.entries(decoders).map(decoderElement),
      `<script>${licences}\n${await bundled(`${source}.ts`)}</script>`,
    ].join(""),
  };
  const page = await readFile(`${source}.html`, "utf8");
  await mkdir(dirname(output), { recursive: true });
  await writeFile(
    output,
    page.replace(/<!--(style|script)-->/g, (_, name) => parts[name]),
  );
}

await Promise.all(
  (outputs.length > 0 ? outputs : Object.keys(pages).map((name) => `dist/${name}`)).map(write),
);

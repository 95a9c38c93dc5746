// wasm-split names what it exports for a part after the function, if it is asked to keep the functions' names.
import { readFileSync, writeFileSync } from "node:fs";

const [importSection, exportSection] = [2, 7];

/** As LEB128. Bytes are held as Latin-1 here. */
function bytesOf(number) {
  return String.fromCharCode(number < 128 ? number : (number & 127) | 128) + (number < 128 ? "" : bytesOf(number >> 7));
}

const sized = (text) => bytesOf(text.length) + text;

function changeSection(file, id, change) {
  const bytes = readFileSync(file, "latin1");
  for (let at = 8; at < bytes.length; ) {
    const head = at++;
    let size = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) size |= ((byte = bytes.charCodeAt(at++)) & 127) << shift;
    const section = bytes.slice(at, (at += size));
    if (bytes.charCodeAt(head) !== id) continue;
    return writeFileSync(file, bytes.slice(0, head + 1) + sized(change(section)) + bytes.slice(at), "latin1");
  }
}

/** Numbers those exports of the file `core` that match `pattern`, there and in the imports of `parts`. */
export function shortenNames(core, parts, pattern) {
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(core)));
  const names = exported.map(({ name }) => name).filter((name) => pattern.test(name));
  const renamed = (before) => (section) =>
    names.reduce((text, name, index) => text.replace(before + sized(name), () => before + sized(`$${index}`)), section);
  changeSection(core, exportSection, renamed(""));
  for (const part of parts) changeSection(part, importSection, renamed(sized("primary")));
}

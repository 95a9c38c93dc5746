import { type Inserter, wordStart } from "./insertion";

/** In quotes, if its words alone would not give it back. */
function nameInTag(name: string): string {
  if (!/[,;:=]|\s\s|(^|\s)["']|^\[|\]$/.test(name)) return name;
  return name.includes('"') ? `'${name}'` : `"${name}"`;
}

export const insertTag: Inserter = (script, caret, { lexeme, type = "", mode }) => {
  const inside = [nameInTag(lexeme), nameInTag(type), mode && `hand=${mode}`].filter(Boolean).join(" ");
  if (/[[\]]/.test(inside.replace(/\[[^[\]]*\]/g, "")))
    throw new Error("a tag cannot hold its brackets; use BML");
  const tags = [...script.matchAll(/\[[^\]\n]*\] ?/g)].filter(({ index }) => index < caret);
  const from = Math.max(0, ...tags.slice(-1).map((tag) => tag.index + tag[0].length));
  return [{ at: wordStart(script, Math.max(caret, from), from, script.length), text: `[${inside}] ` }];
};

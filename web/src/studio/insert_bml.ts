import { armKinds, type Edit, freshId, type Inserter, marginAt, wordStart } from "./insertion";

/** An element, by its places in the script. DOMParser gives none, and refuses what the engine takes. */
interface Element {
  /** Without its prefix, and in lower case. */
  kind: string;
  name: string;
  attributes: string;
  start: number;
  /** None if it ends with "/>". */
  content?: { start: number; end: number };
  end: number;
  children: Element[];
}

const markup =
  /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<[?!][^>]*>|<(\/?)([^\s<>/]+)((?:"[^"]*"|'[^']*'|[^<>"'])*)>/g;

/** The script as the content of a nameless element. What is left open ends where its parent's content does. */
function outline(script: string): Element {
  const whole = { start: 0, end: script.length };
  const root: Element = { kind: "", name: "", attributes: "", ...whole, content: { ...whole }, children: [] };
  const open = [root];
  for (const { 0: tag, 1: slash, 2: name, 3: attributes = "", index: start } of script.matchAll(markup)) {
    const end = start + tag.length;
    if (!name) continue;
    if (slash) {
      const depth = open.map((element) => element.name).lastIndexOf(name);
      for (const element of depth < 0 ? [] : open.splice(depth)) {
        if (element.content) element.content.end = start;
        element.end = element.name === name ? end : start;
      }
      continue;
    }
    const kind = name.slice(name.indexOf(":") + 1).toLowerCase();
    const element: Element = { kind, name, attributes, start, end, children: [] };
    open.at(-1)?.children.push(element);
    if (attributes.endsWith("/")) continue;
    open.push(Object.assign(element, { content: { start: end, end: script.length }, end: script.length }));
  }
  return root;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

function blockIn(parent: Element): Element {
  const inner = ["bml", "act"].flatMap((wanted) => parent.children.filter(({ kind }) => kind === wanted))[0];
  return inner ? blockIn(inner) : parent;
}

function behaviorsIn(element: Element): Element[] {
  return element.kind === "required" ? element.children.flatMap(behaviorsIn) : [element];
}

/** As it is written there, with the edit that gives it one if need be. */
function idOf(script: string, element: Element): [id: string, edits: Edit[]] {
  const pairs = [...element.attributes.matchAll(/([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g)];
  const quoted = pairs.find(([, name = ""]) => /(^|:)id$/i.test(name))?.[2];
  if (quoted) return [quoted.slice(1, -1).trim().replaceAll('"', "&quot;"), []];
  const id = freshId(script, element.kind);
  return [id, [{ at: element.start + 1 + element.name.length, text: ` id="${id}"` }]];
}

/** Where a mark goes among the words of `speech`, if the caret is there. */
function markPlace(script: string, caret: number, speech: Element): number | undefined {
  const ssml = speech.children.find(
    ({ kind, attributes }) => kind === "description" && /ssml/i.test(attributes),
  );
  const { content } = ssml ?? speech.children.find(({ kind }) => kind === "text") ?? speech;
  if (!content || caret < content.start || caret > content.end) return undefined;
  const tags = [...script.slice(0, content.end).matchAll(markup)];
  const from = Math.max(
    ...tags
      .filter(({ index }) => index < caret)
      .slice(-1)
      .map((tag) => tag.index + tag[0].length),
  );
  const to = tags.find(({ index }) => index >= caret)?.index ?? content.end;
  return wordStart(script, Math.max(caret, from), from, to);
}

function appended(script: string, block: Element, text: string): Edit {
  const { content, children, name } = block;
  const last = children.at(-1);
  if (last) return { at: last.end, text: marginAt(script, last.start, "") + text };
  if (!content) return { at: block.end - 2, length: 2, text: `>${text}</${name}>` };
  return { at: script.slice(0, content.end).trimEnd().length, text: `\n${name ? "  " : ""}${text}` };
}

/** Among a speech's words it lands on the caret's word. Anywhere else, it follows the block's last gesture. */
export const insertBml: Inserter = (script, caret, gesture) => {
  const given = (["lexeme", "type", "mode"] as const).map((name) =>
    gesture[name] ? ` ${name}="${escaped(gesture[name])}"` : "",
  );
  const tag = (timing = "") => `<gesture${given.join("")}${timing}/>`;
  const block = blockIn(outline(script));
  const rival = block.children
    .flatMap(behaviorsIn)
    .filter(({ kind }) => armKinds.test(kind))
    .at(-1);
  for (const child of block.children) {
    for (const speech of behaviorsIn(child).filter(({ kind }) => kind === "speech")) {
      const place = markPlace(script, caret, speech);
      if (place === undefined) continue;
      const [[id, naming], mark] = [idOf(script, speech), freshId(script, "word")];
      const text = tag(` stroke="${id}:${mark}"${rival ? ' priority="1"' : ""}`);
      return [
        ...naming,
        { at: place, text: `<sync id="${mark}"/>` },
        { at: child.end, text: marginAt(script, child.start, "") + text },
      ];
    }
  }
  if (!rival) return [appended(script, block, tag())];
  const [id, naming] = idOf(script, rival);
  return [...naming, appended(script, block, tag(` start="${id}:end"`))];
};

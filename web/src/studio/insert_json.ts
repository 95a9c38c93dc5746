import { armKinds, type Edit, freshId, type Inserter, marginAt, wordStart } from "./insertion";

/** A value, by its places in the script. JSON.parse gives none, and refuses the comments that the engine takes. */
interface Value {
  start: number;
  end: number;
  /** Of a list, its items; of an object, its keys and values in turn. */
  parts: Value[];
  /** Its bracket, or all of it. */
  token: string;
}

const tokens = /\/\/.*|\/\*[^]*?\*\/|("(?:[^"\\]|\\.)*"|[{}[\]]|[^\s{}[\],:"/]+)/g;

function outline(script: string): Value {
  const open: Value[] = [];
  for (const { 1: token, index: start } of script.matchAll(tokens)) {
    if (!token) continue;
    const end = start + token.length;
    if (token === "}" || token === "]") {
      const closed = open.pop();
      if (closed?.token !== (token === "}" ? "{" : "[")) break;
      closed.end = end;
      if (open.length === 0) return closed;
    } else {
      const value = { start, end, token, parts: [] };
      open.at(-1)?.parts.push(value);
      if (token === "{" || token === "[") open.push(value);
    }
  }
  throw new Error("the script's brackets do not match; Play shows where");
}

function member({ token, parts }: Value, key: string): Value | undefined {
  const place = parts.findIndex((part, index) => index % 2 === 0 && part.token === `"${key}"`);
  return token === "{" && place >= 0 ? parts[place + 1] : undefined;
}

function textOf(value?: Value): string {
  return value?.token.startsWith('"') ? (JSON.parse(value.token) as string) : (value?.token ?? "");
}

function written(object: object): string {
  return JSON.stringify(object, null, " ").replace(/,\n */g, ", ").replace(/\n */g, "");
}

function addedAfter(script: string, item: Value, text: string): Edit {
  return { at: item.end, text: `,${marginAt(script, item.start, " ")}${text}` };
}

function appended(script: string, { start, parts }: Value, text: string): Edit {
  const last = parts.at(-1);
  return last ? addedAfter(script, last, text) : { at: start + 1, text };
}

/** With the edit that gives it one if need be. */
function idOf(script: string, behavior: Value): [id: string, edits: Edit[]] {
  const own = textOf(member(behavior, "id"));
  const id = own || freshId(script, textOf(member(behavior, "kind")));
  return [id, own ? [] : [appended(script, behavior, `"id": "${id}"`)]];
}

/** The edits that put `mark` among the words of `speech`, if the caret is there. */
function marking(script: string, caret: number, speech: Value, mark: string): Edit[] | undefined {
  const text = member(speech, "text");
  const pieces = text?.token === "[" ? text.parts : [text];
  const piece = pieces.find((one) => one?.token.startsWith('"') && one.start < caret && caret < one.end);
  if (!piece) return undefined;
  const cut = {
    at: wordStart(script, caret, piece.start + 1, piece.end - 1),
    text: `", {"sync": "${mark}"}, "`,
  };
  return piece === text ? [{ at: piece.start, text: "[" }, cut, { at: piece.end, text: "]" }] : [cut];
}

/** Among a speech's words it lands on the caret's word. Anywhere else, it follows the block's last gesture. */
export const insertJson: Inserter = (script, caret, gesture) => {
  const entry = (timing = {}) => written({ kind: "gesture", ...gesture, ...timing });
  const block = outline(script);
  const list = member(block, "behaviors");
  if (!list) return [appended(script, block, `"behaviors": [${entry()}]`)];
  if (list.token !== "[") throw new Error('"behaviors" must be a list');
  const ofKind = (kinds: RegExp) => list.parts.filter((part) => kinds.test(textOf(member(part, "kind"))));
  const rival = ofKind(armKinds).at(-1);
  for (const speech of ofKind(/^speech$/i)) {
    const mark = freshId(script, "word");
    const edits = marking(script, caret, speech, mark);
    if (!edits) continue;
    const [id, naming] = idOf(script, speech);
    const text = entry({ stroke: `${id}:${mark}`, priority: rival && 1 });
    return [...edits, ...naming, addedAfter(script, speech, text)];
  }
  if (!rival) return [appended(script, list, entry())];
  const [id, naming] = idOf(script, rival);
  return [...naming, appended(script, list, entry({ start: `${id}:end` }))];
};

// What the three languages share in writing a gesture into a script.

/** The attributes of a `<gesture>`. */
export interface GestureRequest {
  lexeme: string;
  type?: string;
  mode?: string;
}

/** Puts `text` at `at`, in the place of `length` characters. */
export interface Edit {
  at: number;
  text: string;
  length?: number;
}

/** The edits after which the script plays `gesture`. It throws if there are none. */
export type Inserter = (script: string, caret: number, gesture: GestureRequest) => Edit[];

/** The behaviours that need the arms. */
export const armKinds = /^(gesture|pointing|animation|shoulder)$/i;

const beforeWord = /[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** The start of the word that the caret is in, within `from` to `to`. After a word, it stays. */
export function wordStart(script: string, caret: number, from: number, to: number): number {
  if (caret >= to || /\s/.test(script.charAt(caret))) return caret;
  let start = caret;
  while (start > from && !beforeWord.test(script.charAt(start - 1))) --start;
  return start;
}

/** An id that appears nowhere in the script. */
export function freshId(script: string, stem: string): string {
  let number = 1;
  while (script.includes(`${stem}${number}`)) ++number;
  return `${stem}${number}`;
}

/** What sets the next item apart as the one at `at` is: a line end with its indent, or else `otherwise`. */
export function marginAt(script: string, at: number, otherwise: string): string {
  const before = script.slice(script.lastIndexOf("\n", at - 1) + 1, at);
  return before.trim() ? otherwise : `\n${before}`;
}

/** `edits` as one, which runs from the first of them to the last. */
export function merged(script: string, edits: Edit[]): Required<Edit> {
  const sorted = [...edits].sort((a, b) => a.at - b.at);
  const at = sorted[0]?.at ?? 0;
  let [text, end] = ["", at];
  for (const edit of sorted) {
    text += script.slice(end, edit.at) + edit.text;
    end = edit.at + (edit.length ?? 0);
  }
  return { at, text, length: end - at };
}

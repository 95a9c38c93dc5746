import { insertBml } from "./insert_bml";
import { insertJson } from "./insert_json";
import { insertTag } from "./insert_tag";
import { type Edit, type GestureRequest, type Inserter, merged } from "./insertion";

export interface Language {
  name: string;
  /** It captures what is coloured. */
  tokens: RegExp;
  insert: Inserter;
}

const text: Language = { name: "Text, with [TAGS]", tokens: /(\[[^\]]*\])/, insert: insertTag };
const bml: Language = { name: "BML", tokens: /(<!--.*?-->|<\/?[\w:]+|\/?>|"[^"]*")/, insert: insertBml };
const json: Language = { name: "JSON", tokens: /("(?:[^"\\]|\\.)*")/, insert: insertJson };

/** By the server's rule, with the commonest of the elements that open a text. */
export function languageOf(script: string): Language {
  if (/^\s*<(think|thinking|speak|p|b|em|emphasis|break)[\s/>]/.test(script)) return text;
  if (/^\s*<[A-Za-z_?!/]/.test(script)) return bml;
  return /^\s*\{(?![A-Za-z][^"':\n{}]*\})\s*\S/.test(script) ? json : text;
}

/** The one edit after which `script` plays `gesture`. It throws if there is none. */
export function insertion(script: string, caret: number, gesture: GestureRequest): Required<Edit> {
  return merged(script, languageOf(script).insert(script, caret, gesture));
}

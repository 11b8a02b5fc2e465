// JSON text, with errors that say where. Engines word theirs differently, and some give no position.

import type { DocumentPath } from './document-path.js';
import { expected, failure } from './errors.js';

const SPACE = /[ \t\r\n]*/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const STRING_PIECE = /[ !#-[\]-\uffff]+|\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** The offset at which text that is not JSON stops being the start of some. What is open there is left in `closers`. */
function faultOffset(text: string, closers: string[]): number {
  let at = 0;
  const match = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const take = (character: string | undefined): boolean => match(SPACE) && text[at] === character && ++at > 0;
  const restOfString = (): boolean => {
    while (match(STRING_PIECE));
    return text[at] === '"' && take('"');
  };
  const key = (): boolean => closers.at(-1) === ']' || (take('"') && restOfString() && take(':'));
  for (;;) {
    if (take('{') || take('[')) {
      closers.push(text[at - 1] === '{' ? '}' : ']');
      if (!take(closers.at(-1))) {
        if (key()) continue;
        return at;
      }
      closers.pop();
    } else if (!(take('"') ? restOfString() : match(SCALAR))) {
      return at;
    }
    while (closers.length > 0 && take(closers.at(-1))) closers.pop();
    if (closers.length === 0 || !take(',') || !key()) break;
  }
  match(SPACE);
  return at;
}

export function parseJson(call: string, text: unknown, path: DocumentPath): unknown {
  if (typeof text !== 'string') throw expected(call, 'the text of a save', text);
  const json = text.replace(/^\uFEFF/, '');
  try {
    return JSON.parse(json);
  } catch {
    const open: string[] = [];
    const offset = faultOffset(json, open);
    const lines = json.slice(0, offset).split('\n');
    const where = `line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
    // A cut can fall inside a word, a number or an escape, which then looks like the fault.
    const cut = (open.length > 0 ? /^[\w.+\\-]{0,5}\s*$/ : /^$/).test(json.slice(offset));
    if (cut) throw path.error(`the text stops short, at ${where}; pass all of it`);
    throw path.error(`not JSON at ${where}, near ${JSON.stringify(json.slice(offset, offset + 20))}`);
  }
}

export function stringifyJson(call: string, document: unknown, indent?: number): string {
  try {
    return JSON.stringify(document, null, indent);
  } catch (cause) {
    const message = `${call}: the text is too long for the engine; save less`;
    throw failure('OUT_OF_MEMORY', message, { cause });
  }
}

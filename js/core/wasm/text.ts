// A wasm module is kept as text, in a form that leaves repeats for gzip to find. scripts/lib/text.js writes it.
//
// A text is a list of codes, in the characters that are common in JavaScript. The alphabet has those characters, and then
// the patterns that all modules share. A pattern is an instruction or a few: their bytes, with a Mark for whatever varies.
// A module is the numbers of its patterns, each followed by the codes that its marks take.
//
// A local goes by its age, which is how many others have been used since it was. So code looks the same wherever it is.
// The ages are apart from the rest, at the end and backwards.
import { ALPHABET, Mark } from '../../../wasm/abi.js';

/** The alphabet starts with the digits, and then the characters that add one, two or three times BASE to the next. */
const BASE = 87;
const CHARACTERS = 90;

function codesOf(text: string): number[] {
  const digits = new Uint8Array(128);
  for (let i = 0; i < CHARACTERS; i++) digits[ALPHABET.charCodeAt(i)] = i;
  const codes = [];
  for (let i = 0, code = 0; i < text.length; i++) {
    const digit = digits[text.charCodeAt(i)];
    if (digit < BASE) {
      codes.push(code + digit);
      code = 0;
    } else code += (digit - BASE + 1) * BASE;
  }
  return codes;
}

/** A number below 2^14, as wasm writes it. */
const bytesOf = (number: number): number[] => (number < 128 ? [number] : [(number & 127) | 128, number >> 7]);

export function compileText(text: string): WebAssembly.Module {
  const patterns = codesOf(ALPHABET.slice(CHARACTERS));
  const starts = [0];
  for (let i = 0; i < patterns.length; ) if (patterns[i++] === Mark.STOP) starts.push(i);
  const codes = codesOf(text);
  const bytes: number[] = [];
  // Of the function in hand: where it starts, its locals with the youngest last, and their declarations.
  let start = 0;
  let locals: number[] = [];
  let declarations: number[] = [];
  for (let next = 0; next < codes.length; ) {
    for (let i = starts[codes[next++]]; patterns[i] !== Mark.STOP; ) {
      const mark: Mark = patterns[i++];
      if (mark < Mark.NUMBER) bytes.push(mark);
      else if (mark === Mark.NUMBER) {
        do bytes.push(codes[next]);
        while (codes[next++] > 127);
      } else if (mark === Mark.BYTES) {
        for (let count = codes[next++]; count--; ) bytes.push(codes[next++]);
      } else if (mark === Mark.BEGIN) {
        start = bytes.length;
        locals = [...Array(patterns[i++]).keys()];
        declarations = [];
      } else if (mark === Mark.END) {
        declarations.unshift(...bytesOf(declarations.length / 2));
        bytes.splice(start, 0, ...bytesOf(declarations.length + bytes.length - start), ...declarations);
      } else {
        let local = locals.length;
        if (mark === Mark.NEW_LOCAL) declarations.push(1, patterns[i++]);
        else local = locals.splice(~(mark === Mark.OLD_LOCAL ? (codes.pop() as number) : patterns[i++]), 1)[0];
        locals.push(local);
        bytes.push(...bytesOf(local));
      }
    }
  }
  return new WebAssembly.Module(new Uint8Array(bytes));
}

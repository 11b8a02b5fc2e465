// A wasm module is kept as text, in a form that leaves repeats for gzip to find. scripts/lib/text.js writes it.
//
// A text is a list of codes, in the characters that are common in JavaScript. The alphabet has those characters, and then
// the patterns that all modules share. A pattern is an instruction or a few: their bytes, with a TextMark for whatever varies.
// A module is its size in KiB, and then the numbers of its patterns, each followed by the codes that its marks take.
//
// A local goes by its age, which is how many others have been used since it was. So code looks the same wherever it is.
// The ages are apart from the rest, at the end and backwards.
import { ALPHABET, TextMark } from '../../../wasm/abi.js';

/** The alphabet starts with the digits, and then the characters that add one, two or three times BASE to the next. */
const BASE = 87;
const CHARACTERS = 90;

function codesOf(text: string): Uint16Array {
  const digits = new Uint8Array(128);
  for (let i = 0; i < CHARACTERS; i++) digits[ALPHABET.charCodeAt(i)] = i;
  const codes = new Uint16Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = digits[text.charCodeAt(i)];
    if (digit < BASE) codes[length++] += digit;
    else codes[length] += (digit - BASE + 1) * BASE;
  }
  return codes.subarray(0, length);
}

/** A number below 2^14, as wasm writes it. */
const bytesOf = (number: number): number[] => (number < 128 ? [number] : [number | 128, number >> 7]);

/** This runs before the engine has optimised it, so it makes no call and no garbage for an ordinary instruction. */
export function compileText(text: string): WebAssembly.Module {
  const patterns = codesOf(ALPHABET.slice(CHARACTERS));
  const starts = [0];
  for (let i = 0; i < patterns.length; ) if (patterns[i++] === TextMark.STOP) starts.push(i);
  const codes = codesOf(text);
  const bytes = new Uint8Array(codes[0] * 1024);
  let length = 0;
  // Of the function in hand: where it starts, its locals with the youngest last, and their declarations.
  let start = 0;
  let locals: number[] = [];
  let head: number[] = [];
  for (let next = 1, end = codes.length; next < end; ) {
    for (let i = starts[codes[next++]]; patterns[i] !== TextMark.STOP; ) {
      const mark: TextMark = patterns[i++];
      if (mark < TextMark.NUMBER) bytes[length++] = mark;
      else if (mark === TextMark.NUMBER) {
        do bytes[length++] = codes[next];
        while (codes[next++] > 127);
      } else if (mark === TextMark.BYTES) {
        for (let count = codes[next++]; count--; ) bytes[length++] = codes[next++];
      } else if (mark === TextMark.BEGIN) {
        start = length;
        locals = [...Array(patterns[i++]).keys()];
        head = [];
      } else if (mark === TextMark.END) {
        head.unshift(...bytesOf(head.length / 2));
        head.unshift(...bytesOf(head.length + length - start));
        bytes.copyWithin(start + head.length, start, length).set(head, start);
        length += head.length;
      } else {
        let at = locals.length;
        let local = at;
        if (mark === TextMark.NEW_LOCAL) head.push(1, patterns[i++]);
        else {
          at -= 1 + (mark === TextMark.OLD_LOCAL ? codes[--end] : patterns[i++]);
          for (local = locals[at]; at < locals.length - 1; ) locals[at] = locals[++at];
        }
        locals[at] = local;
        for (; local > 127; local >>= 7) bytes[length++] = local | 128;
        bytes[length++] = local;
      }
    }
  }
  return new WebAssembly.Module(bytes.subarray(0, length));
}

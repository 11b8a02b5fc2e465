// Writes wasm modules as text that gzip does well on. js/core/wasm/text.ts reads it, and has the format.
//
// A module first becomes a list of tokens. A token has a `pattern`, and the codes that fill its holes: `operands`, which
// follow it in the text, and `ages`, which go to the end.
import { bytesOf, readModule } from './wasm.js';

/** The characters that need no escape in a string, from the commonest in minified JavaScript to the rarest. */
const CHARACTERS = 'tersoni(). ,a=hlucdf{};p:mygw0bv][?>&1k2xO!+A|#jI3NEMS4-C<_TR6PUFLBD*8/q9V5WzG7YHJZKQX^%@~';
const BASE = CHARACTERS.length - 3;

/** The codes in a pattern that are not bytes. */
export const MARKS = {
  // Takes the bytes of one number.
  NUMBER: 256,
  // Takes a count, and so many bytes.
  BYTES: 257,
  // Takes the age of a local.
  OLD_LOCAL: 258,
  // Is followed in the pattern by the age.
  RECENT_LOCAL: 259,
  // Is followed by a type. It declares a local, and uses it.
  NEW_LOCAL: 260,
  // Is followed by the count of a function's parameters.
  BEGIN: 261,
  // Puts the function's length and declarations before it.
  END: 262,
  // Ends the pattern.
  STOP: 263,
};
const { NUMBER, BYTES, OLD_LOCAL, RECENT_LOCAL, NEW_LOCAL, BEGIN, END, STOP } = MARKS;

// These three were found by measuring.
/** A local.get of a local that is younger than this has a pattern of its own. */
const RECENT_AGES = 3;
/** So has an instruction with its operands, if it occurs this often, or less often if they are long. */
const COMMON = 20;
/** So have this many pairs of tokens. */
const PAIRS = 50;

const LOCAL_GET = 0x20;

function digitsOf(code) {
  const steps = Math.min(Math.floor(code / BASE), CHARACTERS.length - BASE);
  return steps === 0 ? CHARACTERS[code] : CHARACTERS[BASE - 1 + steps] + digitsOf(code - steps * BASE);
}

const textOf = (codes) => codes.map(digitsOf).join('');
const token = (pattern, operands = [], ages = []) => ({ pattern, operands, ages });
const plainToken = (bytes) => token([BYTES], [bytes.length, ...bytes]);

function join(tokens) {
  return token(...['pattern', 'operands', 'ages'].map((part) => tokens.flatMap((each) => each[part])));
}

function countsOf(keys) {
  const counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** A function's tokens, and how many bytes the reader will make of them. It numbers the locals as they first appear. */
function encodeFunction({ parameterCount, types, instructions }) {
  const seen = [...types.keys()].slice(0, parameterCount);
  const recent = [...seen].reverse();
  let length = 0;
  const localToken = (local, isGet) => {
    const age = recent.indexOf(local);
    if (age < 0) seen.push(local);
    else recent.splice(age, 1);
    recent.unshift(local);
    length += bytesOf(seen.indexOf(local)).length;
    if (age < 0) return token([NEW_LOCAL, types[local]]);
    return isGet && age < RECENT_AGES ? token([RECENT_LOCAL, age]) : token([OLD_LOCAL], [], [age]);
  };
  const tokens = instructions.map(({ opcode, operands }) => {
    if (operands[0]?.kind === 'local') {
      length++;
      return join([token(opcode), localToken(operands[0].value, opcode[0] === LOCAL_GET)]);
    }
    const whole = [...opcode, ...operands.flatMap(({ bytes }) => bytes)];
    length += whole.length;
    const holes = operands.map(({ kind, bytes }) =>
      kind === 'fixed' ? token(bytes) : kind === 'number' ? token([NUMBER], bytes) : plainToken(bytes),
    );
    return { ...join([token(opcode), ...holes]), whole };
  });
  const declared = seen.length - parameterCount;
  length += bytesOf(declared).length + 2 * declared;
  if (length >= 2 ** 14) throw new Error(`a function has ${length} bytes, which compileText cannot count; split it`);
  return { tokens: [token([BEGIN, parameterCount]), ...tokens, token([END])], length: bytesOf(length).length + length };
}

function encodeModule(module) {
  const { before, functions, after } = readModule(module);
  const encoded = functions.map(encodeFunction);
  const count = bytesOf(functions.length);
  const sectionLength = encoded.reduce((sum, { length }) => sum + length, count.length);
  const head = [...before, ...bytesOf(sectionLength), ...count];
  return {
    tokens: [plainToken(head), ...encoded.flatMap(({ tokens }) => tokens), plainToken(after)],
    length: head.length + sectionLength + after.length,
  };
}

function withCommonOperands(modules) {
  const counts = countsOf(modules.flat().map(({ whole }) => `${whole}`));
  const isCommon = ({ whole, operands }) => whole && counts.get(`${whole}`) * Math.sqrt(operands.length) >= COMMON;
  return modules.map((tokens) => tokens.map((each) => (isCommon(each) ? token(each.whole) : each)));
}

/** Joins the two patterns whose meetings are the furthest beyond chance. The merely frequent are better left to gzip. */
function withBestPair(modules) {
  const keys = modules.flat().map(({ pattern }) => `${pattern}`);
  const counts = countsOf(keys);
  let best = { gain: 0 };
  for (const [pair, count] of countsOf(keys.slice(1).map((key, i) => `${keys[i]} ${key}`))) {
    const [first, second] = pair.split(' ');
    const gain = count * Math.log((count * keys.length) / counts.get(first) / counts.get(second));
    if (gain > best.gain) best = { gain, first, second };
  }
  return modules.map((tokens) => {
    const joined = [];
    for (const each of tokens) {
      const meets = `${each.pattern}` === best.second && `${joined.at(-1)?.pattern}` === best.first;
      joined.push(meets ? join([joined.pop(), each]) : each);
    }
    return joined;
  });
}

/** Returns the text of each module, and the alphabet that they share. */
export function encodeModules(binaries) {
  const encoded = binaries.map(encodeModule);
  let modules = withCommonOperands(encoded.map(({ tokens }) => tokens));
  for (let i = 0; i < PAIRS; i++) modules = withBestPair(modules);
  const patternOf = ({ pattern }) => textOf([...pattern, STOP]);
  const counts = countsOf(modules.flat().map(patternOf));
  const patterns = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  return {
    alphabet: CHARACTERS + patterns.join(''),
    texts: modules.map((tokens, i) =>
      textOf([
        Math.ceil(encoded[i].length / 1024),
        ...tokens.flatMap((each) => [patterns.indexOf(patternOf(each)), ...each.operands]),
        ...tokens.flatMap(({ ages }) => ages).reverse(),
      ]),
    ),
  };
}

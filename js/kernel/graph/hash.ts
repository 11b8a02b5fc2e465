// The hash behind `random`. It can never change, or a replay would draw other numbers.
import { Op, ValueType } from '../../../wasm/abi.js';
import { F32_DIGITS, fromSigned, highWord, lowWord } from './encoding.js';
import type { Value } from './value.js';

/** Each bit of the input flips about half of the output's. The constants are those of MurmurHash3's last step. */
function scramble(bits: Value): Value {
  const fold = (value: Value, distance: number): Value => value.xor(value.shift(Op.SHIFT_RIGHT, distance));
  return fold(fold(fold(bits, 16).mul(0x85ebca6b), 13).mul(0xc2b2ae35), 16);
}

const keyed = (id: Value, key: Value): Value => scramble(scramble(id.xor(key)).add(key));

/** An f32 in [0, 1). `keys` tell the rounds of loops apart. */
export function draw(given: Value, id: Value, ordinal: number, keys: readonly Value[]): Value {
  const GOLDEN_RATIO = 0x9e3779b9;
  // Adding 0 makes the two zeros one seed. Engines differ in the bits of a NaN, so all NaNs are one too.
  const seed = given.as(ValueType.F64).add(0);
  const wordOf = (word: Value): Value => word.unless(seed.equal(seed).not(), -1);
  const key = scramble(
    scramble(wordOf(lowWord(seed)).add(Math.imul(ordinal + 1, GOLDEN_RATIO))).xor(wordOf(highWord(seed))),
  );
  const bits = [id, ...keys].reduce((hash, each) => keyed(each, hash), key);
  return fromSigned(ValueType.F32, bits.shift(Op.SHIFT_RIGHT, 32 - F32_DIGITS)).mul(2 ** -F32_DIGITS);
}

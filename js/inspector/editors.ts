// How a value appears in an input, and what a user's text means. A parser throws a sentence for the user.

import type { PlainObject } from '../base/data.js';
import { isIntegerIn } from '../base/errors.js';
import { type Field, rangeOf } from '../schema/fields.js';
import { parseId } from './format.js';
import { preview } from './safe-values.js';

export interface Editor {
  /** A boolean gets a checkbox, and a string a line of text. */
  readonly shown: string | boolean;
  /** Parses what the user has entered, and writes it to the world. */
  write(input: string | boolean): void;
}

type WriteValue = (value: unknown) => void;

/** A longer string would make each refresh slow, so it is only shown. */
const MAX_EDITED_TEXT_LENGTH = 2000;

/** This many significant digits identify any f32. */
const MAX_F32_DIGITS = 9;

function textEditor(shown: string, parse: (text: string) => unknown, write: WriteValue): Editor {
  return { shown, write: (input) => write(parse(input as string)) };
}

const tooLarge = (type: string): Error => new Error(`That is too large for ${type}. Type a smaller number.`);

function parseNumber(text: string): number {
  const number = Number(text);
  if (text.trim() === '' || (Number.isNaN(number) && text.trim() !== 'NaN')) throw new Error('Type a number.');
  if (Math.abs(number) === Infinity && !text.includes('Infinity')) throw tooLarge('a 64-bit float');
  return number;
}

function parseJson(text: string): unknown {
  // JSON cannot say Infinity, so one can come only from a number that is too large.
  const refuseInfinity = (_: string, value: unknown): unknown => {
    if (value === Infinity || value === -Infinity) throw tooLarge('a 64-bit float');
    return value;
  };
  try {
    return JSON.parse(text, refuseInfinity);
  } catch (error) {
    throw error instanceof SyntaxError ? new Error('Type JSON, such as "text", [1, 2] or {"x": 1}.') : error;
  }
}

/** The fewest digits that give the same f32, so that 0.1 is not shown as 0.10000000149011612. */
function showF32(value: number): string {
  // Rounding would lose the sign of -0.
  if (value === 0) return preview(value);
  for (let digits = 1; digits <= MAX_F32_DIGITS; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return preview(value);
}

/** For a number field. A typed array would wrap what does not fit, which nobody who types it means. */
export function numberEditor(field: Field, value: number, write: WriteValue): Editor {
  const range = rangeOf(field);
  const parse = (text: string): number => {
    const number = parseNumber(text);
    if (field.kind === 'f32' && Number.isFinite(number) && !Number.isFinite(Math.fround(number))) {
      throw tooLarge('an f32');
    }
    if (!range || isIntegerIn(number, range.min, range.max)) return number;
    throw new Error(`Type a whole number from ${range.min} to ${range.max}.`);
  };
  return textEditor(field.kind === 'f32' ? showF32(value) : preview(value), parse, write);
}

export function refEditor(id: number | null, isAlive: (id: number) => boolean, write: WriteValue): Editor {
  const parse = (text: string): number | null => {
    if (['', 'null'].includes(text.trim())) return null;
    const target = parseId(text);
    if (target === undefined || !isAlive(target)) throw new Error('Type the id of a live entity, or null.');
    return target;
  };
  return textEditor(String(id), parse, write);
}

export function jsonEditor(json: string, write: WriteValue): Editor {
  return textEditor(json, parseJson, write);
}

/** For a number, a boolean or a string, which keeps its type, and for null. Undefined for any other value. */
export function scalarEditor(value: unknown, write: WriteValue): Editor | undefined {
  if (typeof value === 'boolean') return { shown: value, write };
  if (typeof value === 'number') return textEditor(preview(value), parseNumber, write);
  if (value === null) return jsonEditor('null', write);
  if (typeof value !== 'string' || value.length > MAX_EDITED_TEXT_LENGTH) return undefined;
  // An input drops line breaks, so a string that has any is edited in quotes, with escapes.
  return /[\r\n]/.test(value) ? jsonEditor(JSON.stringify(value), write) : { shown: value, write };
}

/** Writes a property, but refuses what a typed array would wrap, clamp or make infinite. */
export function writeExactly(object: PlainObject, key: string, value: unknown): void {
  const before = ArrayBuffer.isView(object) ? object[key] : undefined;
  object[key] = value;
  if (!ArrayBuffer.isView(object) || object[key] === value) return;
  const holdsFloats = Object.prototype.toString.call(object).includes('Float');
  if (holdsFloats && Number.isFinite(object[key]) === Number.isFinite(value)) return;
  (object as PlainObject)[key] = before;
  const wanted = holdsFloats ? 'a smaller number' : 'a whole number in its range';
  throw new Error(`That does not fit in a ${preview(object)}. Type ${wanted}.`);
}

// What writing and reading a save share. docs/saves.md describes the format.
import { expected } from '../errors.js';

export const FORMAT = 'entity-wasm';
export const VERSION = 1;

/** Turns registered objects that are not plain data, such as class instances, into data and back. */
export interface ObjectCodec {
  /** Returns plain data. `save` needs this one. */
  // biome-ignore lint/suspicious/noExplicitAny: registered objects are untyped
  save?(object: any, type: string): unknown;
  /** Returns the object for what `save` gave. `load` needs this one. */
  // biome-ignore lint/suspicious/noExplicitAny: and so is their data
  load?(data: any, type: string): object;
}

export function checkCodec(call: 'save' | 'load', codec: ObjectCodec | undefined): void {
  if (codec === undefined || typeof codec?.[call] === 'function') return;
  throw expected(call, `objects.${call} to be a function`, codec?.[call]);
}

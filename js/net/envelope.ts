// What is around a message's sections: three words, and then some JSON, which most messages do without. The words are a
// checksum of all that follows, the checksum of the message that this one follows, and the length of the JSON.
import { describe, ECS_CODES, type EcsError, expected, failure } from '../base/errors.js';
import type { Layout } from '../schema/layout.js';
import { componentHash } from './protocol.js';

/** The version in package.json. */
const VERSION = '0.1.0';

const HEAD_BYTES = 12;

/** What a message says in JSON. This type is of a message that we wrote; one that is read may hold anything. */
export type Preface = [
  /** See values.ts. */
  values: unknown[][],
  /** The rest is in full messages only. */
  version?: string,
  componentHashes?: [string, number][],
  /** And this in states only. */
  lastId?: number,
  objects?: unknown[][],
];

export interface Envelope {
  readonly checksum: number;
  readonly follows: number;
  readonly preface: Preface;
  readonly sections: Uint8Array;
}

export const refusal = (call: string, problem: string, options?: { cause: unknown }): EcsError =>
  failure('INVALID_MESSAGE', `${call}: ${problem}`, options);

export const malformed = (call: string, cause?: unknown): EcsError =>
  refusal(call, 'the message is damaged, or is not from this version of entity-wasm', { cause });

/** Runs some reading of what a peer has sent, so that any failure to make sense of it is INVALID_MESSAGE. */
export function distrusting<T>(call: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw (error as EcsError).code === ECS_CODES.INVALID_MESSAGE ? error : malformed(call, error);
  }
}

/** Each step can be undone, so a change within one word always shows. */
function checksumOf(view: DataView): number {
  const { byteLength } = view;
  let sum = byteLength;
  for (let at = 4; at < byteLength; ) {
    const whole = at + 4 <= byteLength;
    sum = Math.imul(sum ^ (whole ? view.getInt32(at, true) : view.getUint8(at)), 0x85ebca6b);
    sum ^= sum >>> 15;
    at += whole ? 4 : 1;
  }
  return sum;
}

export const introduction = (layouts: readonly Layout[]): [string, [string, number][]] => [
  VERSION,
  layouts.map(componentHash),
];

export function seal(follows: number, preface: Preface, sections: Uint8Array[]): [Uint8Array<ArrayBuffer>, number] {
  const json = preface.length > 1 || preface[0].length > 0 ? [new TextEncoder().encode(JSON.stringify(preface))] : [];
  const pieces = [...json, ...sections];
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, HEAD_BYTES));
  pieces.reduce((at, piece) => {
    bytes.set(piece, at);
    return at + piece.length;
  }, HEAD_BYTES);
  const view = new DataView(bytes.buffer);
  view.setInt32(4, follows, true);
  view.setInt32(8, json[0]?.length ?? 0, true);
  const checksum = checksumOf(view);
  view.setInt32(0, checksum, true);
  return [bytes, checksum];
}

export function unseal(call: string, given: unknown): Envelope {
  // This knows a buffer from any realm.
  const source = /ArrayBuffer]$/.test({}.toString.call(given)) ? new Uint8Array(given as ArrayBuffer) : given;
  if (!ArrayBuffer.isView(source)) throw expected(call, 'a Uint8Array or an ArrayBuffer', given);
  // A copy, since the caller's code may run before all of it has been used.
  const bytes = new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  return distrusting(call, () => {
    const view = new DataView(bytes.buffer);
    const checksum = checksumOf(view);
    const end = HEAD_BYTES + view.getUint32(8, true);
    if (checksum !== view.getInt32(0, true) || end > bytes.length) throw malformed(call);
    const preface: Preface =
      end > HEAD_BYTES ? JSON.parse(new TextDecoder().decode(bytes.subarray(HEAD_BYTES, end))) : [[]];
    const [, version = VERSION] = preface;
    if (version !== VERSION)
      throw refusal(call, `the peer has entity-wasm ${describe(version)}, and this is ${VERSION}; use one version`);
    return { checksum, follows: view.getInt32(4, true), preface, sections: bytes.subarray(end) };
  });
}

/** Throws unless the peer has these very components, and names those that differ. */
export function checkComponents(call: string, theirs: Preface[2], layouts: readonly Layout[]): void {
  distrusting(call, () => {
    const [a, b] = [theirs as [string, number][], layouts.map(componentHash)];
    if (`${a}` === `${b}`) return;
    const sides = [new Map(a), new Map(b)];
    const names = [...new Map([...a, ...b]).keys()].filter((name) => sides[0].get(name) !== sides[1].get(name));
    throw refusal(
      call,
      `the two ends differ in ${names.slice(0, 20).map(describe).join(', ')}; define and list the same components at both`,
    );
  });
}

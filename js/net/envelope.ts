// What is around a message's sections: a header of three words, and then a preface in JSON, which most messages do
// without. The words are a checksum of all that comes after it, the checksum of the message that this one follows, and
// the length of the JSON.
import { describe, ECS_CODES, type EcsError, expected, failure } from '../base/errors.js';
import { PACKAGE_VERSION } from '../base/version.js';

const CHECKSUM_AT = 0;
const FOLLOWS_AT = 4;
const JSON_LENGTH_AT = 8;
const HEADER_BYTES = 12;

/** A component's name, and a hash of its definition. */
export type ComponentHash = [name: string, hash: number];

/** What a message says in JSON. In one that has been read, each member may hold anything until it is checked. */
export interface Preface {
  /** The data fields and resources. See field-values.ts. */
  readonly values: readonly unknown[];
  /** Only in a full message: the components that the sender has listed. */
  readonly components?: readonly ComponentHash[];
  /** Only in a state: the id counter, and the registered objects. See state-data.ts. */
  readonly state?: { readonly lastId: number; readonly objects: readonly unknown[] };
}

export interface Envelope {
  readonly checksum: number;
  /** The checksum of the message before this one. It means nothing in a full message. */
  readonly follows: number;
  readonly preface: Preface;
  readonly sections: Uint8Array;
}

export const invalidMessage = (call: string, problem: string, options?: { cause: unknown }): EcsError =>
  failure('INVALID_MESSAGE', `${call}: ${problem}`, options);

export const malformed = (call: string, cause?: unknown): EcsError =>
  invalidMessage(
    call,
    'the message is damaged, or is not from this version of entity-wasm; pass on exactly the bytes that were made',
    { cause },
  );

/** Runs some reading of what a peer has sent, so that any failure to make sense of it is INVALID_MESSAGE. */
export function readUntrusted<T>(call: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw (error as EcsError).code === ECS_CODES.INVALID_MESSAGE ? error : malformed(call, error);
  }
}

/** It can be undone, so a change within one word always changes the checksum. */
function mix(sum: number, word: number): number {
  const product = Math.imul(sum ^ word, 0x85ebca6b);
  return product ^ (product >>> 15);
}

function checksumOf(message: DataView): number {
  const length = message.byteLength;
  let sum = length;
  let at = FOLLOWS_AT;
  for (; at + 4 <= length; at += 4) sum = mix(sum, message.getInt32(at, true));
  for (; at < length; at++) sum = mix(sum, message.getUint8(at));
  return sum;
}

const NO_JSON = new Uint8Array(0);

/** The JSON is a list: the values; in a full message, the version and the components; in a state, its two members. */
function encodePreface({ values, components, state }: Preface): Uint8Array {
  if (values.length === 0 && !components) return NO_JSON;
  const list: unknown[] = [values];
  if (components) list.push(PACKAGE_VERSION, components);
  if (state) list.push(state.lastId, state.objects);
  return new TextEncoder().encode(JSON.stringify(list));
}

function decodePreface(call: string, json: Uint8Array): Preface {
  if (json.length === 0) return { values: [] };
  const [values, version, components, lastId, objects] = JSON.parse(new TextDecoder().decode(json));
  if (version === undefined) return { values };
  if (version !== PACKAGE_VERSION) {
    throw invalidMessage(
      call,
      `the peer has entity-wasm ${describe(version)}, and this is ${PACKAGE_VERSION}; run the same version at both ends`,
    );
  }
  if (!Array.isArray(components)) throw malformed(call);
  return { values, components, state: lastId === undefined ? undefined : { lastId, objects } };
}

/** Puts a message together. */
export function seal(
  follows: number,
  preface: Preface,
  sections: readonly Uint8Array[],
): { bytes: Uint8Array<ArrayBuffer>; checksum: number } {
  const json = encodePreface(preface);
  let at = HEADER_BYTES + json.length;
  const bytes = new Uint8Array(sections.reduce((sum, section) => sum + section.length, at));
  bytes.set(json, HEADER_BYTES);
  for (const section of sections) {
    bytes.set(section, at);
    at += section.length;
  }
  const message = new DataView(bytes.buffer);
  message.setInt32(FOLLOWS_AT, follows, true);
  message.setUint32(JSON_LENGTH_AT, json.length, true);
  const checksum = checksumOf(message);
  message.setInt32(CHECKSUM_AT, checksum, true);
  return { bytes, checksum };
}

/** A copy, because the caller's code may run, and change the original, before all of it has been used. */
function copyOfBytes(call: string, given: unknown): Uint8Array {
  // Unlike instanceof, this knows a buffer from another realm, and a shared one.
  const isBuffer = Object.prototype.toString.call(given).endsWith('ArrayBuffer]');
  if (!isBuffer && !ArrayBuffer.isView(given)) throw expected(call, 'a Uint8Array or an ArrayBuffer', given);
  let bytes: Uint8Array;
  try {
    const isView = ArrayBuffer.isView(given);
    bytes = isView
      ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
      : new Uint8Array(given as ArrayBuffer);
  } catch (cause) {
    const remedy = 'pass the bytes where they arrived, or copy them before the transfer';
    throw invalidMessage(call, `the buffer is detached, as after a transfer; ${remedy}`, { cause });
  }
  return bytes.slice();
}

/** Takes a message apart, and checks its checksum and its version. */
export function unseal(call: string, given: unknown): Envelope {
  const bytes = copyOfBytes(call, given);
  if (bytes.length < HEADER_BYTES) throw malformed(call);
  const message = new DataView(bytes.buffer);
  const checksum = message.getInt32(CHECKSUM_AT, true);
  const jsonEnd = HEADER_BYTES + message.getUint32(JSON_LENGTH_AT, true);
  if (checksum !== checksumOf(message) || jsonEnd > bytes.length) throw malformed(call);
  return {
    checksum,
    follows: message.getInt32(FOLLOWS_AT, true),
    preface: readUntrusted(call, () => decodePreface(call, bytes.subarray(HEADER_BYTES, jsonEnd))),
    sections: bytes.subarray(jsonEnd),
  };
}

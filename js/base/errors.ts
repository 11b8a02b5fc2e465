import { brandOf } from './brand.js';

/** The `code` of every {@link EcsError}. Each value is its key with `ECS.` in front. */
export const ECS_CODES = Object.freeze({
  /** An argument has the wrong type or value. */
  INVALID_ARGUMENT: 'ECS.INVALID_ARGUMENT',
  /** A write to an entity that was destroyed, is being destroyed or never existed. */
  ENTITY_NOT_ALIVE: 'ECS.ENTITY_NOT_ALIVE',
  /** A use of a component or resource that is not there. */
  COMPONENT_MISSING: 'ECS.COMPONENT_MISSING',
  /** Two different components have one name. */
  COMPONENT_NAME_CONFLICT: 'ECS.COMPONENT_NAME_CONFLICT',
  /** The world already has `maxComponents` components. */
  COMPONENT_LIMIT_REACHED: 'ECS.COMPONENT_LIMIT_REACHED',
  /** `getId` of a component that the registry does not have. */
  COMPONENT_NOT_REGISTERED: 'ECS.COMPONENT_NOT_REGISTERED',
  /** An entity would become its own ancestor. */
  HIERARCHY_CYCLE: 'ECS.HIERARCHY_CYCLE',
  /** The next id would be past 2^32 − 1. */
  IDS_EXHAUSTED: 'ECS.IDS_EXHAUSTED',
  /** The world has reached `maxMemory`, or the engine has no more to give. */
  OUT_OF_MEMORY: 'ECS.OUT_OF_MEMORY',
  /** Memory would have to grow under a `chunks` callback. */
  MEMORY_PINNED: 'ECS.MEMORY_PINNED',
  /** A reset under `chunks`; `snapshot` or `apply` in a hook; `redefine` in a callback; a binding's `run` in its own. */
  WORLD_BUSY: 'ECS.WORLD_BUSY',
  /** A grid was used before its first `update()`, or after a reset and before the next. */
  GRID_STALE: 'ECS.GRID_STALE',
  /** A save is damaged, or is not one that this version can read. */
  INVALID_SAVE: 'ECS.INVALID_SAVE',
  /** A network message is damaged, out of order, or from a peer with another version or other components. */
  INVALID_MESSAGE: 'ECS.INVALID_MESSAGE',
  /** A value would be lost in a save, a snapshot, a checksum or a network message. */
  NOT_SERIALIZABLE: 'ECS.NOT_SERIALIZABLE',
  /** WebAssembly is missing or blocked, and the fallback was not imported. */
  WASM_UNAVAILABLE: 'ECS.WASM_UNAVAILABLE',
} as const);

/** A value of {@link ECS_CODES}. */
export type EcsCode = (typeof ECS_CODES)[keyof typeof ECS_CODES];

/** The one error that the package throws. Branch on `code`; the message is for people and may change. */
export class EcsError extends Error {
  override readonly name: string = 'EcsError';
  /** One of {@link ECS_CODES}. */
  readonly code: EcsCode;

  constructor(code: EcsCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** Unlike `typeof`, false for null. */
export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Both bounds are included. */
export function isIntegerIn(value: unknown, min: number, max: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
}

const MAX_SHOWN_STRING_LENGTH = 40;

function describeObject(object: object): string {
  if (Array.isArray(object)) return 'an array';
  const ownName = brandOf(object);
  if (ownName !== undefined) return ownName;
  const className: unknown = Object.getPrototypeOf(object)?.constructor?.name;
  const isInstance = typeof className === 'string' && className !== '' && className !== 'Object';
  return isInstance ? `an instance of ${className}` : 'an object';
}

/** Names a value in a message, briefly and without calling its methods. */
export function describe(value: unknown): string {
  if (typeof value === 'string') {
    const isLong = value.length > MAX_SHOWN_STRING_LENGTH;
    return JSON.stringify(isLong ? `${value.slice(0, MAX_SHOWN_STRING_LENGTH)}...` : value);
  }
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  return isObject(value) ? describeObject(value) : String(value);
}

// The functions below make an error, which the caller throws. `call` is the public function that the user called.

export function failure(code: keyof typeof ECS_CODES, message: string, options?: { cause: unknown }): EcsError {
  return new EcsError(ECS_CODES[code], message, options);
}

export function invalid(message: string): EcsError {
  return failure('INVALID_ARGUMENT', message);
}

/** For an argument that is not what the call takes. `wanted` completes "expected ...". */
export function expected(call: string, wanted: string, value: unknown, remedy?: string): EcsError {
  const problem = `${call}: expected ${wanted}, got ${describe(value)}`;
  return invalid(remedy ? `${problem}; ${remedy}` : problem);
}

export function notAlive(call: string, id: unknown): EcsError {
  return failure('ENTITY_NOT_ALIVE', `${call}: entity ${describe(id)} is not alive; check isAlive() first`);
}

/** `running` is what the call must not interrupt, such as "a hook". */
export function busy(call: string, running: string): EcsError {
  return failure('WORLD_BUSY', `${call}: not allowed while ${running} is running; call it after that has returned`);
}

export function checkFunction(call: string, value: unknown): void {
  if (typeof value !== 'function') throw expected(call, 'a function', value);
}

/** Accepts any iterable but a string. */
export function checkList(call: string, wanted: string, value: unknown): void {
  if (!isObject(value) || !(Symbol.iterator in value)) throw expected(call, wanted, value);
}

export function checkInteger(call: string, value: unknown, min: number, max: number): void {
  if (isIntegerIn(value, min, max)) return;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  throw expected(call, `an integer ${range}`, value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions(call: string, options: unknown, known: readonly string[]): void {
  // A query or a Map has no keys of its own, so it would pass for no options.
  if (!isObject(options) || Symbol.iterator in options || brandOf(options) !== undefined) {
    throw expected(call, `an options object, with any of ${known.join(', ')}`, options);
  }
  // Unlike Object.keys, this makes no garbage.
  for (const key in options) {
    if (Object.hasOwn(options, key) && !known.includes(key)) {
      throw invalid(`${call}: there is no option ${describe(key)}; the options are ${known.join(', ')}`);
    }
  }
}

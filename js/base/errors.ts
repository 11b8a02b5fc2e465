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
  /** A reset under `chunks`; `snapshot` or `apply` in a hook; `redefine` in a hook or a loop's callback. */
  WORLD_BUSY: 'ECS.WORLD_BUSY',
  /** A grid was used before its first `update()`, or after a reset and before the next. */
  GRID_STALE: 'ECS.GRID_STALE',
  /** A save is damaged, or is not one that this version can read. */
  INVALID_SAVE: 'ECS.INVALID_SAVE',
  /** A network message is damaged, out of order, or from a peer with another version or other components. */
  INVALID_MESSAGE: 'ECS.INVALID_MESSAGE',
  /** A value would be lost in a save. */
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
export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const isIntegerIn = (value: unknown, least: number, most: number): value is number =>
  Number.isInteger(value) && (value as number) >= least && (value as number) <= most;

/** Names a value in a message, briefly and without calling its methods. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (!isObject(value)) return String(value);
  if (Array.isArray(value)) return 'an array';
  const name: unknown = Object.getPrototypeOf(value)?.constructor?.name;
  return (
    brandOf(value) ?? (typeof name === 'string' && name && name !== 'Object' ? `an instance of ${name}` : 'an object')
  );
}

export const failure = (code: keyof typeof ECS_CODES, message: string, options?: { cause: unknown }): EcsError =>
  new EcsError(ECS_CODES[code], message, options);

export const invalid = (message: string): EcsError => failure('INVALID_ARGUMENT', message);

export const expected = (call: string, wanted: string, value: unknown, remedy?: string): EcsError =>
  invalid(`${call}: expected ${wanted}, got ${describe(value)}${remedy ? `; ${remedy}` : ''}`);

export const notAlive = (call: string, id: unknown): EcsError =>
  failure('ENTITY_NOT_ALIVE', `${call}: entity ${describe(id)} is not alive; check isAlive() first`);

export const busy = (call: string, what: string): EcsError =>
  failure('WORLD_BUSY', `${call}: ${what} is running; call this after it`);

export function checkFunction(call: string, value: unknown): void {
  if (typeof value !== 'function') throw expected(call, 'a function', value);
}

export function checkList(call: string, wanted: string, value: unknown): void {
  if (!isObject(value) || !(Symbol.iterator in value)) throw expected(call, wanted, value);
}

export function checkInteger(call: string, value: unknown, least: number, most: number): void {
  if (isIntegerIn(value, least, most)) return;
  throw expected(call, `an integer from ${least}${most === Infinity ? ' up' : ` to ${most}`}`, value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkOptions(call: string, options: unknown, known: readonly string[]): void {
  if (!isObject(options)) throw expected(call, 'an options object', options);
  for (const key of Object.keys(options)) {
    if (!known.includes(key)) throw expected(call, `one of the options ${known.join(', ')}`, key);
  }
}

const warned = new Set<string>();

/** For a mistake that a released program may rely on, and that must therefore not throw. */
export function warnOnce(message: string): void {
  if (warned.size < warned.add(message).size) console.warn(`entity-wasm: ${message}`);
}

/** For an argument past those that a call takes. A number is the index that `forEach` passes. */
export function warnDropped(call: string, extra: unknown, remedy = 'make one call for each'): void {
  if (extra !== undefined && typeof extra !== 'number') warnOnce(`${call}: an extra argument was ignored; ${remedy}`);
}

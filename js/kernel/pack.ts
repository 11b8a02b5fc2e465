import { Kind, Limit, ProgramWord, Slice } from '../../wasm/abi.js';
import { expected, invalid } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import type { Query } from '../core/world/query.js';
import type { Term } from '../schema/terms.js';
import type { Shapes } from '../schema/types.js';
import { Node } from './body/node.js';
import { asNumber } from './body/operand.js';
import { active, counted, type Recording } from './body/recording.js';
import type {
  IdNode,
  Logical,
  NodesOfEach,
  Numeric,
  UniformNodes,
  Uniforms,
  Vec2Node,
  Vec3Node,
} from './body/types.js';
import { Vector } from './body/vector.js';
import { unsignedNumber } from './graph/cells.js';
import type { Value } from './graph/value.js';
import { type Routine, routineOf } from './run/machine.js';
import { readIds, recordBody } from './system.js';

/** What the body of a {@link pack} lists. A list inside it, such as an array group, is flattened. */
export type Packable = Numeric | Logical | Vec2Node | Vec3Node | IdNode | readonly Packable[];

/** Any typed array of numbers. */
export interface NumberArray extends ArrayBufferView {
  readonly length: number;
  [index: number]: number;
  set(array: ArrayLike<number>, offset?: number): void;
}

/** Fills `out` from its start, and returns how many entities it holds. With `ids`, they come in that order. */
export type Packer<U> = (out: NumberArray, uniforms?: Uniforms<U>, ids?: Iterable<MaybeId>) => number;

function valuesOf(given: unknown): Value[] {
  if (Array.isArray(given)) return Array.from(given, valuesOf).flat();
  if (given instanceof Vector) return Vector.componentsOf(given).flatMap(valuesOf);
  if (typeof given === 'object' && !(given instanceof Node)) {
    throw expected('pack', 'a number or a node', given, 'list its fields, or use vec2() or vec3()');
  }
  const operand = counted(() => Node.read(given));
  return [operand.sort === 'id' ? unsignedNumber(active().live(operand.value)) : asNumber(operand).value];
}

type Floats = Float32Array | Float64Array;

/** Runs to the end of the selection or the list, writing to `out` from `start` on. Returns where it has got to. */
type Drain = (run: number, out: NumberArray, start: number) => number;

/** Writes tuples as one type of float, a piece at a time, and copies each piece to the caller's array. */
function writerOf(
  recording: Recording,
  values: readonly Value[],
  type: Kind.F32 | Kind.F64,
): { routine: Routine; drain: Drain } {
  const { core } = recording.store;
  const Floats = type === Kind.F32 ? Float32Array : Float64Array;
  const tuple = values.map((value) => value.as(type));
  const routine = routineOf(recording, { tuple, bytesEach: Floats.BYTES_PER_ELEMENT });
  const { header, resume } = routine;
  const full = header[ProgramWord.OUTPUT_ROWS] * values.length;
  /** By length, views of the start of the output. Copying from a new view each time would make garbage. */
  const views = new Map<number, Floats>();
  let viewedMemory: Uint8Array | undefined;
  let viewedRun = 0;

  const view = (length: number): Floats => {
    const address = viewedRun + header[ProgramWord.OUTPUT_AT];
    if (!views.has(length)) views.set(length, new Floats(core.memory.buffer, address, length));
    return views.get(length) as Floats;
  };

  const drain: Drain = (run, out, start) => {
    const { u8, u32 } = core;
    if (viewedMemory !== u8 || viewedRun !== run) views.clear();
    viewedMemory = u8;
    viewedRun = run;
    const lengthAt = (run + header[ProgramWord.LENGTHS_AT]) >>> 2;
    let at = start;
    for (let done = false; !done; u32[lengthAt] = 0) {
      done = resume(run) === Slice.DONE;
      // The last piece goes in lengths that are powers of two, so that a few views serve for any.
      for (let left = u32[lengthAt] * values.length; left > 0; ) {
        const length = left === full ? full : 1 << (31 - Math.clz32(left));
        out.set(view(length), at);
        at += length;
        left -= length;
        if (left > 0) view(full).copyWithin(0, length, length + left);
      }
    }
    return at;
  };
  return { routine, drain };
}

/**
 * Makes a function that fills a typed array with the values that `body` lists, for each entity in turn. Entities come in
 * the order of `each`. A condition is 0 or 1, and an id is 0 for none. It writes no field.
 * The function throws `INVALID_ARGUMENT`, and writes nothing, if the array is too short.
 */
export function pack<T extends readonly Term[], U extends Record<keyof U, number>>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformNodes<U>, ...components: NodesOfEach<Shapes<T>>) => readonly Packable[],
): Packer<U>;
export function pack(query: unknown, uniforms: unknown, body: unknown): unknown {
  const [recording, values, prepare] = recordBody('pack', query, uniforms, body, (returned) => {
    const listed = Array.isArray(returned) ? valuesOf(returned) : [];
    if (listed.length === 0) throw expected('pack', 'the body to return a list of at least one value', returned);
    return listed;
  });
  const narrow = writerOf(recording, values, Kind.F32);
  // For every other array the values are written as f64, which holds them all, and the array converts them.
  let wide: typeof narrow | undefined;

  return (out: NumberArray, given?: unknown, givenIds?: unknown): number => {
    const tag: unknown = ArrayBuffer.isView(out) && (out as unknown as Uint8Array)[Symbol.toStringTag];
    if (!tag || tag === 'DataView' || tag === 'BigInt64Array' || tag === 'BigUint64Array') {
      throw expected('pack', 'a typed array of numbers, and then the uniforms', out);
    }
    const isNarrow = tag === 'Float32Array';
    if (!isNarrow) wide ??= writerOf(recording, values, Kind.F64);
    const { routine, drain } = isNarrow ? narrow : (wide as typeof narrow);
    const ids = readIds('pack', givenIds);
    const count = prepare(routine, given, ids);
    if (out.length < count * values.length) {
      throw invalid(`pack: ${count} entities need ${count * values.length} numbers; pass a longer array`);
    }
    const run = routine.begin('pack', count);
    if (!ids) drain(run, out, 0);
    for (let start = 0, at = 0; ids && start < ids.length; start += Limit.BATCH_IDS) {
      routine.list(run, ids, start);
      at = drain(run, out, at);
    }
    return count;
  };
}

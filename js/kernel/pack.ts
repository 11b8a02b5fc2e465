import { Kind, Limit, ProgramWord, Slice } from '../../wasm/abi.js';
import { expected, invalid } from '../core/errors.js';
import type { Term } from '../core/schema/terms.js';
import type { Shapes } from '../core/schema/types.js';
import type { Query } from '../core/world/query.js';
import type { MaybeId } from '../core/world/world.js';
import { Node } from './body/node.js';
import { asNumber } from './body/operand.js';
import { active, type Recording } from './body/recording.js';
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
import type { Machine } from './run/machine.js';
import { Routine } from './run/routine.js';
import { System } from './system.js';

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
    throw expected(
      'pack',
      'a number, vector, condition or id',
      given,
      "list a component's fields, or wrap it in vec2() or vec3()",
    );
  }
  const operand = active().count(1, () => Node.read(given));
  return [operand.sort === 'id' ? unsignedNumber(active().live(operand.value)) : asNumber(operand).value];
}

function readList(returned: unknown): Value[] {
  if (!Array.isArray(returned)) throw expected('pack', 'the body to return an array of values', returned);
  const values = valuesOf(returned);
  if (values.length === 0) throw invalid('pack: the body returned no values; list at least one');
  return values;
}

type Floats = Float32Array | Float64Array;

/** Writes tuples as one type of float, a piece at a time, and copies each piece to the caller's array. */
class Writer {
  readonly routine: Routine;
  /** By length, views of the start of the output. Copying from a new view each time would make garbage. */
  private readonly views = new Map<number, Floats>();
  private viewed = { memory: undefined as object | undefined, address: 0 };

  constructor(
    machine: Machine,
    recording: Recording,
    private readonly values: readonly Value[],
    private readonly Floats: Float32ArrayConstructor | Float64ArrayConstructor,
  ) {
    const type = Floats === Float32Array ? Kind.F32 : Kind.F64;
    const tuple = { values: values.map((value) => value.as(type)), bytesEach: Floats.BYTES_PER_ELEMENT };
    this.routine = new Routine(machine, recording, { tuple });
  }

  private view(length: number): Floats {
    const { routine, views, viewed } = this;
    const { u8 } = routine.machine.core;
    const address = routine.addressOf(ProgramWord.OUTPUT_AT);
    if (viewed.memory !== u8 || viewed.address !== address) {
      views.clear();
      this.viewed = { memory: u8, address };
    }
    if (!views.has(length)) views.set(length, new this.Floats(u8.buffer as ArrayBuffer, address, length));
    return views.get(length) as Floats;
  }

  /** Runs to the end of the selection or the list, writing to `out` from `at` on. Returns where it has got to. */
  drain(out: NumberArray, start: number): number {
    const { routine, values } = this;
    const { u32 } = routine.machine.core;
    const lengthAt = routine.addressOf(ProgramWord.LENGTHS_AT) >>> 2;
    const full = routine.header[ProgramWord.OUTPUT_ROWS] * values.length;
    let at = start;
    for (let done = false; !done; u32[lengthAt] = 0) {
      done = routine.resume() === Slice.DONE;
      // The last piece goes in lengths that are powers of two, so that a few views serve for any.
      for (let left = u32[lengthAt] * values.length; left > 0; ) {
        const length = left === full ? full : 1 << (31 - Math.clz32(left));
        out.set(this.view(length), at);
        at += length;
        left -= length;
        if (left > 0) this.view(full).copyWithin(0, length, length + left);
      }
    }
    return at;
  }
}

const tagOf = (array: object): unknown => (array as Uint8Array)[Symbol.toStringTag];

function checkOut(out: unknown): void {
  const tag = ArrayBuffer.isView(out) && tagOf(out);
  if (!tag || tag === 'DataView' || tag === 'BigInt64Array' || tag === 'BigUint64Array') {
    throw expected('pack', 'a typed array of numbers to fill, and then the uniforms', out);
  }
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
  const system = new System('pack', query, uniforms);
  const { machine } = system;
  const { recording, results: values } = system.record(body, readList);
  const narrow = new Writer(machine, recording, values, Float32Array);
  // For every other array the values are written as f64, which holds them all, and the array converts them.
  let wide: Writer | undefined;

  return (out: NumberArray, given?: unknown, givenIds?: unknown): number => {
    checkOut(out);
    const isNarrow = tagOf(out) === 'Float32Array';
    if (!isNarrow) wide ??= new Writer(machine, recording, values, Float64Array);
    const writer = isNarrow ? narrow : (wide as Writer);
    const { routine } = writer;
    const ids = system.readIds(givenIds);
    system.readUniforms(given, routine.inputs);
    const count = system.select(ids);
    if (out.length < count * values.length) {
      throw invalid(
        `pack: ${count} entities need an array of length ${count * values.length}, not ${out.length}; pass a longer one`,
      );
    }
    routine.begin('pack', count);
    if (!ids) writer.drain(out, 0);
    for (let start = 0, at = 0; ids && start < ids.length; start += Limit.BATCH_WORDS) {
      machine.list(routine.address, ids, start);
      at = writer.drain(out, at);
    }
    return count;
  };
}

import { ValueType } from '../../wasm/abi.js';
import { checkArguments, countArguments } from '../base/arguments.js';
import { isPlainObject } from '../base/data.js';
import { checkOptions, expected, invalid } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import type { Query } from '../core/internal.js';
import type { Term } from '../schema/terms.js';
import type { Shapes } from '../schema/types.js';
import { Node, readNumber } from './body/node.js';
import { asCondition, asNumber } from './body/operand.js';
import { active, counted } from './body/recording.js';
import type { IdNode, Logical, NodesOfEach, Numeric, Vec2Node, Vec3Node } from './body/types.js';
import { Vector } from './body/vector.js';
import { fromUnsigned } from './graph/encoding.js';
import type { Value } from './graph/value.js';
import { printLines } from './messages/log.js';
import { packLogOf } from './messages/pack-log.js';
import { type KernelOptions, makeNamed, naming } from './name.js';
import { type BodySource, chain, type FrontEnd, recordBody } from './record-body.js';
import { IdCheck } from './run/id-check.js';
import { type Arrangement, KeyedWriter } from './run/keyed-writer.js';
import type { FloatType } from './run/output-copier.js';
import { TupleWriter } from './run/tuple-writer.js';
import type { UniformDefault, UniformNodes, Uniforms } from './uniforms/types.js';

/** What the body of a {@link pack} lists. A list inside it, such as an array group, is flattened. */
export type Packable = Numeric | Logical | Vec2Node | Vec3Node | IdNode | readonly Packable[];

/** What the body of a {@link pack} returns in place of a list, to leave entities out or to sort them. */
export interface PackResult {
  readonly values: readonly Packable[];
  /** Only the entities for which it holds are written, and the array need hold only those. */
  readonly where?: Logical;
  /** Entities come in ascending order of this, with NaN last. Ties go by id. */
  readonly sortBy?: Numeric;
}

/** Any typed array of numbers. */
export interface NumberArray extends ArrayBufferView {
  readonly length: number;
  [index: number]: number;
  set(array: ArrayLike<number>, offset?: number): void;
}

/** Fills `out` from its start, and returns how many entities it holds. With `ids` and no `sortBy`, they come in that order. */
export type Packer<U> = (out: NumberArray, uniforms?: Uniforms<U>, ids?: Iterable<MaybeId> | number) => number;

/** One number of an entity's tuple. */
interface Item {
  readonly value: Value;
  readonly isId: boolean;
}

function itemsOf(given: unknown): Item[] {
  if (Array.isArray(given)) return Array.from(given, itemsOf).flat();
  if (given instanceof Vector) return Vector.componentsOf(given).flatMap(itemsOf);
  if (typeof given === 'object' && !(given instanceof Node)) {
    throw expected('pack', 'a number or a node', given, 'list its fields, or use vec2() or vec3()');
  }
  const operand = counted(() => Node.read(given));
  const isId = operand.sort === 'id';
  return [{ isId, value: isId ? fromUnsigned(active().live(operand.value)) : asNumber(operand).value }];
}

function readTuple(values: unknown): Item[] {
  if (!Array.isArray(values)) {
    throw expected('pack', 'the body to return an array of values, or { values, where, sortBy } with one', values);
  }
  const items = itemsOf(values);
  if (items.length === 0) throw invalid('pack: the body returned an empty array; list at least one value');
  return items;
}

function readResult(returned: unknown): Arrangement & { readonly items: Item[] } {
  const result = isPlainObject(returned) ? returned : { values: returned };
  checkOptions('pack', result, ['values', 'where', 'sortBy']);
  const { values, where, sortBy } = result;
  return {
    items: readTuple(values),
    where: where === undefined ? undefined : asCondition("pack's where", Node.read(where)),
    sortBy: sortBy === undefined ? undefined : readNumber(sortBy),
  };
}

/** The name of a typed array's class, also for one from another realm. Throws for anything that holds no numbers. */
function numberArrayName(out: unknown): string {
  const name: string | undefined = ArrayBuffer.isView(out) ? (out as Uint8Array)[Symbol.toStringTag] : undefined;
  if (name && name !== 'DataView' && name !== 'BigInt64Array' && name !== 'BigUint64Array') return name;
  throw expected('pack', 'a typed array of numbers to fill, and then the uniforms', out);
}

/**
 * Makes a function that fills a typed array with the values that `body` lists, for each entity in turn. Entities come in
 * the order of `each`, unless the body gives a {@link PackResult} with `sortBy`.
 * A condition is 0 or 1, and an id is 0 for none. It writes no field.
 * The function throws `INVALID_ARGUMENT`, and writes nothing, if the array is too short or cannot hold an id.
 */
export function pack<T extends readonly Term[], U extends Record<keyof U, UniformDefault>>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformNodes<U>, ...components: NodesOfEach<Shapes<T>>) => readonly Packable[] | PackResult,
  options?: KernelOptions,
): Packer<U>;
export function pack(): unknown {
  return packWith(chain, arguments);
}

export const packWith = (frontEnd: FrontEnd, given: IArguments): unknown =>
  makeNamed('pack', frontEnd, given, (source) => naming('pack', source.name, makePack(source)));

function makePack(source: BodySource): (out: NumberArray) => number {
  const { recording, uniforms, returned } = recordBody('pack', source, readResult);
  const { items, where, sortBy } = returned;
  const tuple = items.map(({ value }) => value);
  const packedIds = items.filter(({ isId }) => isId).map(({ value }) => value);
  const idCheck = packedIds.length > 0 ? new IdCheck(recording, packedIds, where) : undefined;
  const log = packLogOf(recording);
  const writerOf = (type: FloatType): TupleWriter | KeyedWriter =>
    where || sortBy ? new KeyedWriter(recording, tuple, type, returned) : new TupleWriter(recording, tuple, type);
  const narrow = writerOf(ValueType.F32);
  // For every other array the values are written as f64, which holds them all, and the array converts them.
  let wide: TupleWriter | KeyedWriter | undefined;

  return function fill(out: NumberArray, givenUniforms?: unknown, givenIds?: unknown): number {
    if (arguments.length > 3) checkArguments('pack', arguments, 3, 'pass the ids as one list');
    // Where the uniforms or the ids go, a number may be the index that `forEach` passes.
    const mayHaveIndex = typeof givenUniforms === 'number' || arguments.length > 3;
    const count = mayHaveIndex ? countArguments(arguments) : 3;
    const arrayName = numberArrayName(out);
    let writer = narrow;
    if (arrayName !== 'Float32Array') {
      wide ??= writerOf(ValueType.F64);
      writer = wide;
    }
    const ids = writer.runner.readIds(count > 2 ? givenIds : undefined);
    try {
      uniforms.read(count > 1 ? givenUniforms : undefined, writer.runner.inputs);
      idCheck?.run(arrayName, writer.runner.inputs, ids);
      const lines = log?.(writer.runner.inputs, ids);
      const written = writer.run(out, ids);
      if (lines) printLines(lines);
      return written;
    } finally {
      uniforms.release();
    }
  };
}

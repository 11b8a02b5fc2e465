// A uniform that is an array, as a body sees it.
import { Op, ValueType, WriteBits } from '../../../wasm/abi.js';
import { checkArguments } from '../../base/arguments.js';
import { brandOpaque } from '../../base/brand.js';
import { invalid } from '../../base/errors.js';
import { cellKindOf, cellType } from '../graph/cells.js';
import { fromSigned } from '../graph/encoding.js';
import { knownBits } from '../graph/integers.js';
import type { Value } from '../graph/value.js';
import { deferredSource } from './deferred.js';
import { readNumber } from './node.js';
import { numberOf, operandOfCell } from './operand.js';
import { type ArrayUse, checkScope, counted, type Recording, type Scope } from './recording.js';
import { Scalar, scalarOf } from './scalar.js';
import type { NumberNode, NumberTarget, Numeric } from './types.js';

/** An array uniform in a body. An element counts as a field of its kind does. */
export interface ArrayNode {
  readonly length: NumberNode;
  /**
   * The element as it was when the call began, or NaN unless the index is a whole number in range. What is assigned to it
   * lands after the entities' own writes, and is dropped for such an index.
   */
  element(index: Numeric): NumberTarget;
}

/** As bits. A number that is not whole, or that no i32 holds, gives one that is past the end of every array. */
function indexOf(given: Value): Value {
  const number = given.exactF32() ?? given;
  if (number.op === Op.FROM_SIGNED && number.type === ValueType.F64) return number.operands[0];
  const bits = number.isWhole && number.bound < 2 ** 31 ? knownBits(number) : undefined;
  if (bits) return bits;
  const whole = number.convert(Op.TO_SIGNED, ValueType.BITS);
  return whole.or(fromSigned(number.type, whole).equal(number).not());
}

const behindProxies = new WeakMap<object, LiveArrayNode>();

class LiveArrayNode {
  readonly #use: ArrayUse;
  readonly #number: number;
  readonly #array: Value;
  readonly #scope: Scope;

  constructor(recording: Recording, use: ArrayUse) {
    this.#use = use;
    this.#number = recording.arrays.push(use) - 1;
    this.#array = recording.graph.make(Op.ARRAY, ValueType.ARRAY, [], { array: this.#number });
    this.#scope = recording.outermostScope;
  }

  #length(): Value {
    checkScope(this.#scope);
    return this.#array.convert(Op.LENGTH, ValueType.BITS);
  }

  get length(): Scalar {
    return counted(() => scalarOf(numberOf(fromSigned(ValueType.F64, this.#length()), true)));
  }

  /** Whether there is an element at an index. */
  static has(node: ArrayNode, index: Value): Value {
    return indexOf(index).compare(Op.BELOW, (behindProxies.get(node) as LiveArrayNode).#length());
  }

  element(given: unknown): Scalar {
    checkArguments('element', arguments, 1, 'for a table with rows, pass row × width + column');
    const use = this.#use;
    const cell = cellKindOf(use.kind);
    const index = counted(() => indexOf(readNumber(given)));
    const exists = index.compare(Op.BELOW, this.#length());
    const source = deferredSource({
      name: `an element of ${use.name}`,
      cell,
      number: this.#number,
      flags: WriteBits.IS_TO_ARRAY | (use.isClamped ? WriteBits.IS_CLAMPED : 0),
      storage: `array ${use.sameAs ?? this.#number}`,
      where: () => index,
      read: () => {
        use.isRead = true;
        const found = operandOfCell(
          cell,
          index.graph.make(Op.ELEMENT, cellType(cell), [index, this.#array], { kind: use.kind }),
        );
        return { ...found, value: found.value.like(Number.NaN).unless(exists, found.value) };
      },
      willWrite() {
        use.isWritten = true;
      },
    });
    return new Scalar(source);
  }
}
brandOpaque(LiveArrayNode, 'an array uniform');

export function arrayNode(recording: Recording, given: Omit<ArrayUse, 'isRead' | 'isWritten'>): ArrayNode {
  const array = new LiveArrayNode(recording, { ...given, isRead: false, isWritten: false });
  const refuse = (use: string): Error =>
    invalid(
      `kernel: the array ${given.name} has no values while the body runs, so it cannot ${use}; use its element(index) and its length, with Loop() to go through it`,
    );
  const node = new Proxy(array, {
    get(_, key) {
      if (key === 'element') return array.element.bind(array);
      if (key === Symbol.iterator) throw refuse('be iterated');
      if (key in array || typeof key === 'symbol') return Reflect.get(array, key);
      throw refuse(`give [${key}]`);
    },
    set(_, key) {
      throw refuse(`be given [${String(key)}]`);
    },
  }) as unknown as ArrayNode;
  behindProxies.set(node, array);
  return node;
}

export const isArrayNode = (node: object): node is ArrayNode => behindProxies.has(node);
export const hasElement = LiveArrayNode.has;

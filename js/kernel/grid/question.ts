// The numbers of one search from JavaScript. They wait in a typed array, and cross to C in scratch, since an engine may
// box each fraction that is passed to a function or kept in a new object. test/process/garbage.test.js counts those bytes.
import { QuestionWord } from '../../../wasm/abi.js';
import { expected } from '../../base/errors.js';
import type { Internals } from '../../core/internal.js';

/** For any that is negative or NaN. The least negative numbers would round to -0, which is a reach. */
const NO_REACH = -1;

/** Those that no search is using. A getter or a test may start a search of its own. */
const idle: Question[] = [];

export class Question {
  /** The public call. */
  call = '';
  /** As the Question of src/kernel/grid/question.h. */
  readonly numbers = new Float32Array(QuestionWord.WORDS);

  /** One that is never answered, as after an error, is only garbage. */
  static take(call: string): Question {
    const question = idle.pop() ?? new Question();
    question.call = call;
    return question;
  }

  /** Releases it, and passes on the result of its search. */
  answered<T>(result: T): T {
    idle.push(this);
    return result;
  }

  /** This may run the caller's code, so it comes before the grid is opened. */
  readPoint(at: QuestionWord.FROM | QuestionWord.TO, given: unknown, dimensions: number): this {
    const point = Object(given) as Record<string, unknown>;
    const { x, y } = point;
    const z = dimensions === 2 ? 0 : point.z;
    if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number') {
      throw expected(this.call, `a point with the numbers ${dimensions === 2 ? 'x and y' : 'x, y and z'}`, given);
    }
    this.numbers[at] = x;
    this.numbers[at + 1] = y;
    this.numbers[at + 2] = z;
    return this;
  }

  /** Makes the second point the first. */
  shrinkToPoint(): this {
    for (let axis = 0; axis < 3; axis++) this.numbers[QuestionWord.TO + axis] = this.numbers[QuestionWord.FROM + axis];
    return this;
  }

  readReach(given: unknown): this {
    this.numbers[QuestionWord.REACH] = readReach(this.call, given);
    return this;
  }

  /** Makes a ray's radius the reach, if it has one. */
  readRadius(options: object): this {
    // A read that sometimes finds nothing would box the fraction when it finds one.
    if (!('radius' in options)) return this;
    const { radius } = options;
    if (typeof radius === 'number') this.numbers[QuestionWord.REACH] = radius >= 0 ? radius : NO_REACH;
    else if (radius !== undefined) throw expected(this.call, 'a number for the radius', radius);
    return this;
  }

  /** Copies it to scratch, which the caller frees. */
  stage(world: Internals): number {
    const address = world.takeScratch(this.call, 4 * QuestionWord.WORDS);
    const { f32 } = world.memory;
    const { numbers } = this;
    for (let i = 0; i < QuestionWord.WORDS; i++) f32[(address >>> 2) + i] = numbers[i];
    return address;
  }
}

export function readReach(call: string, reach: unknown): number {
  if (typeof reach !== 'number') throw expected(call, 'a number for the reach', reach);
  return reach >= 0 ? reach : NO_REACH;
}

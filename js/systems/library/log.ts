// console.log in a body.
import { scalarOf } from '../../kernel/body/scalar.js';
import { Log, LoggedObject } from '../../kernel/messages/log.js';
import type { Loggable } from '../../kernel/messages/types.js';
import { forEachCase } from '../control/choice.js';
import { Primitive, undefinedTerm } from '../values/primitive.js';
import type { Term } from '../values/term.js';
import { VectorTerm } from '../values/vector.js';
import { Fields } from './fields.js';
import { Literal } from './objects.js';

function loggable(term: Term): unknown {
  if (term instanceof Primitive) return scalarOf(term.operand);
  if (!(term instanceof Literal || term instanceof Fields || term instanceof VectorTerm)) {
    return term.outerValue('a number, a vector, fields, an object of those, or a string');
  }
  const keys = term instanceof Fields ? term.readableKeys() : term.keys();
  return new LoggedObject(
    keys.map((key) => [key, loggable(term.get(key))]),
    term.length !== undefined,
  );
}

/** Where an argument differs by entity in more than its numbers, each choice has a line of its own. */
export function log(args: readonly (string | Term)[]): Term {
  forEachCase(args, (chosen) =>
    Log(...(chosen.map((arg) => (typeof arg === 'string' ? arg : loggable(arg))) as Loggable[])),
  );
  return undefinedTerm();
}

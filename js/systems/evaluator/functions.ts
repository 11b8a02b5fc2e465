// The functions that a body has or imports. Each call is recorded in place.
import { invalid } from '../../base/errors.js';
import { type FunctionSyntax, type MarkedFunction, SYNTAX_KEY, SYNTAX_VERSION } from '../../base/syntax.js';
import { counted } from '../../kernel/body/recording.js';
import type { UniformList } from '../../kernel/uniforms/uniforms.js';
import { isReachable, withExit } from '../control/regions.js';
import { Result } from '../control/result.js';
import { Captures } from '../library/captures.js';
import { listOf } from '../library/objects.js';
import { undefinedTerm } from '../values/primitive.js';
import { refusal, Term } from '../values/term.js';
import { Environment } from './environment.js';
import { Expressions } from './expressions.js';
import { Statements } from './statements.js';

/** A helper that takes a callback may be open a few times without calling itself. */
const MOST_OPEN_CALLS = 4;

/** What all the functions of one body share. */
export class Functions {
  readonly captures: Captures;
  /** By function, how many of its calls are being recorded. */
  readonly openCalls = new Map<FunctionSyntax, number>();

  constructor(uniforms: UniformList) {
    this.captures = new Captures(uniforms, (helper) => this.termOf(helper));
  }

  /** For a function that the build step has marked. */
  termOf(given: object): Term {
    const marked = Reflect.get(given, SYNTAX_KEY) as MarkedFunction;
    if (marked.version !== SYNTAX_VERSION) {
      throw invalid(
        `kernel: a function in ${marked.file} was built by another version of entity-wasm's build step (${marked.version}, not ${SYNTAX_VERSION}); clear the build's cache, or build it again with this version`,
      );
    }
    return new Closure(this, marked.root, new Environment(marked));
  }
}

class Closure extends Term {
  readonly description = 'a function';

  constructor(
    readonly functions: Functions,
    readonly syntax: FunctionSyntax,
    readonly environment: Environment,
  ) {
    super();
  }

  override call(args: readonly Term[]): Term {
    const { functions, syntax } = this;
    const open = functions.openCalls.get(syntax) ?? 0;
    if (open === MOST_OPEN_CALLS) throw refusal('this call is recursion, which a body cannot have; use a loop');
    // So that calls which multiply, and record nothing, still meet the limit.
    counted(() => functions.openCalls.set(syntax, open + 1));
    const closureOf = (inner: FunctionSyntax, environment: Environment): Term =>
      new Closure(functions, inner, environment);
    const expressions = new Expressions(this.environment.inner(), functions.captures, closureOf);
    const result = new Result();
    withExit((region) => {
      for (const [i, param] of syntax.params.entries()) {
        expressions.bind(
          param,
          () => (param.type === 'rest' ? listOf(args.slice(i)) : (args[i] ?? undefinedTerm())),
          'untraced',
        );
      }
      new Statements(expressions, result, region).runAll(syntax.body);
      if (isReachable()) result.add(undefinedTerm());
    });
    functions.openCalls.set(syntax, open);
    return result.read();
  }
}

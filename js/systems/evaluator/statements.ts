// Recording the statements of one call of a function.
import type { Expression, ForOf, LoopSyntax, Statement, Switch } from '../../base/syntax.js';
import { counterNumber } from '../../kernel/body/loops.js';
import { numberOf } from '../../kernel/body/operand.js';
import type { Value } from '../../kernel/graph/value.js';
import { Choice, forEachCase } from '../control/choice.js';
import { loop } from '../control/loop.js';
import {
  branch,
  isReachable,
  jump,
  markUnreachable,
  type Region,
  throwUnless,
  when,
  withExit,
} from '../control/regions.js';
import type { Result } from '../control/result.js';
import { areEqual } from '../library/equality.js';
import { Elements } from '../library/fields.js';
import { TotalTerm } from '../library/package.js';
import { always, and, known, not, or } from '../values/logic.js';
import { applyOperator } from '../values/operators.js';
import { Primitive, undefinedTerm } from '../values/primitive.js';
import { itemsOf, refusal, type Term } from '../values/term.js';
import { isVectorMethod, VectorTerm } from '../values/vector.js';
import { counterOf } from './counter.js';
import { Expressions } from './expressions.js';

/** What a `break` or a `continue` can leave. */
interface Exit {
  readonly type: 'break' | 'continue';
  /** Undefined among them stands for a jump that has no label. */
  readonly labels: readonly (string | undefined)[];
  readonly region: Region;
}

/** In some libraries a vector's methods change it, so a statement such as `v.add(w)` is a mistake. */
function checkDropped(syntax: Expression, value: Term): void {
  if (syntax.type !== 'call') return;
  if (value instanceof TotalTerm) throw refusal('this total is dropped; return it from the body');
  if (value instanceof VectorTerm && syntax.callee.type === 'member' && isVectorMethod(syntax.callee.key)) {
    throw refusal(
      `${syntax.callee.key}() gives a new vector, which is dropped; assign it to a variable, or use its copyTo()`,
    );
  }
}

export class Statements {
  /** Innermost first. */
  readonly #exits: Exit[] = [];

  constructor(
    private expressions: Expressions,
    readonly result: Result,
    /** That of the whole call. */
    readonly region: Region,
  ) {}

  runAll(statements: readonly Statement[]): void {
    for (const statement of statements) if (isReachable()) this.#run(statement);
  }

  #run(syntax: Statement): void {
    const { expressions } = this;
    expressions.environment.locate(syntax);
    switch (syntax.type) {
      case 'expression':
        checkDropped(syntax.expression, expressions.evaluate(syntax.expression));
        break;
      case 'declare':
        expressions.bind(
          syntax.target,
          () => (syntax.value ? expressions.evaluate(syntax.value) : undefinedTerm()),
          syntax.value ? 'declaration' : 'untraced',
        );
        break;
      case 'block':
        this.runAll(syntax.body);
        break;
      case 'labelled':
        withExit((region) =>
          this.#leavable({ type: 'break', labels: [syntax.label], region }, () => this.#run(syntax.body)),
        );
        break;
      case 'if':
        branch(
          expressions.test(syntax.test),
          () => this.#run(syntax.whenTrue),
          () => syntax.whenFalse && this.#run(syntax.whenFalse),
        );
        break;
      case 'switch':
        this.#switch(syntax);
        break;
      case 'loop':
        this.#loop(syntax);
        break;
      case 'forOf':
        this.#forOf(syntax, expressions.evaluate(syntax.list));
        break;
      case 'break':
      case 'continue':
        jump(
          (this.#exits.find(({ type, labels }) => type === syntax.type && labels.includes(syntax.label)) as Exit)
            .region,
        );
        break;
      case 'return':
        this.result.add(syntax.value ? expressions.evaluate(syntax.value) : undefinedTerm());
        jump(this.region);
    }
  }

  #leavable(exit: Exit, run: () => void): void {
    this.#exits.unshift(exit);
    run();
    this.#exits.shift();
  }

  #switch({ subject, cases }: Switch): void {
    const { expressions } = this;
    const value = expressions.evaluate(subject);
    let hasMatched = known(false);
    const matches = cases.map(({ test }) => {
      if (!test) return known(false);
      let isEqual = known(false);
      when(not(hasMatched), () => {
        isEqual = areEqual(value, expressions.evaluate(test), true);
      });
      const isFirst = and(not(hasMatched), isEqual);
      hasMatched = or(hasMatched, isEqual);
      return isFirst;
    });
    withExit((region) =>
      this.#leavable({ type: 'break', labels: [undefined], region }, () => {
        let fallsThrough = known(false);
        for (const [i, { test, body }] of cases.entries()) {
          const enters = or(fallsThrough, test ? matches[i] : not(hasMatched));
          fallsThrough = when(enters, () => this.runAll(body)) ? enters : known(false);
        }
        const hasDefault = cases.some(({ test }) => !test);
        if (hasDefault && always(not(fallsThrough))) markUnreachable();
      }),
    );
  }

  /** The statement of a loop, for one round. */
  #round({ labels, body }: LoopSyntax | ForOf, whole: Region): void {
    const all = [undefined, ...labels];
    this.#leavable({ type: 'break', labels: all, region: whole }, () =>
      withExit((region) => this.#leavable({ type: 'continue', labels: all, region }, () => this.#run(body))),
    );
  }

  /** The test is recorded before the loop and at the end of a round, so no round is spent on finding that it fails. */
  #loop(syntax: LoopSyntax): void {
    const { expressions } = this;
    const { test, update, testsLast } = syntax;
    const counter = counterOf(expressions, syntax);
    const passes = (): Value => (test ? expressions.test(test) : known(true));
    const hasFirstRound = testsLast ? known(true) : passes();
    let isEndless = always(hasFirstRound);
    const hasBreak = loop(hasFirstRound, (region, rounds) => {
      if (counter) expressions.environment.fix(counter.variable, counter.after(rounds));
      this.#round(syntax, region);
      if (!isReachable()) return known(false);
      if (counter) expressions.environment.fix(counter.variable, counter.after(rounds.add(1)));
      else if (update) expressions.evaluate(update);
      const goesOn = passes();
      isEndless &&= always(goesOn);
      return goesOn;
    });
    if (isEndless && !hasBreak) markUnreachable();
  }

  #forOf(syntax: ForOf, list: Term): void {
    const outer = this.expressions;
    const visit = (item: Term, region: Region): void => {
      this.expressions = new Expressions(outer.environment.inner(), outer.captures, outer.closureOf);
      this.expressions.bind(syntax.target, () => item, syntax.declares ? 'declaration' : 'assignment');
      this.#round(syntax, region);
      this.expressions = outer;
    };
    outer.environment.locate(syntax);
    if (list instanceof Choice) {
      forEachCase<Term>([list], ([side]) => {
        if (!(side instanceof Primitive)) this.#forOf(syntax, side);
        else
          throwUnless(known(false), 'INVALID_ARGUMENT', `tried to loop over ${side.description}; test for that first`);
      });
    } else if (list instanceof Elements) {
      const length = list.get('length');
      const indexAfter = (rounds: Value): Primitive => new Primitive(numberOf(counterNumber(rounds, Infinity), true));
      loop(length.isTruthy(), (region, rounds) => {
        visit(list.at(indexAfter(rounds).operand), region);
        return applyOperator('<', indexAfter(rounds.add(1)), length).isTruthy();
      });
    } else {
      // A list whose length is known is unrolled. Each item is read when its turn comes.
      const length = list.length ?? itemsOf(list).length;
      withExit((region) => {
        for (let i = 0; i < length && isReachable(); i++) visit(list.get(String(i)), region);
      });
    }
  }
}

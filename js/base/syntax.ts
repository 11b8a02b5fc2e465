// What the build step attaches to a function that says 'use kernel': its syntax as a small tree, and a getter for each
// thing that it uses from outside. The tree is plain JSON. It has no types, and its names have been resolved.

/** The function's property that has its {@link MarkedFunction}. */
export const SYNTAX_KEY = 'entity-wasm/syntax';

/** It changes whenever the tree does, since a library may have been built with another version of the package. */
export const SYNTAX_VERSION = 1;

export interface MarkedFunction {
  readonly version: number;
  /** Relative to the folder that the build ran in, with forward slashes. */
  readonly file: string;
  readonly root: FunctionSyntax;
  /** The parameters and variables of the function and of those inside it. Each declaration has its own. */
  readonly variables: readonly VariableSyntax[];
  readonly captures: readonly Capture[];
}

export interface VariableSyntax {
  readonly name: string;
  /** Whether anything assigns it after its declaration. */
  readonly isReassigned: boolean;
}

/**
 * A name from outside, or `this` in an arrow function, with as many `.member` as follow it. The path stops before `[…]`,
 * `?.` and the name of a method that is called. So `Shape.RING` is one capture, which a `const enum` needs.
 */
export interface Capture {
  /** The path as it is written. */
  readonly name: string;
  readonly read: () => unknown;
  /**
   * Whether `read` always gives the same. That is known for a `const`, and for a function or a parameter that is never
   * assigned, each with no member; for a member of an enum of the same file; for a member of `Math` or `Number`; and
   * for the language's own globals, such as `undefined`.
   */
  readonly isFixed: boolean;
}

interface Located {
  readonly line: number;
}

export interface FunctionSyntax extends Located {
  readonly type: 'function';
  readonly params: readonly Pattern[];
  /** An arrow's expression has become a `return`. */
  readonly body: readonly Statement[];
}

export interface VariableUse extends Located {
  readonly type: 'variable';
  /** An index into `variables`. */
  readonly variable: number;
}

/** `object.key`, for which the key is a string, or `object[key]`. */
export interface MemberUse extends Located {
  readonly type: 'member';
  readonly object: Expression;
  readonly key: string | Expression;
  readonly isOptional?: true;
}

export interface Spread extends Located {
  readonly type: 'spread';
  readonly argument: Expression;
}

/** What a declaration, a parameter or an assignment puts a value into. Only an assignment has members. */
export type Pattern =
  | VariableUse
  | MemberUse
  | (Located &
      (
        | {
            readonly type: 'objectPattern';
            readonly properties: readonly { readonly key: string; readonly value: Pattern }[];
            readonly rest?: Pattern;
          }
        | { readonly type: 'arrayPattern'; readonly items: readonly (Pattern | null)[]; readonly rest?: Pattern }
        | { readonly type: 'default'; readonly target: Pattern; readonly value: Expression }
        /** Only for the last parameter. */
        | { readonly type: 'rest'; readonly target: Pattern }
      ));

export type UnaryOperator = '-' | '+' | '!' | '~' | 'void';
export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%' | '**' | '&' | '|' | '^' | '<<' | '>>' | '>>>';
export type ComparisonOperator = '<' | '<=' | '>' | '>=' | '==' | '!=' | '===' | '!==';
export type LogicalOperator = '&&' | '||' | '??';

/**
 * `target op= value`. `a.b = a.b + c` is one too, where the two sides name a member in the same words with no call or
 * assignment in them, and so are `a.b = c + a.b` and `a.b = Math.min(a.b, c)`. That lets several entities' deferred
 * writes all count.
 */
export interface Compound extends Located {
  readonly type: 'compound';
  readonly operator: ArithmeticOperator | LogicalOperator | 'min' | 'max';
  readonly target: VariableUse | MemberUse;
  readonly value: Expression;
}

export interface Call extends Located {
  readonly type: 'call';
  readonly callee: Expression;
  readonly args: readonly (Expression | Spread)[];
  readonly isOptional?: true;
}

export type Expression =
  | VariableUse
  | MemberUse
  | FunctionSyntax
  | Compound
  | Call
  | (Located &
      (
        | /** A number is finite and not negative. `undefined`, `NaN` and `Infinity` are captures. */
        { readonly type: 'literal'; readonly value: number | boolean | null }
        /** An index into `captures`. */
        | { readonly type: 'capture'; readonly capture: number }
        | { readonly type: 'array'; readonly items: readonly (Expression | Spread)[] }
        | {
            readonly type: 'object';
            readonly properties: readonly ({ readonly key: string; readonly value: Expression } | Spread)[];
          }
        | { readonly type: 'unary'; readonly operator: UnaryOperator; readonly argument: Expression }
        | {
            readonly type: 'binary';
            readonly operator: ArithmeticOperator | ComparisonOperator;
            readonly left: Expression;
            readonly right: Expression;
          }
        | {
            readonly type: 'logical';
            readonly operator: LogicalOperator;
            readonly left: Expression;
            readonly right: Expression;
          }
        | {
            readonly type: 'conditional';
            readonly test: Expression;
            readonly whenTrue: Expression;
            readonly whenFalse: Expression;
          }
        | { readonly type: 'sequence'; readonly expressions: readonly Expression[] }
        | { readonly type: 'assign'; readonly target: Pattern; readonly value: Expression }
        | {
            readonly type: 'update';
            readonly operator: '+' | '-';
            readonly isPrefix: boolean;
            readonly target: VariableUse | MemberUse;
          }
        /** Around the whole of a chain that has a `?.`. It is as far as that skips. */
        | { readonly type: 'chain'; readonly expression: MemberUse | Call }
        /** `console.log`. Only here may there be strings. */
        | { readonly type: 'log'; readonly args: readonly (string | Expression)[] }
      ));

/** `for`, `while` or `do`. A `for`'s first clause has become statements before it, in a block around both. */
export interface LoopSyntax extends Located {
  readonly type: 'loop';
  readonly labels: readonly string[];
  readonly test?: Expression;
  readonly update?: Expression;
  readonly body: Statement;
  /** Set for `do`. */
  readonly testsLast?: true;
  /**
   * Set if the first clause declares this variable, and nothing assigns it but `update`, which is only `++`, `--`, `+=` or
   * `-=` with a whole literal. `step` is what that adds.
   */
  readonly counter?: { readonly variable: number; readonly step: number };
}

export interface ForOf extends Located {
  readonly type: 'forOf';
  readonly labels: readonly string[];
  readonly target: Pattern;
  /** False for `for (x of …)`, which assigns. */
  readonly declares: boolean;
  readonly list: Expression;
  readonly body: Statement;
}

export interface Switch extends Located {
  readonly type: 'switch';
  readonly subject: Expression;
  /** The default has no test. */
  readonly cases: readonly { readonly test?: Expression; readonly body: readonly Statement[] }[];
}

export type Statement =
  | LoopSyntax
  | ForOf
  | Switch
  | (Located &
      (
        | { readonly type: 'expression'; readonly expression: Expression }
        /** One declarator. A function's declaration is one too, which has been moved to the start of its block. */
        | { readonly type: 'declare'; readonly target: Pattern; readonly value?: Expression }
        | { readonly type: 'block'; readonly body: readonly Statement[] }
        /** A label on anything but a loop. */
        | { readonly type: 'labelled'; readonly label: string; readonly body: Statement }
        | {
            readonly type: 'if';
            readonly test: Expression;
            readonly whenTrue: Statement;
            readonly whenFalse?: Statement;
          }
        | { readonly type: 'break' | 'continue'; readonly label?: string }
        | { readonly type: 'return'; readonly value?: Expression }
      ));

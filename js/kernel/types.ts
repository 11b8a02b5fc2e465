// The types of what a kernel's body receives. Nothing here exists at run time.
import type { KindOf, Leaf, NumericKey } from '../core/schema/types.js';

type Numeric = NumberNode | number;
type Logical = ConditionNode | boolean;

/**
 * A number for each entity. An operation is in f64 if an operand is an f64, i32 or u32 field, or comes from
 * one, and otherwise in f32. Constants and uniforms take the type of the other operand.
 */
export interface NumberNode {
  add(other: Numeric): NumberNode;
  sub(other: Numeric): NumberNode;
  mul(other: Numeric): NumberNode;
  div(other: Numeric): NumberNode;
  negate(): NumberNode;
  abs(): NumberNode;
  sqrt(): NumberNode;
  floor(): NumberNode;
  /** As `Math.min`. */
  min(other: Numeric): NumberNode;
  /** As `Math.max`. */
  max(other: Numeric): NumberNode;
  /** `max(low).min(high)`. The defaults are 0 and 1. */
  clamp(low?: Numeric, high?: Numeric): NumberNode;
  lessThan(other: Numeric): ConditionNode;
  lessThanEqual(other: Numeric): ConditionNode;
  greaterThan(other: Numeric): ConditionNode;
  greaterThanEqual(other: Numeric): ConditionNode;
  equal(other: Numeric): ConditionNode;
  notEqual(other: Numeric): ConditionNode;
  /** A variable that starts as a copy of this value. */
  toVar(): NumberTarget;
}

/** A number field or a variable. A field converts what it is given as a typed array does. */
export interface NumberTarget extends NumberNode {
  assign(value: Numeric): void;
  addAssign(value: Numeric): void;
  subAssign(value: Numeric): void;
  mulAssign(value: Numeric): void;
  divAssign(value: Numeric): void;
}

/** True or false for each entity. JavaScript's `if`, `&&` and `!` cannot see it: use these methods. */
export interface ConditionNode {
  and(other: Logical): ConditionNode;
  or(other: Logical): ConditionNode;
  not(): ConditionNode;
  equal(other: Logical): ConditionNode;
  notEqual(other: Logical): ConditionNode;
  /** For each entity, one of two values. Both are computed. */
  select(whenTrue: Numeric, whenFalse: Numeric): NumberNode;
  select(whenTrue: Logical, whenFalse: Logical): ConditionNode;
  /** A variable that starts as a copy of this value. */
  toVar(): ConditionTarget;
}

/** A boolean field or a variable. */
export interface ConditionTarget extends ConditionNode {
  assign(value: Logical): void;
}

type NodeOf<F> = 0 extends 1 & F
  ? NumberTarget
  : F extends Leaf
    ? { bool: ConditionTarget; ref: never; number: NumberTarget }[KindOf<F> extends 'bool' | 'ref'
        ? KindOf<F>
        : 'number']
    : F extends readonly unknown[]
      ? { readonly [K in keyof F]: NodeOf<F[K]> }
      : Nodes<F>;

type Nodes<S> = { readonly [K in keyof S as NumericKey<S, K>]: NodeOf<S[K]> };

export type NodesOfEach<L extends unknown[]> = { [K in keyof L]: Nodes<L[K]> };
export type UniformNodes<U> = { readonly [K in keyof U]: NumberNode };
/** What a call of a kernel takes: any of its uniforms. */
export type Uniforms<U> = { readonly [K in keyof U]?: number };

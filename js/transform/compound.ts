// Recognises `a.b = a.b + c` and `a.b = Math.min(a.b, c)`, which mean the same as a compound assignment.
import type { Compound, Expression, MemberUse } from '../base/syntax.js';

const COMPARISONS = ['<', '<=', '>', '>=', '==', '!=', '===', '!=='];
const COMMUTATIVE = ['+', '*', '|'];

/** Whether evaluating it once is the same as evaluating it twice. */
function isPure(node: Expression): boolean {
  switch (node.type) {
    case 'variable':
    case 'capture':
    case 'literal':
      return true;
    case 'member':
      return isPure(node.object) && (typeof node.key === 'string' || isPure(node.key));
    case 'unary':
      return isPure(node.argument);
    case 'binary':
    case 'logical':
      return isPure(node.left) && isPure(node.right);
    case 'conditional':
      return isPure(node.test) && isPure(node.whenTrue) && isPure(node.whenFalse);
    case 'chain':
      return isPure(node.expression);
    default:
      return false;
  }
}

function textOf(node: Expression): string {
  return JSON.stringify(node, (key, value) => (key === 'line' ? undefined : value));
}

/** The operand beside the target. The target may come second if the order cannot matter. */
function otherOperand(
  target: MemberUse,
  first: Expression,
  second: Expression,
  commutes: boolean,
): Expression | undefined {
  if (textOf(first) === textOf(target)) return second;
  return commutes && isPure(first) && textOf(second) === textOf(target) ? first : undefined;
}

/** `isMath` says whether a capture is the global `Math`. */
export function asCompound(
  target: MemberUse,
  value: Expression,
  isMath: (capture: number) => boolean,
): Pick<Compound, 'operator' | 'value'> | undefined {
  if (!isPure(target)) return undefined;
  if (value.type === 'binary') {
    if (COMPARISONS.includes(value.operator)) return undefined;
    const operand = otherOperand(target, value.left, value.right, COMMUTATIVE.includes(value.operator));
    return operand && { operator: value.operator as Compound['operator'], value: operand };
  }
  if (value.type !== 'call' || value.callee.type !== 'member' || value.args.length !== 2) return undefined;
  const { object, key } = value.callee;
  const [first, second] = value.args;
  if ((key !== 'min' && key !== 'max') || object.type !== 'capture' || !isMath(object.capture)) return undefined;
  if (first.type === 'spread' || second.type === 'spread') return undefined;
  const operand = otherOperand(target, first, second, true);
  return operand && { operator: key, value: operand };
}

// Recognises `a.b = a.b + c` and `a.b = Math.min(a.b, c)`, which mean the same as a compound assignment.
import type { Compound, Expression, MemberUse, Spread } from '../base/syntax.js';

const COMPARISONS = ['<', '<=', '>', '>=', '==', '!=', '===', '!=='];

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

function textOf(node: Expression | Spread): string {
  return JSON.stringify(node, (key, value) => (key === 'line' ? undefined : value));
}

/** `isMath` says whether a capture is the global `Math`. */
export function asCompound(
  target: MemberUse,
  value: Expression,
  isMath: (capture: number) => boolean,
): Pick<Compound, 'operator' | 'value'> | undefined {
  if (!isPure(target)) return undefined;
  if (value.type === 'binary') {
    if (COMPARISONS.includes(value.operator) || textOf(value.left) !== textOf(target)) return undefined;
    return { operator: value.operator as Compound['operator'], value: value.right };
  }
  if (value.type !== 'call' || value.callee.type !== 'member' || value.args.length !== 2) return undefined;
  const { object, key } = value.callee;
  const [first, second] = value.args;
  if ((key !== 'min' && key !== 'max') || object.type !== 'capture' || !isMath(object.capture)) return undefined;
  return second.type !== 'spread' && textOf(first) === textOf(target) ? { operator: key, value: second } : undefined;
}

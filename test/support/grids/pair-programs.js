// Writes random kernels whose `near` only adds, so that the compiler may work out each pair once.
// `a` is the entity's Body, `b` its Sums, and `their` the neighbour's Body.
import { programFrom } from '../kernels/programs.js';
import { words } from '../lists.js';

const FIELDS = words('mass mass charge team spin level');

/** The same expression as the neighbour sees it. */
const mirrored = (source) => source.replace(/\b(a|their)\./g, (_, name) => (name === 'a' ? 'their.' : 'a.'));

class Writer {
  /** With `exact`, every term is a small multiple of 1/8, so that no sum is rounded in any order. */
  constructor(dice, dimensions, exact) {
    Object.assign(this, { dice, exact, vector: `vec${dimensions}`, axes: words('x y z').slice(0, dimensions) });
    this.away = `${this.vector}(a.at).sub(${this.vector}(their.at))`;
  }

  field() {
    return `${this.dice.pick(['a', 'their'])}.${this.dice.pick(FIELDS)}`;
  }

  offset() {
    const axis = this.dice.pick(this.axes);
    return this.dice.pick([`a.at.${axis}.sub(their.at.${axis})`, `their.at.${axis}.sub(a.at.${axis})`]);
  }

  /** It is the same for the neighbour, or the opposite, or only looks so. */
  paired() {
    const { dice } = this;
    const side = dice.pick([this.field(), this.field(), `${this.field()}.sub(${this.field()})`]);
    const other = dice.oneIn(5) ? this.field() : mirrored(side);
    return `${side}.${dice.pick(words('add sub sub mul min max'))}(${other})`;
  }

  condition() {
    const comparison = this.dice.pick(words('lessThan lessThanEqual greaterThan equal notEqual'));
    const field = this.field();
    return this.dice.pick([
      `${field}.${comparison}(${mirrored(field)})`,
      `${this.paired()}.${comparison}(0)`,
      `${this.offset()}.${comparison}(0)`,
      `${this.away}.lengthSq().lessThan(2)`,
      ...words('a.on their.on a.on.and(their.on) a.on.notEqual(their.on) id.equal(a.rival) random(u).lessThan(0.5)'),
    ]);
  }

  factor() {
    const { dice } = this;
    const [number, field] = [dice.oneIn(2) ? this.offset() : this.paired(), this.field()];
    if (!this.exact && dice.oneIn(3)) {
      return dice.pick([`${this.away}.length()`, `${number}.div(${field}.abs().add(0.7))`, `${number}.sin()`]);
    }
    return dice.pick([
      ...[number, number, number, field, 'u', 'random(u).mul(4).floor()'],
      `${number}.${dice.pick(words('negate() abs() sign() floor() round() max(0) clamp(-1,1) mul(0) add(1)'))}`,
      `${this.condition()}.select(${number}, ${dice.pick(['0', '-1', field, `${number}.negate()`])})`,
    ]);
  }

  term() {
    const { dice } = this;
    const first = dice.oneIn(6) ? `${this.away}.lengthSq()` : this.factor();
    return dice.pick(['1', first, first, `${first}.mul(${this.factor()})`, `${first}.mul(${this.factor()})`]);
  }

  vectorTerm() {
    const away = this.exact || this.dice.oneIn(2) ? this.away : `${this.away}.normalize()`;
    return this.dice.oneIn(3) ? away : `${away}.mul(${this.factor()})`;
  }

  addition() {
    const { dice, vector } = this;
    const assign = dice.pick(words('addAssign addAssign subAssign'));
    if (dice.oneIn(10)) return `centre.addAssign(${vector}(their.at));`;
    if (dice.oneIn(3)) return `${dice.pick(['push', `${vector}(b.force)`])}.${assign}(${this.vectorTerm()});`;
    return `${dice.pick(words('first second b.narrow b.wide a.heat'))}.${assign}(${this.term()});`;
  }

  statement(depth) {
    const { dice } = this;
    if (depth === 0 && dice.oneIn(12)) return `If(${this.condition()}, () => Continue());`;
    if (depth === 2 || !dice.oneIn(4)) return this.addition();
    const block = () => `() => { ${this.statement(depth + 1)} }`;
    const elseIf = dice.oneIn(4) ? `.ElseIf(${this.condition()}, ${block()})` : '';
    return `If(${this.condition()}, ${block()})${elseIf}${dice.oneIn(2) ? `.Else(${block()})` : ''};`;
  }

  near(grid, { at = `${this.vector}(a.at)`, reach, extra, around = (source) => source }) {
    const lines = Array.from({ length: 1 + this.dice.below(3) }, () => this.statement(0));
    if (this.dice.oneIn(8)) lines.push('second.addAssign(their.heat);');
    if (extra) lines.push(extra);
    return around(`${grid}.near(${at}, ${reach}, (id, their) => {\n  ${lines.join('\n  ')}\n});`);
  }
}

/** Each changes a `near` so that it only just fails to be one whose pairs can be worked out once. */
const NEAR_MISSES = [
  () => ({ reach: 'w.add(a.team.min(1))' }),
  () => ({ reach: 'w.negate()' }),
  () => ({ around: (source) => `If(a.on, () => ${source.slice(0, -1)});` }),
  () => ({ around: (source) => `If(a.on, () => a.at.x.addAssign(1));\n${source}` }),
  ({ vector }) => ({ at: `${vector}(a.at).add(0.5)` }),
  ({ vector, axes }) => ({ at: `${vector}(${axes.toReversed().map((axis) => `a.at.${axis}`)})` }),
  () => ({ extra: 'b.hits.addAssign(their.team);' }),
  () => ({ extra: 'b.highest.assign(b.highest.max(their.mass));' }),
  () => ({ extra: 'b.highest.assign(their.team.mul(0).sub(b.highest));' }),
  () => ({ extra: 'If(b.highest.lessThan(3), () => b.highest.addAssign(1));' }),
  () => ({ extra: 'b.highest.addAssign(id.get(A).level);' }),
  () => ({ extra: 'id.edit(A).radius.addAssign(1);' }),
  () => ({ extra: 'Loop(their.team, () => second.addAssign(a.spin));' }),
  () => ({ around: (source) => `Loop(2, () => ${source.slice(0, -1)});` }),
  ({ vector }) => ({ around: () => `crowd.near(${vector}(a.at), w, () => { second.addAssign(1); Break(); });` }),
];

const RESULTS = [
  'undefined',
  'first.greaterThan(1)',
  '{ sum: first.sum(), most: second.highest(), some: push.x.lessThan(0), count: b.wide.equal(0).count() }',
];

/** The reach is the uniform `w`, or the constant `reach`, which is the same. */
export function pairProgram(dice, { dimensions, reach, exact, Body }) {
  const writer = new Writer(dice, dimensions, exact);
  const { vector } = writer;
  const start = () => dice.pick(words('float(0) float(0) float(-0) u a.mass a.charge'));
  const miss = dice.oneIn(5) ? dice.pick(NEAR_MISSES)(writer) : {};
  const lines = [
    `const [first, second] = [${start()}.toVar(), ${start()}.toVar()];`,
    `const [push, centre] = [${vector}(${start()}).toVar(), ${vector}(0).toVar()];`,
    dice.oneIn(6) ? 'a.mass.assign(a.spin);' : '',
    writer.near('crowd', { reach: dice.pick(['w', reach]), ...miss }),
    dice.oneIn(4) ? writer.near(dice.pick(['crowd', 'others']), { reach: dice.pick(['w', 1]) }) : '',
    'b.first.assign(first);',
    'b.second.assign(second);',
    `${vector}(b.push).assign(push);`,
    `${vector}(b.centre).assign(centre);`,
    dice.oneIn(2) ? `${vector}(a.at).addAssign(push);` : '',
    `return ${dice.pick(RESULTS)};`,
  ];
  return programFrom(lines.filter(Boolean).join('\n'), false, { A: Body });
}

// Writes random kernel bodies as source text, so that a failure prints code that can be run as it is.
import { words } from '../lists.js';
import {
  COMMANDS,
  COSTLY,
  DEFERRED_WRITES,
  FIELDS,
  FORMS,
  formsThrough,
  GRIDS,
  ID_CONDITIONS,
  INPUTS,
  LOGS,
  OTHER_NODES,
  PHRASES,
  SEARCHES,
} from './forms.js';

export const AWKWARD_NUMBERS = [
  ...[0, -0, 1, -1, 0.1, 0.5, 2.5, -7.75, 255, 300, -129, 65_536, 1e-40, 5e-324, 16_777_217],
  ...[2 ** 31, -(2 ** 31) - 1, 2 ** 32 - 1, -(2 ** 33) - 5, 2 ** 53 + 2, 3e19, 3e38, 1e300, Infinity, -Infinity, NaN],
];

/** The model runs a callback once for each candidate, so more of them inside one another would take too long. */
const DEEPEST_CALLBACK = 2;
/** The same goes for loops. */
const DEEPEST_LOOP = 3;

class Writer {
  /** What has been declared and is still in scope. */
  #names = [];
  #declared = 0;
  #inNear = false;
  /** For each test that is being written, how many of the names are from outside it. */
  #tests = [];
  /** How many Loops and Whiles are open. */
  #loops = 0;
  /** Whether a loop or a `near` is open, with no test inside it. */
  #mayBreak = false;
  #assignsField = false;
  packsIds = false;

  /** Each program leaves some features out, since a kernel without them is compiled differently. */
  constructor(dice, packs, searches) {
    const usesIds = !dice.oneIn(3);
    const through = usesIds ? dice.pick([[], ['<id>'], ['parentId'], ['<id>', 'parentId']]) : [];
    Object.assign(this, { dice, packs, searches, usesIds, through: through.map(formsThrough) });
    this.usesInputs = dice.oneIn(2);
    this.hasLoops = dice.oneIn(2);
    this.effects = packs ? [] : [DEFERRED_WRITES, COMMANDS].filter(() => dice.oneIn(2));
    this.effectShare = dice.pick([0.2, 0.7]);
    if (dice.oneIn(8)) this.effects.push(LOGS);
    this.types = words(`number number number condition vec2 vec3${usesIds ? ' id' : ''}`);
  }

  literal() {
    const value = this.dice.oneIn(3) ? this.dice.pick(AWKWARD_NUMBERS) : (this.dice.below(200) - 80) / 10;
    return Object.is(value, -0) ? '-0' : String(value);
  }

  fill(form, depth) {
    return form.replace(/<(\w+)(\??)>/g, (_, type, loose) => {
      if (type === 'literal') return this.literal();
      if (type === 'test') return this.test();
      if (type in PHRASES) return this.fill(this.dice.pick(PHRASES[type]), depth);
      if (!loose || !this.dice.oneIn(3)) return this.node(type, depth);
      if (type === 'number') return this.literal();
      return type === 'condition' ? String(this.dice.oneIn(2)) : this.fill('<number?>', depth);
    });
  }

  node(type, depth) {
    const { dice } = this;
    if (depth === 0 || dice.oneIn(4)) {
      const names = this.#names.filter((each) => each.type === type).map(({ name }) => name);
      return dice.pick(names.length > 0 && dice.oneIn(2) ? names : [...FIELDS[type], ...(OTHER_NODES[type] ?? [])]);
    }
    let forms = FORMS[type];
    if (type === 'condition' && this.usesIds && dice.oneIn(5)) forms = ID_CONDITIONS;
    if (this.searches && type in SEARCHES && dice.oneIn(type === 'id' ? 2 : 10)) forms = SEARCHES[type];
    if (this.through.length > 0 && dice.oneIn(4)) forms = dice.pick(this.through)[type];
    if (this.usesInputs && dice.oneIn(4)) forms = dice.pick(INPUTS)[type] ?? forms;
    return this.fill(dice.pick(forms), depth - 1);
  }

  declaration(type, isVariable) {
    const [name, value] = [`v${this.#declared++}`, this.node(type, 2)];
    this.#names.push({ name, type, isVariable });
    const line = `const ${name} = ${value}${isVariable ? `.toVar('${name}')` : ''};`;
    // A condition that nothing goes on to use would be refused.
    return type === 'condition' ? [line, `If(${name}, () => {});`] : [line];
  }

  assignment(type) {
    const { dice } = this;
    const assignable = this.#names.slice(this.#tests.at(-1));
    const variables = assignable.filter((each) => each.isVariable && each.type === type).map(({ name }) => name);
    const mayAssignField = !this.packs && this.#tests.length === 0;
    const toVariable = !mayAssignField || (variables.length > 0 && dice.oneIn(this.#mayBreak ? 1.5 : 3));
    if (toVariable && variables.length === 0) return this.declaration(type, true);
    const target = dice.pick(toVariable ? variables : FIELDS[type]);
    if (!toVariable) this.#assignsField = true;
    if (type === 'id') return [this.fill(`${target}.assign(<id>);`, 2)];
    if (type !== 'condition') return [this.fill(`${target}.<assign>(<${type}?>);`, 2)];
    return [this.fill(`${target}.assign(<${toVariable || !dice.oneIn(4) ? type : 'number'}?>);`, 2)];
  }

  /** `given` are names that only the block has. */
  block(most, depth, given = []) {
    const outside = this.#names.length;
    this.#names.push(...given);
    const lines = this.statements(1 + this.dice.below(most), depth + 1);
    this.#names.length = outside;
    return lines.map((line) => `  ${line}`);
  }

  /** The block of a loop or a `near`. */
  rounds(most, depth, given) {
    const mayBreak = this.#mayBreak;
    this.#mayBreak = true;
    const lines = this.block(most, depth, given);
    if (this.hasLoops && this.dice.oneIn(20)) lines.push(this.fill('  <leave>;', 0));
    this.#mayBreak = mayBreak;
    return lines;
  }

  /** Declares some variables for a loop to assign. */
  variables() {
    return Array.from({ length: this.dice.below(4) }).flatMap(() => this.declaration(this.dice.pick(this.types), true));
  }

  /** Some of what a callback gets, when its parameters have these names. */
  neighbourNames(id, a, b) {
    const { dice } = this;
    const theirs = (name) => name.replaceAll(/\ba\./g, `${a}.`).replaceAll(/\bb\./g, `${b}.`);
    const fields = Object.entries(FIELDS).flatMap(([type, names]) =>
      [dice.pick(names), dice.pick(names)].map((name) => ({ type, name: theirs(name) })),
    );
    return [...fields, { type: 'id', name: id }, { type: 'number', name: 'random(u)' }];
  }

  test() {
    const { dice } = this;
    if (this.#tests.length + Number(this.#inNear) === DEEPEST_CALLBACK) return 'undefined';
    const number = this.#declared++;
    const [id, a, b] = words('id a b').map((name) => name + number);
    this.#tests.push(this.#names.length);
    this.#names.push(...this.neighbourNames(id, a, b));
    const mayBreak = this.#mayBreak;
    this.#mayBreak = false;
    const lines = this.statements(dice.pick([0, 0, 1, 3]), 2);
    this.#mayBreak = mayBreak;
    const forms = ['<condition?>', `${a}.on.equal(<condition>)`, `${b}.at.x.lessThan(<number?>)`];
    const passes = this.fill(dice.pick(forms), 2);
    this.#names.length = this.#tests.pop();
    return `(${id}, ${a}, ${b}) => { ${[...lines, `return ${passes};`].join(' ')} }`;
  }

  near(depth) {
    const { dice } = this;
    const [type, grid] = dice.pick(Object.entries(GRIDS));
    const reach = dice.pick(['<number?>', '<number>.abs()', '3', '300']);
    const variables = this.variables();
    const start = this.fill(`${grid}.near(<${type}>, ${reach}, (id, theirA, theirB) => {`, 1);
    this.#inNear = true;
    const lines = this.rounds(6, depth, this.neighbourNames('id', 'theirA', 'theirB'));
    this.#inNear = false;
    return [...variables, start, ...lines, '});'];
  }

  /** Every loop ends after a few rounds, for the entities that run it. */
  loop(depth) {
    const i = `i${this.#declared++}`;
    const variables = this.variables();
    const [counter, count] = [`const ${i} = float(0).toVar('${i}');`, `${i}.addAssign(1);`];
    const start = this.dice.pick([
      `Loop(<count>, ({ i: ${i} }) => {`,
      `Loop(<count>, ({ i: ${i} }) => {`,
      `Loop(Infinity, ({ i: ${i} }) => { If(${i}.lessThan(<count>).not(), () => Break());`,
      `${counter} While(() => ${i}.lessThan(<count>), () => { ${count}`,
      `${counter} While(() => ${i}.lessThan(4).and(<condition>), () => { ${count}`,
    ]);
    const opening = this.fill(start, 1);
    this.#loops++;
    const lines = this.rounds(4, depth, [{ type: 'number', name: i }]);
    this.#loops--;
    return [...variables, opening, ...lines, '});'];
  }

  /** Few entities take it, so that often none of four does. */
  rareBranch(depth) {
    const [name, value] = [`v${this.#declared++}`, this.fill(this.dice.pick(COSTLY), 1)];
    const start = this.fill('If(<rare>, () => {', 0);
    const lines = this.block(3, depth, [{ type: 'number', name }]);
    return [start, `  const ${name} = ${value};`, ...lines, '});'];
  }

  /** A loop that would never end for an entity that is outside the branch. */
  guardedLoop(depth) {
    const name = `v${this.#declared++}`;
    const start = this.fill(
      `const ${name} = <condition>.not(); If(${name}, () => Loop(${name}.select(2, Infinity), () => {`,
      1,
    );
    this.#loops++;
    const lines = this.rounds(2, depth);
    this.#loops--;
    return [start, ...lines, '}));'];
  }

  leaving(depth) {
    const start = this.fill(this.dice.pick(['If(<condition>, () => {', 'If(<rare>, () => {']), 1);
    return [start, ...(this.dice.oneIn(3) ? this.block(2, depth) : []), this.fill('  <leave>;', 0), '});'];
  }

  branches(depth) {
    const block = () => this.block(3, depth);
    const lines = [this.fill('If(<condition>, () => {', 2), ...block()];
    while (this.dice.oneIn(3)) lines.push(this.fill('}).ElseIf(<condition>, () => {', 1), ...block());
    if (this.dice.oneIn(2)) lines.push('}).Else(() => {', ...block());
    return [...lines, '});'];
  }

  statements(count, depth) {
    const { dice } = this;
    return Array.from({ length: count }).flatMap(() => {
      if (this.searches && !this.#inNear && this.#tests.length === 0 && dice.oneIn(4)) return this.near(depth);
      if (depth < 3 && dice.oneIn(7)) return dice.oneIn(3) ? this.rareBranch(depth) : this.branches(depth);
      const openLoops = this.#loops + Number(this.#inNear) + this.#tests.length;
      if (this.hasLoops && depth < 4 && openLoops < DEEPEST_LOOP && dice.oneIn(6))
        return dice.oneIn(8) ? this.guardedLoop(depth) : this.loop(depth);
      if (this.hasLoops && this.#mayBreak && dice.oneIn(5)) return this.leaving(depth);
      if (this.effects.length > 0 && this.#tests.length === 0 && dice.fraction() < this.effectShare)
        return [this.fill(`${dice.pick(dice.pick(this.effects))};`, 1)];
      const type = dice.pick(this.types);
      return dice.oneIn(3) ? this.declaration(type, dice.oneIn(2)) : this.assignment(type);
    });
  }

  result() {
    const { dice } = this;
    const several = (most, make) => Array.from({ length: 1 + dice.below(most) }, make).join(', ');
    const item = () => {
      const type = dice.pick(this.types);
      if (type === 'id') this.packsIds = true;
      return this.node(type, 2);
    };
    if (this.packs) {
      const values = `[${several(7, item)}]`;
      const options = [', where: <condition>', ', sortBy: <key>'].filter(() => !dice.oneIn(3)).join('');
      return dice.oneIn(3) ? values : `{ values: ${values}${this.fill(options, 2)} }`;
    }
    const forms = words(
      '<condition> <condition> <condition>.count() <number>.sum() <number>.lowest() <number>.highest()',
    );
    const one = () => this.fill(dice.pick(forms), 2);
    return dice.pick([
      this.#assignsField ? () => 'undefined' : one,
      one,
      () => `{ ${several(5, (_, i) => `r${i}: ${one()}`)} }`,
    ])();
  }
}

/** `bodyFor` takes `entity-wasm/kernel` and the grids, or stand-ins for them, and gives the body. */
export function programFrom(source, packs, components) {
  const library = `{
    float, vec2, vec3, random, entityId, parentId, noEntity, resource, If, Loop, While, Break, Continue,
    Spawn, Add, Remove, Destroy, Log, flat, deep, crowd, others }`;
  const body = `(given, a, b) => {\nconst { u, w } = given;\n${source}\n}`;
  const make = new Function(...Object.keys(components), `return (${library}) => ${body}`);
  return { source, packs, bodyFor: make(...Object.values(components)) };
}

export function randomProgram(dice, packs, components, searches = false) {
  const writer = new Writer(dice, packs, searches);
  const lines = writer.statements(1 + dice.below(searches ? 4 : 12), 0);
  if (searches) lines.push(...writer.near(0), ...writer.statements(dice.below(3), 0));
  lines.push(`return ${writer.result()};`);
  return { ...programFrom(lines.join('\n'), packs, components), packsIds: writer.packsIds };
}

// Runs a random body twice: as a kernel, and as the JavaScript function that it is.
import { defineComponent, ref } from 'entity-wasm';
import { kernel } from 'entity-wasm/systems';
import { Dice } from '../dice.js';
import { smallWorld } from '../helpers.js';
import { load } from './load.js';
import { OBSERVATIONS, writeProgram } from './writer.js';

const CALLS = 3;
const EDGES = [
  ...[0, -0, Number.NaN, Infinity, -Infinity, 0.5, -0.5, 1.5, -2.5, 0.49999999999999994, 5e-324, 1e308, -1e21],
  ...[2 ** 31, -(2 ** 31), 2 ** 32 - 1, 2 ** 32 + 2, 2 ** 24 + 1, 2 ** 52 - 0.5, 2 ** 53, 2 ** 63, 2 ** 84 + 2 ** 32],
];

const slots = Array.from({ length: OBSERVATIONS }, (_, i) => [`value${i}`, `kind${i}`]).flat();
const Input = defineComponent('Input', { x: 0, y: 0, a: 0, b: 0, c: 0, small: 0, on: false, off: false, to: ref() });
/** No body writes it, so the function can read it from the same world. */
const Link = defineComponent('Link', { a: 0, on: false, next: ref() });
const Output = defineComponent('Output', Object.fromEntries(['path', ...slots].map((name) => [name, 0])));
const Mark = defineComponent('Mark', { a: 0, on: false, next: ref() });

function numberFrom(dice) {
  return dice.pick([() => dice.pick(EDGES), () => dice.below(7) - 2, () => dice.below(4), () => dice.between(-9, 9)])();
}

/** A few entities that refer to each other, among ids that have died. */
function spawnLinks(dice, world) {
  const ids = [...world.spawnMany(6)];
  world.destroy(ids.splice(dice.below(6), 1)[0]);
  for (const [i, id] of ids.entries()) {
    const link = Link.with({ a: numberFrom(dice), on: dice.oneIn(2), next: dice.pick([null, ...ids]) });
    if (!dice.oneIn(4)) world.add(id, link);
    if (i > 0 && dice.oneIn(2)) world.setParent(id, ids[dice.below(i)]);
  }
  return [null, null, ...ids];
}

function inputFrom(dice, targets) {
  const [x, y, a, b, c] = Array.from({ length: 5 }, () => numberFrom(dice));
  return { x, y, a, b, c, small: dice.below(4), on: dice.oneIn(2), off: dice.oneIn(4), to: dice.pick(targets) };
}

const listFrom = (dice) => Array.from({ length: dice.below(5) }, () => numberFrom(dice));
const uniformsFrom = (dice) => ({ dt: numberFrom(dice), flag: dice.oneIn(2), list: Float64Array.from(listFrom(dice)) });
const capturesFrom = (dice) => ({
  speed: numberFrom(dice),
  gain: numberFrom(dice),
  isOn: dice.oneIn(2),
  flag: dice.oneIn(2),
  weights: listFrom(dice),
  bytes: Int8Array.from(listFrom(dice)),
});

const show = (value) => (Object.is(value, -0) ? '-0' : String(value));
const showAll = (values) =>
  Object.entries(values)
    .map(([key, value]) => `${key}: ${show(value)}`)
    .join(', ');

export const programOf = (seed) => writeProgram(new Dice(seed));

/** The values of the marks that have been spawned, in order. It destroys them. */
function takeMarks(world) {
  const ids = world.query(Mark).ids();
  const marks = Array.from(ids, (id) => showAll(world.read(id, Mark)));
  world.destroyMany(ids);
  return marks.join('; ');
}

/** Calls the function for each entity, on copies of its fields. What it spawns waits until the end, as in a kernel. */
function runAsFunction({ world, ids, tally }, body, uniforms) {
  const parts = [];
  world.spawn = (part) => parts.push(part);
  const entities = Array.from(ids, (id) => {
    const [p, out] = [world.read(id, Input), world.read(id, Output)];
    const isListed = body(uniforms, p, out) === true;
    return { ...p, ...out, isListed };
  });
  delete world.spawn;
  for (const part of parts) world.spawn(part);
  return { entities, effects: { marks: takeMarks(world), tally: tally.join() } };
}

function runAsKernel({ world, ids, tally }, run, uniforms) {
  const listed = run(uniforms) ?? [];
  const entities = Array.from(ids, (id) => {
    return { ...world.read(id, Input), ...world.read(id, Output), isListed: listed.includes(id) };
  });
  return { entities, effects: { marks: takeMarks(world), tally: tally.join() } };
}

/** Numbers compare by their bits, and all NaNs are alike. */
function differenceOf(got, wanted) {
  const key = Object.keys(wanted).find((each) => !Object.is(got[each], wanted[each]));
  return key && `${key} is ${show(got[key])}, not ${show(wanted[key])}`;
}

/** Says where the kernel first departs from the function, if it does. `seed` chooses the data. */
export function differenceIn(program, seed) {
  const dice = new Dice(~seed);
  const [world, tally] = [smallWorld(), new Float64Array(6)];
  const targets = spawnLinks(dice, world);
  const imports = { world, tally, Link, Mark, start: capturesFrom(dice) };
  const helpers = load('helpers.js', program.helpers, imports);
  const main = load('main.js', program.main, { ...imports, ...helpers.functions });
  const scene = { world, tally, ids: world.spawnMany(dice.pick([1, 7, 22, 37]), Input, Output) };
  const run = kernel(world.query(Input, Output), { ...uniformsFrom(dice), rally: ref() }, main.body);

  for (let call = 0; call < CALLS; call++) {
    const uniforms = { ...uniformsFrom(dice), rally: dice.pick(targets) };
    const inputs = Array.from(scene.ids, () => inputFrom(dice, targets));
    for (const [i, id] of scene.ids.entries()) world.set(id, Input, inputs[i]);
    tally.fill(0);
    const wanted = runAsFunction(scene, main.body, uniforms);
    tally.fill(0);
    const got = runAsKernel(scene, run, uniforms);

    const when = `in call ${call}, with u = { ${showAll(uniforms)} }`;
    for (const [i, input] of inputs.entries()) {
      const found = differenceOf(got.entities[i], wanted.entities[i]);
      if (found) return `${found} ${when} and p = { ${showAll(input)} }`;
    }
    const found = differenceOf(got.effects, wanted.effects);
    if (found) return `${found} ${when}`;

    const next = capturesFrom(dice);
    helpers.change(next);
    main.change(next);
  }
  return undefined;
}

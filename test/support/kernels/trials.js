// A trial is a random world, a random program and the arguments of one call, all from one seed.
import { Dice } from '../dice.js';
import { AWKWARD_NUMBERS, randomProgram } from './programs.js';
import { ARRAYS, ELEMENT_ARRAYS } from './scalars.js';

const OUTPUTS = [...Object.values(ARRAYS), Uint8ClampedArray, Float32Array, Float64Array, Float64Array];

/** Which entities are made not to match: none, a few, half, most, all, and long runs. */
const MISSES = [
  () => false,
  () => false,
  (dice) => dice.oneIn(40),
  (dice) => dice.oneIn(2),
  (dice) => !dice.oneIn(12),
  (dice, id) => id % 400 > 70 || dice.oneIn(50),
  (_, id) => id % 64 < 32,
];

/** The parent of an entity, given those that have been placed: no hierarchy, a bushy one, and chains. */
const PARENTS = [
  () => null,
  (dice, placed) => (dice.oneIn(5) ? null : dice.pick(placed)),
  (dice, placed) => dice.pick(placed.slice(0, 5)),
  (dice, placed) => (dice.oneIn(40) ? null : placed.at(-1)),
];

function defineComponents(api) {
  const { defineComponent, f32, f64, i16, ref, u8, u32 } = api;
  const numbers = Object.keys(ARRAYS).map((kind, i) => [kind, api[kind](i % 2 ? i + 100.1 : -i - 0.1)]);
  return {
    A: defineComponent('A', { ...Object.fromEntries(numbers), on: false, to: ref() }),
    B: defineComponent('B', {
      at: { x: f32(1), y: f32(2), z: f32(0.3) },
      far: { x: f64(0.1), y: f64(), z: f64(-4) },
      next: ref(),
    }),
    Rare: defineComponent('Rare', { n: i16(-9), on: true, owner: ref() }),
    Skipped: defineComponent('Skipped', {}),
    /** Each field takes one sort of deferred write, so that many of them give one result in any order. */
    Sink: defineComponent('Sink', { sum: f32(), hits: u8(250), least: f32(9), most: f64(-9), mask: u32(), by: ref() }),
    Minion: defineComponent('Minion', { boss: ref({ onDead: 'destroy' }) }),
    Fan: defineComponent('Fan', { idol: ref({ onDead: 'remove' }) }),
  };
}

const numberFrom = (dice) =>
  dice.oneIn(8) ? dice.pick(AWKWARD_NUMBERS) : dice.between(-1, 1) * dice.pick([1, 1, 10, 400]);

function populate(world, dice, { A, B, Rare, Skipped, Sink, Minion, Fan }) {
  const count = dice.pick([1, 3, 5, 17, 40, 40, 70, 100, 150, 1100]);
  const valueFor = (kind) => {
    if (kind === 'ref') return dice.oneIn(6) ? null : 1 + dice.below(count);
    if (typeof kind === 'string') return kind === 'bool' ? dice.oneIn(2) : numberFrom(dice);
    return Object.fromEntries(Object.entries(kind).map(([key, member]) => [key, valueFor(member)]));
  };
  const part = (component) => component.with(valueFor(component.fields));
  const ids = Array.from({ length: count }, () => world.spawn(part(A), part(B)));
  for (const id of ids) if (dice.oneIn(3) && id < 1000) world.add(id, part(Rare));
  for (const id of ids) if (!dice.oneIn(5)) world.add(id, Sink);

  const [parentFor, misses, placed] = [dice.pick(PARENTS), dice.pick(MISSES), []];
  for (const id of dice.oneIn(2) ? ids : dice.shuffled(ids)) {
    world.setParent(id, parentFor(dice, placed) ?? null);
    placed.push(id);
  }
  const spoilers = [
    (id) => world.add(id, Skipped),
    (id) => world.remove(id, A),
    (id) => world.remove(id, B),
    (id) => world.destroy(id),
    // This reaches all the descendants, so it is kept rare.
    (id) => (dice.oneIn(8) ? world.disable(id) : world.add(id, Skipped)),
  ];
  for (const id of ids) if (misses(dice, id)) dice.pick(spoilers)(id);
  for (const id of world.entities()) if (dice.oneIn(4)) world.add(id, part(dice.pick([Minion, Fan])));
  for (const component of [A, B, Rare]) if (!dice.oneIn(3)) world.setResource(part(component));
  return count;
}

/** `list` may be a plain array, `stored` is given to the kernel as a table, and `marks` is only written. */
function uniformsFrom(dice, count) {
  const arrayOf = (Kind) => {
    const element = dice.oneIn(2) ? () => numberFrom(dice) : () => dice.below(8);
    return Kind.from({ length: dice.pick([0, 1, 3, 8, 8, 9, count + 1, 300]) }, element);
  };
  const typed = () => arrayOf(dice.pick([...Object.values(ELEMENT_ARRAYS), Uint8ClampedArray]));
  return {
    u: numberFrom(dice),
    w: numberFrom(dice),
    yes: true,
    flag: dice.oneIn(2),
    rally: dice.oneIn(8) ? null : 1 + dice.below(count + 1),
    cells: typed(),
    list: dice.oneIn(2) ? arrayOf(Array) : typed(),
    stored: typed(),
    marks: typed(),
  };
}

/** The trial with that program. A pack refuses an id that its array cannot hold, so large ids get a wide array. */
export function withProgram(trial, program) {
  const needsWide = program.packsIds && trial.world.entities().at(-1) > 127;
  return { ...trial, program, Output: needsWide ? Float64Array : trial.Output };
}

/** Returns the function that makes the trial of a seed. Every third one is a pack. */
export function trialsFor(api) {
  const named = defineComponents(api);
  const { A, B, Rare, Skipped, Minion, Fan } = named;
  const components = Object.values(named);
  const world = new api.World({ initialMemory: 2 ** 18 });
  const blank = world.spawn(...components);
  const defaults = new Map(components.map((component) => [component, world.read(blank, component)]));

  return (seed) => {
    const dice = new Dice(seed);
    world.clear();
    const count = populate(world, dice, named);
    const enabled = world.query(A, api.not(Skipped), B);
    const listed = () => Array.from({ length: dice.below(2 * count) }, () => dice.below(count + 3));
    const query = dice.oneIn(4) ? enabled.includeDisabled() : enabled;
    const packs = seed % 3 === 2;
    const trial = {
      world,
      named,
      components,
      defaults,
      // The programs' `Add` gives only these, and their deferred writes go only to the others.
      added: [Rare, Skipped, Minion, Fan],
      hooks: dice.pick(['none', 'none', 'watching', 'meddling']),
      query,
      traced: !packs && dice.oneIn(2) ? dice.pick(query.ids()) : undefined,
      ids: dice.oneIn(3) ? dice.pick([Array, Uint32Array]).from(listed()) : undefined,
      uniforms: uniformsFrom(dice, count),
      Output: dice.pick(OUTPUTS),
    };
    return withProgram(trial, randomProgram(dice, packs, named));
  };
}

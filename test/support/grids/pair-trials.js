// Trials of kernels that may work out each pair of neighbours once, in worlds that allow it or only just do not.
import { Dice } from '../dice.js';
import { spheresOf } from './brute-force.js';
import { pairProgram } from './pair-programs.js';
import { standIn } from './stand-in.js';

const COUNTS = [1, 2, 3, 4, 5, 9, 31, 33, 64, 100, 100, 240, 260, 300, 300, 500, 700, 1100, 2100];
/** Every so many seeds, a trial has this many entities. */
const LARGE = { period: 25, count: 6000 };
/** About the most neighbours of all entities together, since the model is slow. */
const MOST_NEIGHBOURS = 12_000;

/** Each gives a coordinate for an entity's number and an axis. An even crowd is `side` across. */
const CROWDS = [
  (dice, side) => dice.between(0, side),
  (dice, side) => dice.between(-side / 2, side / 2),
  (dice, side, number, axis) => [0, 3 * side, -1000][(number + axis) % 3] + dice.between(0, 0.6 * side),
  (dice, side, number, axis) => (number === 1 && axis === 1 ? -100_000 : dice.between(0, side)),
  (dice, side, _, axis) => dice.between(0, axis === 0 ? 6 * side : side / 4),
];

/** Each is done to a member after the update. All but the first keep its grid from working out each pair once. */
const DISTURBANCES = [
  (world, id, { Body }) => world.set(id, Body, { mass: 3, team: 2 }),
  (world, id, { Body }) => world.get(id, Body).at.x++,
  (world, id, { Body }) => world.get(id, Body).at.y--,
  (world, id, { Body }) => world.get(id, Body).at.z++,
  (world, id) => world.destroy(id),
  (world, id) => world.disable(id),
  (world, id, { Member }) => world.remove(id, Member),
  (world, id, { Sums }) => world.remove(id, Sums),
  (world, id, { Skipped }) => world.add(id, Skipped),
  (world, id, { Body, Sums, Member }) => {
    const { at } = world.read(id, Body);
    world.destroy(id);
    world.spawn(Body.with({ at }), Sums, Member);
  },
];

function defineParts({ defineComponent, f32, f64, i8, i16, ref, u8 }) {
  const xyz = (float) => ({ x: float(), y: float(), z: float() });
  const numbers = { radius: f32(), heat: f32(), mass: f32(), charge: f64(), team: u8(), spin: i8(), level: i16() };
  const bodyOf = (name, float) => defineComponent(name, { at: xyz(float), ...numbers, on: false, rival: ref() });
  const fields = { narrow: f32(), wide: f64(), force: xyz(f32), hits: u8(), highest: f32() };
  const variables = { first: f64(), second: f64(), push: xyz(f64), centre: xyz(f64) };
  return {
    bodies: [bodyOf('NarrowBody', f32), bodyOf('WideBody', f64)],
    Sums: defineComponent('Sums', { ...fields, ...variables }),
    Member: defineComponent('Member', {}),
    Skipped: defineComponent('Skipped', {}),
  };
}

/** The width of a square or a cube in which each entity has about the wanted number of neighbours. */
function sideFor(dice, { count, dimensions, reach, radius }) {
  const neighbours = Math.min(dice.pick([2, 6, 20, 60]), MOST_NEIGHBOURS / count);
  const volume = (dimensions + 1) * (reach + radius) ** dimensions;
  return ((count * volume) / neighbours) ** (1 / dimensions);
}

function populate(world, dice, { Body, Sums, Member }, layout) {
  const { count, radius, exact } = layout;
  const [crowd, side] = [dice.pick(CROWDS), sideFor(dice, layout)];
  const rounded = (number, step) => (exact ? Math.round(number / step) * step : number);
  const small = () => rounded(dice.between(-3, 3), 1);
  const start = dice.pick([() => 0, () => -0, small]);
  const outsiderRarity = dice.pick([Infinity, Infinity, 3, 30]);
  for (let number = 0; number < count; number++) {
    const [x, y, z] = [0, 1, 2].map((axis) => rounded(crowd(dice, side, number, axis), 0.5));
    const floats = { at: { x, y, z }, radius, heat: start(), mass: small(), charge: small() };
    const others = { team: dice.below(3), spin: small(), level: small(), on: dice.oneIn(2) };
    const id = world.spawn(
      Body.with({ ...floats, ...others, rival: number > 0 ? 1 + dice.below(number) : null }),
      Sums.with({ narrow: start(), wide: start(), force: { x: start(), y: start(), z: start() } }),
    );
    if (number === 0 || dice.fraction() >= 1 / outsiderRarity) world.add(id, Member);
  }
}

function trialsWith(api, exact) {
  const { bodies, ...shared } = defineParts(api);
  const world = new api.World({ initialMemory: 2 ** 18 });
  const blank = world.spawn(...bodies, shared.Sums);
  const defaults = new Map([...bodies, shared.Sums].map((component) => [component, world.read(blank, component)]));

  return (seed) => {
    const dice = new Dice(seed);
    const parts = { ...shared, Body: dice.pick(bodies) };
    const { Body, Sums, Member, Skipped } = parts;
    const count = seed % LARGE.period === LARGE.period - 1 ? LARGE.count : dice.pick(COUNTS);
    const [dimensions, reach, radius] = [2 + (seed % 2), dice.pick([1, 1.5, 3]), dice.pick([0, 0, 0.5])];
    world.clear();
    populate(world, dice, parts, { count, dimensions, reach, radius, exact });

    const [members, query] = [world.query(Body, Member), world.query(Body, Sums, api.not(Skipped))];
    const someMember = () => dice.pick(members.ids());
    if (dice.oneIn(12)) world.set(someMember(), Body, { radius: 2 });
    if (dice.oneIn(12)) world.set(someMember(), Body, { at: { x: Number.NaN } });
    const hasRadius = radius > 0 || dice.oneIn(2);
    const [crowd, others] = [dice.pick([1, 1, 1, 2, 0.6, 0.15]), 1.3].map((scale) => {
      const sphereOf = (body) => ({ at: api[`vec${dimensions}`](body.at), ...(hasRadius && { radius: body.radius }) });
      return api.grid(members, { cell: scale * reach }, sphereOf);
    });
    for (const grid of [crowd, others]) grid.update();
    const updated = Array.from(members, (id) => {
      const { at, radius } = world.read(id, Body);
      return { id, ...at, ...(dimensions === 2 && { z: 0 }), ...(hasRadius && { radius }) };
    });

    const listed = dice.oneIn(8) ? dice.shuffled(query).slice(dice.below(2)) : undefined;
    if (dice.oneIn(4)) dice.pick(DISTURBANCES)(world, someMember(), parts);
    const staying = new Set(members);
    const spheres = spheresOf(updated.filter(({ id }) => staying.has(id)));
    // In a small crowd, everyone may be everyone's neighbour.
    const w = count <= 100 && dice.oneIn(4) ? 20 : reach;
    return {
      world,
      components: [Body, Sums],
      defaults,
      query,
      ids: listed,
      uniforms: { u: dice.pick([2, -1, 0, -0]), w },
      program: pairProgram(dice, { dimensions, reach: w, exact, Body }),
      grids: { crowd, others },
      standIns: (id) => ({ crowd: standIn({ spheres }, [Body], id), others: standIn({ spheres }, [Body], id) }),
    };
  };
}

/** Their sums are exact in any order, so the model can predict them. */
export const exactPairTrialsFor = (api) => trialsWith(api, true);

/** The order of their sums shows in the last bits. */
export const inexactPairTrialsFor = (api) => trialsWith(api, false);

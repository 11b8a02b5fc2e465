// A random world with two grids, which keeps what each of them should have.
import { ballsOf } from './brute-force.js';
import { Geometry } from './geometry.js';

const COUNTS = [0, 1, 2, 3, 5, 9, 20, 40, 40, 70, 70, 70, 150, 150, 150, 300, 300, 1100];

export function defineParts({ defineComponent, f32, f64, ref, u32 }) {
  const ballOf = (name, float) => defineComponent(name, { x: float(), y: float(), z: float(), radius: float() });
  return {
    balls: [ballOf('Narrow', f32), ballOf('Wide', f64)],
    teams: [defineComponent('Red', {}), defineComponent('Blue', {})],
    Hidden: defineComponent('Hidden', {}),
    /** A number by which a sum tells one set of entities from another. */
    Key: defineComponent('Key', { key: u32() }),
    Seeker: defineComponent('Seeker', { at: { x: f64(), y: 0, z: 0 }, reach: 0, count: 0, keys: 0, nearest: ref() }),
  };
}

class Team {
  #updated = [];

  constructor(scene, tag) {
    const { api, dice, world, Ball, Key, Hidden } = scene;
    const enabled = world.query(Ball, Key, api.not(Hidden), tag);
    const hasRadius = !dice.oneIn(5);
    this.query = dice.oneIn(5) ? enabled.includeDisabled() : enabled;
    this.grid = api.grid(this.query, { cell: scene.geometry.cell() }, (ball) => ({
      at: scene.vectorOf(ball),
      ...(hasRadius && { radius: ball.radius }),
    }));
    this.valuesOf = (id) => ({ id, ...world.read(id, Ball), ...(!hasRadius && { radius: 0 }) });
  }

  update() {
    this.grid.update();
    this.#updated = ballsOf(Array.from(this.query.ids(), this.valuesOf));
  }

  /** The balls of the last update whose entities match now. */
  balls() {
    const matching = new Set(this.query);
    return this.#updated.filter(({ id }) => matching.has(id));
  }
}

export class Scene {
  constructor(api, parts, world, dice, dimensions) {
    world.clear();
    const [geometry, vectorOf] = [new Geometry(dice, dimensions), api[`vec${dimensions}`]];
    Object.assign(this, parts, { api, world, dice, geometry, vectorOf, Ball: dice.pick(parts.balls) });
    this.blueRarity = dice.pick([1, 2, 2, 20]);
    this.#spawn(dice.pick(COUNTS));
    this.sides = this.teams.map((tag) => new Team(this, tag));
  }

  #spawn(count) {
    const { world, dice, geometry, Ball, Key } = this;
    for (let i = 0; i < count; i++) {
      const tags = this.teams.filter((_, team) => (team ? dice.oneIn(this.blueRarity) : !dice.oneIn(6)));
      const id = world.spawn(Ball.with(geometry.ball()), Key.with({ key: dice.below(2 ** 32) }), ...tags);
      const parent = 1 + dice.below(id - 1);
      if (dice.oneIn(4) && parent !== id && world.isAlive(parent)) world.setParent(id, parent);
    }
  }

  /** Changes some of the entities in a few of the ways that there are. */
  #disturb() {
    const { world, dice, geometry, Ball, Key, Hidden, teams } = this;
    const changes = dice.shuffled([
      (id) => world.destroy(id),
      (id) => world.destroy(id) && this.#spawn(1),
      (id) => world.disable(id),
      (id) => world.enable(id),
      (id) => world.add(id, Hidden),
      (id) => world.remove(id, Hidden),
      (id) => world.remove(id, dice.pick([Ball, Key, ...teams])),
      (id) => world.add(id, Ball.with(geometry.ball()), Key, dice.pick(teams)),
      (id) => world.has(id, Ball) && world.set(id, Ball, geometry.ball()),
      (id) => world.setParent(id, null),
    ]);
    const [some, rarity] = [changes.slice(0, 1 + dice.below(4)), dice.pick([1, 3, 3, 10, 40])];
    for (const id of world.entities()) if (dice.oneIn(rarity)) dice.pick(some)(id);
    if (dice.oneIn(6)) this.#spawn(dice.pick([3, 200]));
  }

  /** Calls `check` after an update, after each of two lots of changes, and after another update. */
  play(check) {
    for (const updates of [true, false, false, true]) {
      if (updates) for (const side of this.sides) side.update();
      else this.#disturb();
      check(this);
    }
    for (const { grid } of this.sides) grid.dispose();
  }
}

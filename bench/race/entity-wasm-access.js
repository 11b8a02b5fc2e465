// Our entries that reach one entity's fields at a time: get, set and each.
import { defineComponent, f32, i32, ref, u16 } from 'entity-wasm';
import { REACHED, SMALL, startX, startY } from './workloads.js';

const WARM_UP_PASSES = 200;

/**
 * Nine more components, as a game has, each on entities of its own. Every callback is written out, since the engine
 * learns about each function's source apart. `visit` is for `each`, and `read` makes a `get`.
 */
function restOfGame(world) {
  const Health = defineComponent('Health', { hp: 100, regen: 0.5 });
  const Spin = defineComponent('Spin', { angle: f32(0), rate: f32(0.25) });
  const Timer = defineComponent('Timer', { ticks: i32(0) });
  const Scale = defineComponent('Scale', { width: f32(1), height: f32(2) });
  const Sprite = defineComponent('Sprite', { frame: u16(0), frames: u16(8) });
  const Heat = defineComponent('Heat', { degrees: 90 });
  const Blink = defineComponent('Blink', { lit: false });
  const Tint = defineComponent('Tint', { r: f32(1), g: f32(0.5), b: f32(0) });
  const Score = defineComponent('Score', { points: i32(0), bonus: i32(3) });
  const systems = [
    [Health, (_, health) => (health.hp += health.regen), (id) => world.get(id, Health).hp],
    [Spin, (_, spin) => (spin.angle += spin.rate), (id) => world.get(id, Spin).angle],
    [Timer, (_, timer) => timer.ticks++, (id) => world.get(id, Timer).ticks],
    [Scale, (_, scale) => (scale.width = scale.height / 2), (id) => world.get(id, Scale).width],
    [Sprite, (_, sprite) => (sprite.frame = (sprite.frame + 1) % sprite.frames), (id) => world.get(id, Sprite).frame],
    [Heat, (_, heat) => (heat.degrees *= 0.99), (id) => world.get(id, Heat).degrees],
    [Blink, (_, blink) => (blink.lit = !blink.lit), (id) => world.get(id, Blink).lit],
    [Tint, (_, tint) => (tint.b = (tint.r + tint.g) / 2), (id) => world.get(id, Tint).b],
    [Score, (_, score) => (score.points += score.bonus), (id) => world.get(id, Score).points],
  ];
  return systems.map(([component, visit, read]) => ({
    ids: world.spawnMany(SMALL, component),
    query: world.query(component),
    visit,
    read,
  }));
}

/** `look(component)` gives the digest of the entities that have it. */
export function accessEntries(world, Position, look) {
  const startOf = (n) => ({ x: startX(n), y: startY(n) });
  const populate = () => Array.from({ length: REACHED }, (_, n) => world.spawn(Position.with(startOf(n))));

  function drift(_, position) {
    position.x += 0.5;
    position.y += 0.25;
  }

  /** The world is the same either way; only what has been through `each` differs. */
  const drifting = (afterTen) => () => {
    const ids = populate();
    const others = restOfGame(world);
    const positions = world.query(Position);
    const step = () => positions.each(drift);
    for (let pass = 0; pass < WARM_UP_PASSES; pass++) {
      if (afterTen) for (const { query, visit } of others) query.each(visit);
      step();
    }
    for (const [n, id] of ids.entries()) world.set(id, Position, startOf(n));
    return { step, digest: () => look(Position) };
  };

  function sumOf(ids) {
    let sum = 0;
    for (let i = 0; i < ids.length; i++) {
      const position = world.get(ids[i], Position);
      sum += position.x + position.y;
    }
    return sum;
  }

  const reading = (afterTen) => (workload) => {
    const ids = populate();
    const picked = Array.from(workload.picks(), (n) => ids[n]);
    if (afterTen) {
      const others = restOfGame(world);
      for (let pass = 0; pass < WARM_UP_PASSES; pass++) {
        for (const other of others) other.ids.forEach(other.read);
        sumOf(ids);
        // Until a get has missed, the engine can compile a shorter one.
        world.get(others[0].ids[0], Position);
        world.get(null, Position);
      }
    }
    let total = 0;
    return { step: () => (total += sumOf(picked)), digest: () => total };
  };

  return {
    each_after_one: drifting(false),
    each_after_ten: drifting(true),
    get: reading(false),
    get_after_ten: reading(true),

    set(workload) {
      const ids = populate();
      const shuffled = workload.order().map((n) => ids[n]);
      let steps = 0;
      const step = () => {
        const x = ++steps + 0.5;
        for (let i = 0; i < shuffled.length; i++) world.set(shuffled[i], Position, { x, y: x + i });
      };
      return { step, digest: () => look(Position) };
    },

    follow(workload) {
      const Follows = defineComponent('Follows', { target: ref() });
      const ids = populate();
      for (const n of workload.picks()) world.spawn(Follows.with({ target: ids[n] }));
      const followers = world.query(Follows);
      // A number that a closure keeps would be boxed at every write.
      const total = new Float64Array(1);
      const follow = (_, follows) => {
        const position = world.get(follows.target, Position);
        total[0] += position.x + position.y;
      };
      return { step: () => followers.each(follow), digest: () => total[0] };
    },
  };
}

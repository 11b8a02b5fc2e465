// 1,000 scripted frames that use kernels of every width, the hierarchy, references, data and rollback.
// It runs on any engine, so it imports nothing but the package.
import { defineComponent, f32, i16, not, ref, u32, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';

export const PINNED_CHECKSUM = '6a2bbf2eccb5a46d';

const Body = defineComponent('Body', {
  x: f32(),
  y: f32(),
  vx: f32(),
  vy: f32(),
  energy: 0,
  bounces: i16(),
  hot: false,
});
const Life = defineComponent('Life', { left: f32() });
const Chaser = defineComponent('Chaser', { target: ref(), log: [] });
const Dice = defineComponent('Dice', { state: u32(2463534242) });

export function simulate() {
  const world = new World({ initialMemory: 2 ** 18 });
  world.setResource(Dice);
  const roll = (below) => {
    const dice = world.getResource(Dice);
    dice.state = Math.imul(dice.state, 1664525) + 1013904223;
    return (dice.state >>> 8) % below;
  };
  const fall = kernel(world.query(Body), { dt: 0 }, ({ dt }, body) => {
    const distance = body.x.mul(body.x).add(body.y.mul(body.y)).sqrt().max(0.3);
    body.vx.subAssign(body.x.div(distance).mul(dt.mul(9.81)));
    body.x.addAssign(body.vx.mul(dt));
    body.y.addAssign(body.vy.mul(dt));
    const outside = body.y.abs().greaterThan(20);
    body.vy.assign(outside.select(body.vy.mul(-0.9), body.vy).clamp(-40, 40));
    body.bounces.addAssign(outside.select(7001, 0));
    body.energy.assign(body.energy.mul(0.99).add(body.vx.floor().min(body.vy).div(3)));
    body.hot.assign(body.energy.greaterThan(1).and(outside.not()).or(body.bounces.lessThan(0)));
  });
  const expire = kernel(world.query(Life, not(Chaser)), { dt: 0 }, ({ dt }, life) => {
    life.left.subAssign(dt);
    return life.left.lessThanEqual(0);
  });

  function frame(number) {
    for (let i = 0; i < 20; i++) {
      const body = Body.with({ x: roll(999) / 37, y: roll(999) / 53, vx: roll(99) / 7 - 7, vy: roll(99) / 3 });
      world.spawn(body, Life.with({ left: roll(600) / 97 }));
    }
    const ids = world.entities();
    const any = () => ids[roll(ids.length)];
    if (number % 10 === 0)
      world.setParent(world.spawnObject(`drone ${number % 7}`, {}, Body, Chaser.with({ target: any() })), any());
    if (number % 25 === 0) world.disable(any());
    fall({ dt: 1 / 60 });
    world.destroyMany(expire({ dt: 1 / 60 }));
    world.query(Chaser, Body).each((_, chaser, body) => {
      if (chaser.target === null) chaser.log.push({ number, x: body.x, name: 'é😀' });
      chaser.target ??= any();
    });
  }

  let snapshot;
  for (let number = 0; number < 1000; number++) {
    if (number % 100 === 50) {
      snapshot = world.snapshot(snapshot);
      for (let i = 0; i < 5; i++) frame(i);
      world.restore(snapshot);
    }
    frame(number);
  }
  return world.checksum();
}

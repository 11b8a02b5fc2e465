import { defineComponent, f32, ref, u8, World } from 'entity-wasm';
import { Break, If, kernel, Loop, pack, Spawn, table, vec2 } from 'entity-wasm/kernel';
import { columnTools } from '../kernels/columns.js';
import { joined } from '../kernels/workloads.js';
import { call } from './call.js';
import {
  BULLET_SPEED,
  cameraAt,
  FLOW_SCALE,
  MARCH_STEPS,
  SMALL_MAP,
  SPRITE_FLOATS,
  signAt,
  VIEW,
} from './workloads.js';

const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
const Home = defineComponent('Home', { x: f32(0), y: f32(0) });
const Lookout = defineComponent('Lookout', { strideX: f32(0), strideY: f32(0), range: u8(0), sees: false });
const Scout = defineComponent('Scout', { teamBit: u8(0) });
const Fighter = defineComponent('Fighter', { target: ref(), wait: f32(0), damage: f32(0) });
const Health = defineComponent('Health', { hp: f32(0) });
const Gun = defineComponent('Gun', { wait: f32(0), aimX: f32(0), aimY: f32(0) });
const Bullet = defineComponent('Bullet', {});
const Sprite = defineComponent('Sprite', { size: f32(0), image: f32(0) });

const world = new World();
const { spawnRows, look } = columnTools(world);

const tileAt = ({ x, y }, size) => y.floor().mul(size).add(x.floor());

/** `hold` turns an array of tiles into what the kernel is given. */
const marching = (hold) => (workload) => {
  const { size, x, y, flowX, flowY, walls } = workload.start();
  const ids = spawnRows([Position, { x, y }], [Home, { x, y }]);
  const map = { flowX: hold(flowX), flowY: hold(flowY), walls: hold(walls) };
  const goHome = kernel(world.query(Position, Home), {}, (_, p, home) => vec2(p).assign(vec2(home)));
  const march = kernel(world.query(Position), map, ({ flowX, flowY, walls }, p) => {
    const tile = tileAt(p, size);
    const to = vec2(p).add(vec2(flowX.element(tile), flowY.element(tile)).mul(FLOW_SCALE));
    If(walls.element(tileAt(to, size)).equal(0), () => vec2(p).assign(to));
  });
  let steps = 0;
  const prepare = () => {
    if (steps++ % MARCH_STEPS === 0) goHome();
  };
  return { prepare, step: () => march(map), digest: () => look(ids, Position, 'x', 'y') };
};

/** `stamp(fog, tile, bit)` is the kernel's body for one scout. */
const stamping = (stamp) => (workload) => {
  const { x, y, teamBit } = workload.start();
  spawnRows([Position, { x, y }], [Scout, { teamBit }]);
  const fog = new Uint8Array(SMALL_MAP * SMALL_MAP);
  const reveal = kernel(world.query(Position, Scout), { fog, sign: 0 }, ({ fog, sign }, p, { teamBit }) => {
    stamp(fog, tileAt(p, SMALL_MAP).add(sign), teamBit);
  });
  let steps = 0;
  const step = () => {
    fog.fill(0);
    reveal({ fog, sign: signAt(++steps) });
  };
  return { step, digest: () => joined(fog) };
};

/** `makeStep` gets the query of the gunners, and the steps between a gunner's shots. */
const shooting = (makeStep) => (workload) => {
  const { reload, x, y, ...gun } = workload.start();
  spawnRows([Position, { x, y }], [Gun, gun]);
  const bullets = world.query(Bullet);
  function digest() {
    const ids = [...bullets];
    return joined(look(ids, Position, 'x', 'y'), look(ids, Velocity, 'x', 'y'));
  }
  return {
    prepare: () => world.destroyMany(bullets.ids()),
    step: makeStep(world.query(Position, Gun), reload),
    digest,
  };
};

export default {
  flow_by_arrays: marching((array) => array),
  flow_by_tables: marching((array) => table(world, array)),

  sight(workload) {
    const { x, y, walls, ...lookout } = workload.start();
    const ids = spawnRows([Position, { x, y }], [Lookout, lookout]);
    const watch = kernel(world.query(Position, Lookout), { walls, sign: 0 }, ({ walls, sign }, p, lookout) => {
      const stride = vec2(lookout.strideX, lookout.strideY).mul(sign);
      const at = vec2(p).toVar();
      lookout.sees.assign(true);
      Loop(lookout.range, () => {
        at.addAssign(stride);
        If(walls.element(tileAt(at, SMALL_MAP)).notEqual(0), () => {
          lookout.sees.assign(false);
          Break();
        });
      });
    });
    let steps = 0;
    return { step: () => watch({ walls, sign: signAt(++steps) }), digest: () => look(ids, Lookout, 'sees') };
  },

  fog_1: stamping((fog, tile, bit) => fog.element(tile).bitOrAssign(bit)),

  fog_9: stamping((fog, tile, bit) => {
    const corner = tile.sub(SMALL_MAP + 1);
    Loop(3, ({ i: row }) => {
      Loop(3, ({ i }) => fog.element(corner.add(row.mul(SMALL_MAP)).add(i)).bitOrAssign(bit));
    });
  }),

  damage(workload) {
    const { reload, targets, ...fighter } = workload.start();
    const ids = spawnRows([Fighter, fighter], [Health, {}]);
    for (const [n, id] of ids.entries()) world.set(id, Fighter, { target: ids[targets[n]] });
    const step = kernel(world.query(Fighter), {}, (_, { target, wait, damage }) => {
      wait.subAssign(1);
      If(wait.lessThanEqual(0), () => {
        wait.assign(reload);
        target.edit(Health).hp.subAssign(damage);
      });
    });
    return { step, digest: () => look(ids, Health, 'hp') };
  },

  spawn_by_command: shooting((gunners, reload) =>
    kernel(gunners, {}, (_, p, { wait, aimX, aimY }) => {
      wait.subAssign(1);
      If(wait.lessThanEqual(0), () => {
        wait.assign(reload);
        const velocity = { x: aimX.mul(BULLET_SPEED), y: aimY.mul(BULLET_SPEED) };
        Spawn(Bullet, [Position, { x: p.x, y: p.y }], [Velocity, velocity]);
      });
    }),
  ),

  spawn_from_list: shooting((gunners, reload) => {
    const countDown = kernel(gunners, {}, (_, _p, { wait }) => {
      wait.subAssign(1);
      const ready = wait.lessThanEqual(0);
      If(ready, () => wait.assign(reload));
      return ready;
    });
    return () => {
      for (const id of countDown()) {
        const { x, y } = world.get(id, Position);
        const { aimX, aimY } = world.get(id, Gun);
        world.spawn(Bullet, Position.with({ x, y }), Velocity.with({ x: aimX * BULLET_SPEED, y: aimY * BULLET_SPEED }));
      }
    };
  }),

  sorted_sprites(workload) {
    const { x, y, ...sprite } = workload.start();
    spawnRows([Position, { x, y }], [Sprite, sprite]);
    const draw = pack(world.query(Position, Sprite), { left: 0 }, ({ left }, p, { size, image }) => ({
      values: [vec2(p), size, image],
      where: p.x.greaterThanEqual(left).and(p.x.lessThan(left.add(VIEW))),
      sortBy: p.y,
    }));
    const out = new Float32Array(SPRITE_FLOATS * x.length);
    let [steps, drawn] = [0, 0];
    const step = () => {
      drawn = draw(out, { left: cameraAt(++steps) });
    };
    return { step, digest: () => out.slice(0, SPRITE_FLOATS * drawn) };
  },

  call,
};

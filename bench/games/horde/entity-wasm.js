import { anyOf, defineComponent, f32, i32, ref, World } from 'entity-wasm';
import { float, grid, If, kernel, pack, parentId, vec2 } from 'entity-wasm/kernel';
import { fieldsIn, inPackOrder, instanceIn, tableOf } from '../tables.js';
import {
  BULLET,
  BURN,
  ENEMY,
  entryAngle,
  HERO,
  INSTANCE_FLOATS,
  instanceKey,
  PICKUP,
  SPRITES,
  shotAngle,
  shotSerial,
  TURRET,
} from './rules.js';

const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
const Velocity = defineComponent('Velocity', { x: f32(0), y: f32(0) });
const Sprite = defineComponent('Sprite', { size: f32(0), image: f32(0) });
const Serial = defineComponent('Serial', { serial: i32(0) });
const Mount = defineComponent('Mount', { distance: f32(0), angle: f32(0), spin: f32(0) });
const Aim = defineComponent('Aim', { angle: f32(0) });
const Turret = defineComponent('Turret', { wait: f32(0) });
const Enemy = defineComponent('Enemy', { health: f32(ENEMY.health) });
const Bullet = defineComponent('Bullet', { fuse: f32(0), victim: ref() });
const Burn = defineComponent('Burn', { target: ref(), left: f32(BURN.duration) });
const Pickup = defineComponent('Pickup', {});

const looks = Object.fromEntries(Object.entries(SPRITES).map(([name, sprite]) => [name, Sprite.with(sprite)]));

export function horde({ rim, capacity, start }) {
  const world = new World();
  const totals = { hits: 0, kills: 0, collected: 0 };
  const instances = new Float32Array(INSTANCE_FLOATS * capacity);
  const serialOf = (id) => world.get(id, Serial).serial;

  function spawnEnemy(x, y, serial) {
    world.spawn(Position.with({ x, y }), Velocity, Enemy, looks.enemy, Serial.with({ serial }));
  }

  function spawnBullet(x, y, angle, serial, fuse) {
    const velocity = Velocity.with({ x: BULLET.speed * Math.cos(angle), y: BULLET.speed * Math.sin(angle) });
    world.spawn(Position.with({ x, y }), velocity, Bullet.with({ fuse }), looks.bullet, Serial.with({ serial }));
  }

  const first = start();
  const mounts = [];
  for (const { parent, wait, serial, ...mount } of first.mounts) {
    const id = world.spawn(Position, Aim, Mount.with(mount), looks.mount, Serial.with({ serial }));
    if (wait) world.add(id, Turret.with({ wait }));
    if (parent >= 0) world.setParent(id, mounts[parent]);
    mounts.push(id);
  }
  for (const { x, y, serial } of first.enemies) spawnEnemy(x, y, serial);
  for (const { x, y, angle, serial, fuse } of first.bullets) spawnBullet(x, y, angle, serial, fuse);
  const hero = world.get(mounts[HERO], Position);

  const enemies = world.query(Position, Velocity, Enemy);
  const bullets = world.query(Position, Velocity, Bullet);
  const burns = world.query(Position, Burn);
  const pickups = world.query(Position, anyOf(Pickup));
  const sprites = world.query(Position, Sprite);
  const crowd = grid(world.query(Position, anyOf(Enemy)), { cell: ENEMY.reach }, (p) => ({ at: vec2(p) }));

  const turn = kernel(world.query(Position, Aim, Mount), {}, (_, p, aim, mount) => {
    const parentAngle = parentId.get(Aim).angle;
    mount.angle.assign(mount.angle.add(mount.spin).mod(2 * Math.PI));
    aim.angle.assign(parentAngle.add(mount.angle));
    vec2(p).assign(
      vec2(mount.distance, 0)
        .rotate(parentAngle)
        .add(vec2(parentId.get(Position))),
    );
  });

  const reload = kernel(world.query(Turret), {}, (_, { wait }) => {
    wait.subAssign(1);
    const ready = wait.lessThanEqual(0);
    If(ready, () => wait.assign(TURRET.reload));
    return ready;
  });

  const separate = kernel(enemies, {}, (_, p, v) => {
    const push = vec2(0).toVar();
    crowd.near(vec2(p), ENEMY.reach, (_id, other) => {
      const away = vec2(p).sub(vec2(other));
      push.addAssign(away.mul(float(ENEMY.reach).div(away.lengthSq().add(ENEMY.softening).sqrt()).sub(1)));
    });
    vec2(v).assign(push.mul(ENEMY.stiffness));
  });

  const strike = kernel(bullets, {}, (_, p, _v, { victim }) => {
    victim.assign(crowd.nearest(vec2(p), BULLET.reach));
    return victim.exists();
  });

  const findDead = kernel(world.query(Enemy), {}, (_, { health }) => health.lessThanEqual(0));

  const smoulder = kernel(burns, {}, (_, p, { target, left }) => {
    vec2(p).assign(vec2(target.get(Position)));
    left.subAssign(1);
    const orphaned = target.exists().not();
    return { orphaned, ended: left.lessThanEqual(0).and(orphaned.not()) };
  });

  const chase = kernel(enemies, { x: 0, y: 0 }, (goal, p, v, { health }) => {
    const to = vec2(goal).sub(vec2(p));
    const distance = to.length();
    vec2(v).addAssign(to.mul(float(ENEMY.speed).div(distance)));
    vec2(p).addAssign(vec2(v));
    If(distance.lessThan(ENEMY.fatalDistance), () => health.assign(0));
  });

  const fly = kernel(bullets, {}, (_, p, v, { fuse }) => {
    vec2(p).addAssign(vec2(v));
    fuse.subAssign(1);
    return fuse.lessThanEqual(0);
  });

  const attract = kernel(pickups, { x: 0, y: 0 }, (goal, p) => {
    const to = vec2(goal).sub(vec2(p));
    const distance = to.length();
    vec2(p).addAssign(to.mul(float(PICKUP.speed).div(distance)));
    return distance.lessThan(PICKUP.reach);
  });

  const draw = pack(sprites, {}, (_, p, { size, image }) => [vec2(p), size, image]);

  const systems = {
    hierarchy: () => turn(),
    fire(frame) {
      for (const id of reload()) {
        const { x, y } = world.get(id, Position);
        const { angle } = world.get(id, Aim);
        const turret = serialOf(id);
        for (let pellet = 0; pellet < TURRET.pellets; pellet++) {
          const serial = shotSerial(frame, turret, pellet);
          spawnBullet(x, y, shotAngle(angle, serial), serial, BULLET.fuse);
        }
      }
    },
    grid: () => crowd.update(),
    separate: () => separate(),
    hits() {
      const spent = strike();
      for (const id of spent) {
        const target = world.get(id, Bullet).victim;
        world.get(target, Enemy).health -= BULLET.damage;
        world.spawn(Position, Burn.with({ target }), looks.burn, Serial.with({ serial: serialOf(id) }));
      }
      totals.hits += world.destroyMany(spent);
    },
    deaths(frame) {
      const dead = findDead();
      for (const id of dead) {
        const { x, y } = world.get(id, Position);
        const serial = serialOf(id);
        const angle = entryAngle(serial, frame);
        world.spawn(Position.with({ x, y }), Pickup, looks.pickup, Serial.with({ serial }));
        spawnEnemy(rim * Math.cos(angle), rim * Math.sin(angle), serial);
      }
      totals.kills += world.destroyMany(dead);
    },
    burns() {
      const { orphaned, ended } = smoulder();
      world.destroyMany(orphaned);
      for (const id of ended) world.get(world.get(id, Burn).target, Enemy).health -= BURN.damage;
      world.destroyMany(ended);
    },
    chase: () => chase({ x: hero.x, y: hero.y }),
    bullets: () => world.destroyMany(fly()),
    pickups() {
      totals.collected += world.destroyMany(attract({ x: hero.x, y: hero.y }));
    },
    instances: () => draw(instances),
  };

  function look() {
    const burnRow = (id) => [world.get(world.get(id, Burn).target, Serial)?.serial, world.get(id, Burn).left];
    const spriteKey = (id) => instanceKey(world.get(id, Sprite).image, serialOf(id));
    const tables = {
      mounts: tableOf(mounts, serialOf, fieldsIn(world, Position)),
      enemies: tableOf(enemies, serialOf, fieldsIn(world, Position, Velocity, Enemy)),
      bullets: tableOf(bullets, serialOf, fieldsIn(world, Position, Velocity)),
      burns: tableOf(burns, serialOf, burnRow),
      pickups: tableOf(pickups, serialOf, fieldsIn(world, Position)),
      instances: tableOf(inPackOrder(sprites), spriteKey, instanceIn(instances, INSTANCE_FLOATS)),
    };
    return { tables, totals };
  }

  return { systems, look };
}

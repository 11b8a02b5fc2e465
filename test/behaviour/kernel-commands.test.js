// Spawn, Add, Remove and Destroy in a kernel's body.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, defineComponent, f32, i8, redefine, ref, u32, World } from 'entity-wasm';
import {
  Add,
  Destroy,
  entityId,
  grid,
  If,
  kernel,
  Loop,
  noEntity,
  Remove,
  Spawn,
  vec2,
  vec3,
} from 'entity-wasm/kernel';
import { Cargo, Frozen, fill, Health, Position, refuses, refusesUnchanged, Target, tags } from '../support/helpers.js';
import { storageOrder } from '../support/lists.js';

const Gun = defineComponent('Gun', { n: 0, on: true, at: ref() });
const Shot = defineComponent('Shot', { n: 0, speed: f32(3) });

function worldOfGuns(count, config) {
  const world = new World(config);
  for (let n = 1; n <= count; n++) world.spawn(Gun.with({ n }));
  return world;
}

const onGuns = (world, body, options) => kernel(world.query(Gun), {}, (_, gun) => body(gun), options);
const shotsOf = (world) => [...world.query(Shot)].map((id) => world.get(id, Shot).n);

/**
 * Makes two like worlds. One runs `body` as a kernel, and the other makes `calls` for each gun in id order, from its
 * values beforehand. They must end the same in every way, and `build` may fill a log that must be the same too.
 */
function agrees({ build, body, calls, rounds = 2, around = (_, run) => run() }) {
  const outcomes = [true, false].map((isKernel) => {
    const world = new World();
    const log = [];
    build(world, log);
    const byCalls = () => {
      const guns = [...world.query(Gun)].map((id) => ({ id, ...world.read(id, Gun) }));
      for (const gun of guns) calls(world, gun);
    };
    const run = isKernel ? onGuns(world, body) : byCalls;
    for (let round = 0; round < rounds; round++) around(world, run);
    const names = world.components.schemas().map(({ name }) => name);
    return { checksum: world.checksum(), order: storageOrder(world), names, log };
  });
  assert.deepEqual(outcomes[0], outcomes[1]);
  return outcomes[0];
}

test("commands run by the entity's id and then in program order, whatever the storage order", () => {
  const world = worldOfGuns(3);
  world.destroy(1);
  world.spawn(Gun.with({ n: 4 }));
  assert.deepEqual(storageOrder(world), [4, 2, 3]);
  onGuns(world, ({ n }) => {
    Spawn([Shot, { n }]);
    If(n.notEqual(3), () => Spawn([Shot, { n: n.negate() }]));
  })();
  assert.deepEqual(shotsOf(world), [2, -2, 3, 4, -4]);
});

test('a command in a loop or in near is given in each round', () => {
  const world = worldOfGuns(3);
  onGuns(world, ({ n }) => Loop(n, ({ i }) => Spawn([Shot, { n: n.mul(10).add(i) }])))();
  assert.deepEqual(shotsOf(world), [10, 20, 21, 30, 31, 32]);
  const crowd = grid(world.query(Shot), { cell: 4 }, ({ n }) => ({ at: vec2(n, 0) }));
  crowd.update();
  kernel(world.query(Gun), {}, (_, { n }) => crowd.near(vec2(n.mul(10), 0), 1.5, (id) => Destroy(id)))();
  assert.deepEqual(shotsOf(world), [32]);
});

test('every kind of field takes a node, and converts it as `with` does', () => {
  const Rich = defineComponent('Rich', {
    small: i8(),
    wide: u32(),
    on: false,
    flag: 0,
    owner: ref(),
    none: ref(),
    kept: 7,
    at: { x: f32(), y: f32(), z: f32(9) },
    size: [f32(), f32(), f32()],
    deep: { list: [ref(), true] },
    name: 'rich',
  });
  const world = worldOfGuns(1);
  const run = onGuns(world, ({ n }) => {
    const yes = n.equal(1);
    const values = { small: n.add(199.5), wide: n.negate(), on: yes, flag: yes, owner: entityId, none: noEntity };
    const groups = { at: vec2(n, 0.1), size: vec3(n, 2, 3), deep: { list: [entityId, yes.not()] } };
    Spawn([Rich, { ...values, ...groups, name: 'given' }], [Position, vec2(n, 5)]);
    Spawn([Position, { x: 0.1, y: n }]);
  });
  run();
  assert.deepEqual(world.read(2, Rich), {
    ...{ small: -56, wide: 2 ** 32 - 1, on: true, flag: 1, owner: 1, none: null, kept: 7, name: 'given' },
    ...{ at: { x: 1, y: Math.fround(0.1), z: 9 }, size: [1, 2, 3], deep: { list: [1, false] } },
  });
  assert.deepEqual(world.read(2, Position), { x: 1, y: 5 });
  assert.deepEqual(world.read(3, Position), { x: Math.fround(0.1), y: 1 });
});

test("a component's own nodes can be its values, as they are at that point of the body", () => {
  const world = new World();
  const Copy = defineComponent('Copy', { n: 0, on: false, at: ref() });
  world.spawn(Gun.with({ n: 4, at: world.spawn() }));
  onGuns(world, (gun) => {
    gun.n.addAssign(1);
    Spawn([Copy, gun]);
    gun.n.addAssign(1);
  })();
  assert.deepEqual(world.read(3, Copy), { n: 5, on: true, at: 1 });
});

test('two parts for one component merge, and the later value wins, be it a node or a constant', () => {
  const world = worldOfGuns(2);
  onGuns(world, ({ n }) => {
    Spawn([Position, { x: n, y: n }], Frozen, Position.with({ y: 8 }), Position);
    Spawn(Position.with({ x: 6, y: 7 }), [Position, { y: n }], [Position, { y: n.add(1) }]);
  })();
  const values = [...world.query(Position)].flatMap((id) => Object.values(world.read(id, Position)));
  assert.deepEqual(values, [1, 8, 6, 2, 2, 8, 6, 3]);
});

test('each entity gets its own copy of data, and its own run of a factory', () => {
  let made = 0;
  const Mesh = defineComponent('Mesh', { mesh: () => ++made, n: 0 });
  const world = worldOfGuns(2);
  const items = ['gem'];
  const run = onGuns(world, ({ n }) => Spawn([Cargo, { items }], [Mesh, { n }]));
  items.push('too late');
  assert.equal(made, 0);
  run();
  world.get(3, Cargo).items.push('key');
  assert.deepEqual(world.get(4, Cargo).items, ['gem']);
  assert.deepEqual(
    [world.read(3, Mesh), world.read(4, Mesh)],
    [
      { mesh: 1, n: 1 },
      { mesh: 2, n: 2 },
    ],
  );
});

test('a command on a dead entity or on none is skipped, and leaves the resources alone', () => {
  const world = worldOfGuns(2);
  world.setResource(Health);
  world.get(1, Gun).at = 2;
  const run = onGuns(world, ({ at }) => {
    Destroy(at);
    Destroy(at);
    Add(at, Cargo);
    Add(at, Health.with({ hp: 1 }));
    Remove(at, Health);
  });
  for (let round = 0; round < 2; round++) run();
  assert.deepEqual([...world.entities()], [1]);
  assert.equal(world.getResource(Health).hp, 100);
  assert.equal(world.components.has(Cargo), false);
});

test('an entity that an earlier command has destroyed still gives its own, and a ref to it is null', () => {
  const world = worldOfGuns(2);
  world.get(1, Gun).at = 2;
  onGuns(world, ({ at }) => {
    Destroy(at);
    Spawn([Target, { id: entityId }]);
  })();
  assert.deepEqual([world.read(3, Target), world.read(4, Target)], [{ id: 1 }, { id: null }]);
});

test('commands come after the writes, and the lists and totals are from before them', () => {
  const world = worldOfGuns(5000);
  const seen = [];
  world.onDestroy((id) => seen.push(world.get(id, Gun).n + world.get(5000, Gun).n));
  const { ran, count } = onGuns(world, ({ n, on }) => {
    If(n.equal(1), () => Destroy(entityId));
    n.mulAssign(2);
    Spawn(Gun);
    return { ran: on, count: n.greaterThan(0).count() };
  })();
  assert.deepEqual([seen, ran.length, ran[0], count, world.count], [[10002], 5000, 1, 5000, 9999]);
});

test('making a kernel registers nothing, and nor does a command that no entity gives', () => {
  const world = worldOfGuns(1);
  const state = () => [world.checksum(), world.components.count, world.stats().usedBytes];
  const before = state();
  const run = onGuns(world, ({ n }) => {
    If(n.lessThan(0), () => {
      Spawn([Shot, { n }], Cargo);
      Add(entityId, Health);
    });
    Remove(entityId, Position);
  });
  run();
  assert.deepEqual(state(), before);
});

const Owned = defineComponent('Owned', { by: ref({ onDead: 'destroy' }) });
const Aims = defineComponent('Aims', { at: ref({ onDead: 'remove' }), note: '' });
const Wide = defineComponent('Wide', { cells: Array.from({ length: 40 }, () => f32(1)) });

/** Every command, among entities that hold data, react to deaths, and had better move when they gain Wide. */
const MIXED = {
  build(world) {
    const kinds = tags(5);
    for (let n = 1; n <= 3000; n++) {
      const gun = Gun.with({ n, at: n - 3 });
      const owner = n % 11 === 0 ? [Owned.with({ by: n - 1 })] : [];
      const aims = n % 13 === 0 ? [Aims.with({ at: n - 2, note: `${n}` })] : [];
      world.spawn(gun, kinds[n % 5], ...owner, ...(n > 2000 ? aims : []));
    }
  },
  body({ n, at }) {
    const every = (period, action) => If(n.mod(period).equal(0), action);
    every(2, () => Spawn([Shot, { n }], [Owned, { by: entityId }]));
    every(3, () => Spawn([Position, { y: n }], Shot));
    every(5, () => Add(at, [Wide, { cells: [n] }]));
    every(7, () => Destroy(at));
    every(8, () => Add(entityId, [Owned, { by: at }], Frozen));
    every(9, () => Remove(at, Owned));
    every(10, () => Remove(at, Aims));
    every(50, () => Add(entityId, Disabled));
    every(500, () => Spawn([Aims, { at, note: 'new' }]));
  },
  calls(world, { id, n, at }) {
    const add = (to, ...parts) => world.isAlive(to) && world.add(to, ...parts);
    if (n % 2 === 0) world.spawn(Shot.with({ n }), Owned.with({ by: id }));
    if (n % 3 === 0) world.spawn(Position.with({ y: n }), Shot);
    if (n % 5 === 0) add(at, Wide.with({ cells: [n] }));
    if (n % 7 === 0) world.destroy(at);
    if (n % 8 === 0) add(id, Owned.with({ by: at }), Frozen);
    if (n % 9 === 0) world.remove(at, Owned);
    if (n % 10 === 0) world.remove(at, Aims);
    if (n % 50 === 0) add(id, Disabled);
    if (n % 500 === 0) world.spawn(Aims.with({ at, note: 'new' }));
  },
};

test('commands give the ids, placement and cascades that the ordinary calls give', () => {
  agrees(MIXED);
});

test('so do long runs of like spawns, which fill gaps, cross pages and make the index grow', () => {
  const Bolt = defineComponent('Bolt', { small: i8(), on: false, by: ref(), ahead: ref(), kept: 7 });
  const around = (world, run) => {
    run();
    world.destroyMany([...world.query(Bolt)].filter((id) => id % 3 === 0));
  };
  // The second is an id that one of the spawns will get.
  for (const ahead of [1, 3500]) {
    agrees({
      build(world) {
        for (let n = 1; n <= 2500; n++) world.spawn(Gun.with({ n, at: n - 3 }));
        world.destroy(2000);
      },
      body: ({ n, at }) =>
        Spawn(Frozen, Shot, [Bolt, { small: n, on: n.mod(2).equal(0), by: at, ahead }], [Position, { y: n }]),
      calls(world, { n, at }) {
        world.spawn(Frozen, Shot, Bolt.with({ small: n, on: n % 2 === 0, by: at, ahead }), Position.with({ y: n }));
      },
      rounds: 4,
      around,
    });
  }
});

test('so they do under a loop, where no entity may move', () => {
  const once = defineComponent('Once', {});
  const around = (world, run) => {
    world.spawn(once);
    world.query(once).each(() => run());
  };
  agrees({ ...MIXED, around });
});

test('so they do with each kind of hook, which runs in the same order and sees the same world', () => {
  const subscribers = [
    (world, hook) => world.onAdd(Position, hook),
    (world, hook) => world.onAdd(Wide, hook),
    (world, hook) => world.onRemove(Owned, hook),
    (world, hook) => world.onDestroy(hook),
  ];
  for (const subscribe of subscribers) {
    const build = (world, log) => {
      MIXED.build(world);
      subscribe(world, (id) => {
        log.push(id, world.count);
        if (id % 4 === 0) world.spawn(Shot.with({ speed: id }));
        if (id % 6 === 0) world.destroy(id - 5);
      });
    };
    assert.ok(agrees({ ...MIXED, build }).log.length > 0);
  }
});

test('so they do when the kernel is called in a hook, in the midst of a cascade', () => {
  const around = (world, run) => {
    const first = world.spawn();
    for (let i = 0; i < 3; i++) world.spawn(Owned.with({ by: first }));
    const stop = world.onDestroy((id) => {
      if (id !== first + 1) return;
      stop();
      run();
      assert.ok(world.isAlive(first + 2));
    });
    world.destroy(first);
  };
  agrees({ ...MIXED, around });
});

test('an ordinary spawn keeps its own values, before and after commands', () => {
  const world = worldOfGuns(2);
  const run = onGuns(world, ({ n }) => Spawn([Shot, { n }]));
  const part = Shot.with({ n: 9 });
  for (let round = 0; round < 2; round++) {
    world.spawn(part);
    run();
  }
  assert.deepEqual(shotsOf(world), [9, 1, 2, 9, 1, 2]);
});

test('a hook that comes or goes takes effect at the next command', () => {
  const world = worldOfGuns(4);
  const seen = [];
  const run = onGuns(world, () => {
    Spawn(Frozen);
    Spawn(Shot);
  });
  run();
  const stop = world.onAdd(Frozen, () => {
    stop();
    const stopShots = world.onAdd(Shot, (id) => seen.push(id) === 2 && stopShots());
  });
  run();
  assert.deepEqual([seen, world.count], [[14, 16], 20]);
});

test('a hook may call the same kernel, whose commands then run first', () => {
  const world = worldOfGuns(3);
  const run = kernel(world.query(Gun), { add: 0 }, ({ add }, { n, on }) => {
    Spawn([Shot, { n: n.add(add) }]);
    return on;
  });
  world.onAdd(Shot, (id) => world.get(id, Shot).n === 2 && run({ add: 10 }, [1, 3]));
  assert.deepEqual([...run()], [1, 2, 3]);
  assert.deepEqual(shotsOf(world), [1, 2, 11, 13, 3]);
});

test('an Add to an entity that is being destroyed is skipped', () => {
  const world = worldOfGuns(2);
  const run = onGuns(world, () => Add(entityId, Frozen));
  const seen = [];
  world.onDestroy(() => {
    run();
    seen.push(...world.query(Frozen));
  });
  world.destroy(1);
  assert.deepEqual(seen, [2]);
});

test('the first error of a hook or a factory is thrown once all the commands are done', () => {
  const world = worldOfGuns(3);
  let made = 0;
  const Flaky = defineComponent('Flaky', { mesh: () => assert.notEqual(++made, 2) ?? made });
  world.onAdd(Shot, (id) => assert.fail(`shot ${id}`));
  const run = onGuns(world, ({ n }) => {
    Spawn([Shot, { n }]);
    Spawn(Flaky);
  });
  assert.throws(run, { message: 'shot 4' });
  assert.deepEqual([shotsOf(world), world.query(Flaky).count], [[1, 2, 3], 2]);
});

test('a hook that resets the world drops the commands that are left', () => {
  for (const reset of [(world) => world.clear(), (world, snapshot) => world.restore(snapshot)]) {
    const world = worldOfGuns(3);
    const snapshot = world.snapshot();
    let checksum;
    world.onAdd(Shot, () => {
      reset(world, snapshot);
      checksum = world.checksum();
    });
    const ran = onGuns(world, ({ on }) => {
      Spawn(Shot);
      Destroy(entityId);
      return on;
    })();
    assert.deepEqual([world.checksum(), [...ran]], [checksum, [1, 2, 3]]);
  }
});

test('commands replay exactly after a restore', () => {
  const world = new World();
  MIXED.build(world);
  const run = onGuns(world, MIXED.body);
  const snapshot = world.snapshot();
  const play = () => {
    world.restore(snapshot);
    run();
    run();
    return [world.checksum(), storageOrder(world)];
  };
  assert.deepEqual(play(), play());
});

test('a command takes the defaults of a redefined component, and is refused once that has other fields', () => {
  const world = worldOfGuns(2);
  const run = onGuns(world, ({ n }) => {
    n.addAssign(1);
    Spawn([Shot, { n }]);
  });
  run();
  const Faster = defineComponent('Shot', { speed: f32(8), n: 0 });
  redefine(world, [Faster]);
  run();
  assert.deepEqual(
    [world.read(5, Faster), world.read(6, Faster)],
    [
      { n: 3, speed: 8 },
      { n: 4, speed: 8 },
    ],
  );
  onGuns(world, ({ n }) => Spawn([Shot, { n, speed: n }], Faster.with({ speed: 1 })))();
  assert.deepEqual(world.read(8, Faster), { n: 4, speed: 1 });
  redefine(world, [defineComponent('Shot', { other: 0 })]);
  refusesUnchanged(world, 'COMPONENT_NAME_CONFLICT', run, /Shot/);
});

test('two parts merge once a redefinition has made them one component', () => {
  const world = worldOfGuns(3);
  const Twin = defineComponent('Shot', { n: 0, speed: f32(3) });
  const run = onGuns(world, ({ n }) => Spawn([Shot, { n }], [Twin, { speed: n }]));
  world.spawn(Shot);
  redefine(world, [Twin]);
  run();
  assert.deepEqual(world.read(7, Twin), { n: 3, speed: 3 });
  assert.deepEqual(world.read(6, Twin), { n: 2, speed: 2 });
});

test('in a full world a spawn fails, and the commands after it are still carried out', () => {
  const world = worldOfGuns(3, { initialMemory: 2 ** 20, maxMemory: 2 ** 20 });
  const run = onGuns(
    world,
    () => {
      Spawn(Wide);
      Destroy(entityId);
    },
    { name: 'fire' },
  );
  fill(world, Position);
  const { count } = world;
  refuses('OUT_OF_MEMORY', run, /"fire"/);
  assert.deepEqual([world.count, world.components.has(Wide)], [count - 3, false]);
});

test('a command may have thousands of nodes, and a body thousands of commands', () => {
  const Huge = defineComponent('Huge', { cells: Array.from({ length: 3000 }, () => f32()) });
  const world = worldOfGuns(3);
  onGuns(world, ({ n }) => Spawn([Huge, { cells: new Array(3000).fill(n) }]))();
  assert.deepEqual(world.read(6, Huge).cells, new Array(3000).fill(3));
  onGuns(world, ({ n }) => {
    for (let speed = 0; speed < 4000; speed++) Spawn([Shot, { n, speed }]);
  })();
  assert.deepEqual(world.read(12006, Shot), { n: 3, speed: 3999 });
});

test('commands grow the memory as they need', () => {
  const world = worldOfGuns(20000, { initialMemory: 2 ** 18 });
  world.spawn(Wide);
  const { reservedBytes } = world.stats();
  onGuns(world, ({ n }) => Spawn([Wide, { cells: [n] }]))();
  assert.ok(world.stats().reservedBytes > reservedBytes);
  assert.equal(world.get(40001, Wide).cells[0], 20000);
});

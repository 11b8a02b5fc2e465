// Peers in lockstep make the same changes, and nothing else that they do may show in the order of their loops.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, load, save, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { KINDS, MARKS, pagesOf, play } from '../support/crowd.js';
import { Health, Position, refuses, smallWorld, tags } from '../support/helpers.js';

/** One page of it takes more than the room that `chunks` sets aside. */
const Wide = defineComponent('Wide', Object.fromEntries(Array.from({ length: 2500 }, (_, i) => [`f${i}`, 0])));

const usual = play(smallWorld());

// A failing deepEqual would take long to print the difference between two such lists.
function assertSameOrder(order, wanted) {
  const firstDifference = wanted.findIndex((id, i) => order[i] !== id);
  assert.deepEqual([order.length, firstDifference], [wanted.length, -1]);
}

const hasNoEffect = (beforeFrame) => assertSameOrder(play(smallWorld(), beforeFrame), usual);

const rolledBack = (action) => (world, frame) => {
  const snapshot = world.snapshot();
  action(world, frame);
  world.restore(snapshot);
};

/** Runs `action` once while memory cannot grow, if the world has an entity. */
function pinned(world, action) {
  let calls = 0;
  world.query().chunks(() => calls++ || action());
}

test('the game that these tests play does not end up in id order', () => {
  assert.ok(usual.length > 15_000 && usual.filter((id, i) => id < usual[i - 1]).length > 40);
});

test('loop order does not depend on the order of registration', () => {
  hasNoEffect((world) => {
    for (const component of [Health, ...MARKS, ...KINDS, Position].reverse()) world.components.register(component);
  });
});

test('loop order does not depend on components first used in a frame that was rolled back', () => {
  hasNoEffect(rolledBack((world) => world.spawn(Health)));
  hasNoEffect(rolledBack((world, frame) => world.spawnMany(3000, Position, KINDS[39 - frame])));
});

test('loop order does not depend on type strings first used in a frame that was rolled back', () => {
  hasNoEffect(
    rolledBack((world, frame) => {
      for (let i = 600; i >= 0; i--) world.spawnObject(`type ${i + 600 * frame}`, {}, Position);
    }),
  );
});

test('loop order does not depend on what came before a clear', () => {
  const world = smallWorld();
  for (const kind of KINDS.toReversed()) world.spawnMany(300, kind, Health);
  world.clear();
  assertSameOrder(play(world), usual);
});

test('loop order does not depend on a spawnMany that was refused', () => {
  hasNoEffect((world, frame) => {
    const spawn = () => world.spawnMany(world.stats().reservedBytes / 8, Position, KINDS[frame]);
    pinned(world, () => refuses('MEMORY_PINNED', spawn));
  });
});

test('loop order does not depend on a spawnMany that was refused for its columns', () => {
  const Heavy = defineComponent('Heavy', Object.fromEntries(Array.from({ length: 64 }, (_, i) => [`f${i}`, 0])));
  const [world, peer] = [smallWorld(), smallWorld()];
  for (const each of [world, peer]) each.spawn(Position);
  pinned(world, () => refuses('MEMORY_PINNED', () => world.spawnMany(50_000, Position, Heavy)));
  const spawnHeavy = (each) => each.spawn(Position, Heavy);
  assertSameOrder(play(world, spawnHeavy), play(peer, spawnHeavy));
});

test('loop order does not depend on spawns that were refused', () => {
  const [world, peer] = [smallWorld(), smallWorld()];
  for (const each of [world, peer]) each.spawn(Position);
  pinned(world, () => {
    for (let i = 0; i < 300; i++) refuses('MEMORY_PINNED', () => world.spawn(Position, Wide));
  });
  const spawnWide = (each, frame) => frame === 3 && each.spawn(Position, Wide);
  assertSameOrder(play(world, spawnWide), play(peer, spawnWide));
});

test('loop order does not depend on a merging load that was refused', () => {
  const source = new World();
  for (const kind of KINDS) source.spawnMany(200, Position, kind);
  source.spawn(Position, Wide);
  const text = save(source);
  const merge = (world) => load(world, text, { components: [Position, Wide, ...KINDS], merge: true });
  hasNoEffect((world, frame) => frame === 1 && pinned(world, () => refuses('MEMORY_PINNED', () => merge(world))));
});

test('loop order does not depend on frozen objects that spawnObject refused', () => {
  hasNoEffect((world, frame) => {
    for (let i = 0; i < 300; i++) {
      refuses('INVALID_ARGUMENT', () => world.spawnObject(`type ${8 * frame}`, Object.freeze({}), Position), /frozen/);
    }
  });
});

test('loop order does not depend on hooks that only watch', () => {
  let calls = 0;
  const count = () => calls++;
  hasNoEffect((world, frame) => {
    if (frame > 0) return;
    world.onDestroy(count);
    for (const component of [...MARKS, ...KINDS]) world.onAdd(component, count);
    for (const component of [...MARKS, ...KINDS]) world.onRemove(component, count);
  });
  assert.ok(calls > 8000);
});

test('loop order does not depend on queries, kernels, checksums and saves', () => {
  hasNoEffect((world, frame) => {
    for (const component of [...tags(70), ...KINDS.toReversed()].slice(3)) world.query(component).each(() => {});
    kernel(world.query(Position, KINDS[frame]), {}, (_, p) => p.x.lessThan(1))();
    world.query(Position).ids();
    world.checksum();
    if (frame === 1) save(world);
  });
});

test('loop order does not depend on snapshots, taken or restored', () => {
  hasNoEffect((world) => world.snapshot());
  hasNoEffect((world) => world.restore(world.snapshot()));
});

test('loop order does not depend on initialMemory or maxMemory', () => {
  for (const config of [{}, { initialMemory: 2 ** 20, maxMemory: 2 ** 24 }]) {
    assertSameOrder(play(new World(config)), usual);
  }
});

test('the order after a replacing load follows from the save alone', () => {
  const [fresh, used] = [smallWorld(), smallWorld()];
  for (const kind of KINDS.toReversed()) used.spawn(kind);
  play(used);
  const text = save(used);
  for (const world of [fresh, used]) load(world, text, { components: [Position, ...KINDS, ...MARKS] });
  assertSameOrder(pagesOf(used).flat(), pagesOf(fresh).flat());
});

// npm run soak -- [OPERATIONS]: mixed operations with 10,000 entities alive. Fails unless memory stays level.
import assert from 'node:assert/strict';
import { defineComponent, f32, ofType, ref, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { seeded } from './random.js';

const TOTAL = Number(process.argv[2] ?? 1e8);
const ALIVE = 10_000;
const STAGES = 10;

const Position = defineComponent('Position', { x: f32(), y: f32() });
const Target = defineComponent('Target', { id: ref() });
const Cargo = defineComponent('Cargo', { items: [1, 2], mesh: () => ({}) });
const tags = Array.from({ length: 12 }, (_, i) => defineComponent(`Tag${i}`, {}));
const components = [Position, Target, Cargo, ...tags];

const world = new World();
const random = seeded(1);
const ids = world.spawnMany(ALIVE, Position);
const anyId = () => ids[random(ALIVE)];
const anyComponent = () => components[random(components.length)];
const drift = kernel(world.query(Position), {}, (_, position) => position.x.addAssign(1));
const snapshot = world.snapshot();
world.onRemove(Cargo, (id) => assert.equal(world.get(id, Cargo).items.length, 2));

const replace = (spawn) => (n) => {
  const at = random(ALIVE);
  world.destroy(ids[at]);
  ids[at] = spawn(n);
};

const operations = [
  // The common kind changes as time goes by.
  replace((n) => world.spawn(Position, tags[(n >> 18) % tags.length])),
  replace((n) => world.spawnObject(`type ${n}`, {}, anyComponent())),
  () => world.add(anyId(), anyComponent()),
  () => world.remove(anyId(), anyComponent()),
  () => (world.getOrAdd(anyId(), Target).id = anyId()),
  // A parent is older than its child, so there is never a cycle.
  () => {
    const [a, b] = [anyId(), anyId()];
    world.setParent(Math.max(a, b), a === b ? null : Math.min(a, b));
  },
  () => (random(4) ? world.enable(anyId()) : world.disable(anyId())),
];

function bulk(n) {
  drift();
  world.query(Position).chunks(({ rows }, { y }) => y[rows[0]]++);
  world.query(ofType(`type ${n - 1}`)).addAll(anyComponent());
  world.query().removeAll(anyComponent());
  world.restore(world.snapshot(snapshot));
}

const levels = [];
for (let n = 0; levels.length < STAGES; ) {
  for (const end = (TOTAL * (levels.length + 1)) / STAGES; n < end; n++) {
    if (n % 20_000 === 0) bulk(n);
    else operations[random(operations.length)](n);
  }
  globalThis.gc();
  const level = { operations: n, alive: world.count, ...world.stats(), heapBytes: process.memoryUsage().heapUsed };
  levels.push(level);
  console.log(JSON.stringify(level));
}

const peak = (some, key) => Math.max(...some.map((level) => level[key]));
for (const key of ['usedBytes', 'reservedBytes', 'heapBytes']) {
  const [early, late] = [peak(levels.slice(0, STAGES / 2), key), peak(levels.slice(STAGES / 2), key)];
  assert.ok(late <= 1.25 * early, `${key} rose from ${early} to ${late}`);
}
assert.equal(world.count, ALIVE);
console.log('Memory stayed level.');

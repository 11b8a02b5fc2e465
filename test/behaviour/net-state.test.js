import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { defineComponent, f32, load, redefine, save, World } from 'entity-wasm';
import { grid, vec2 } from 'entity-wasm/kernel';
import { diff, exportState, importState, mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import {
  Cargo,
  Frozen,
  fill,
  Health,
  Position,
  refuses,
  refusesUnchanged,
  smallWorld,
  Target,
} from '../support/helpers.js';
import { forged, section } from '../support/net/forge.js';

const components = [Position, Health, Cargo, Frozen, Target];

function copyOf(source, options) {
  const world = new World();
  importState(world, exportState(source, options), { components, ...options });
  return world;
}

function sample() {
  const world = new World();
  for (let i = 0; i < 6; i++)
    world.spawn(Position.with({ x: i }), ...(i % 2 ? [Health] : [Cargo.with({ items: [i] })]));
  for (const child of [3, 2]) world.setParent(child, 1);
  world.setResource(Target.with({ id: 4 }));
  return world;
}

test('an import is a reset: it runs only onReset, keeps ids, and leaves no local component', () => {
  const Mark = defineComponent('Mark', {}, { local: true });
  const [source, world, log] = [sample(), new World(), []];
  source.add(1, Mark);
  const old = world.get(world.spawn(Position, Mark), Position);
  world.onAdd(Position, () => log.push('add'));
  world.onDestroy(() => log.push('destroy'));
  world.onReset(() => log.push(world.count));
  importState(world, exportState(source).buffer, { components });
  assert.deepEqual([log, world.checksum(), world.query(Mark).count, world.spawn()], [[6], source.checksum(), 0, 7]);
  refuses('ENTITY_NOT_ALIVE', () => old.x, /Position/);
});

test('objects and attachments go as in a save', () => {
  class Ship {}
  const Look = defineComponent('Look', { mesh: () => ({ fresh: true }) });
  const source = new World();
  const ship = Object.assign(new Ship(), { hull: 3 });
  for (const type of ['ship', 'flagship']) source.spawnObject(type, ship, Look.with({ mesh: {} }), Cargo);
  source.get(1, Cargo).any = { escort: ship };
  refuses('NOT_SERIALIZABLE', () => exportState(source), /Ship.*objects.save/);
  const objects = { save: ({ hull }) => hull, load: (hull) => Object.assign(new Ship(), { hull }) };
  const world = new World();
  importState(world, exportState(source, { objects }), { components: [Look, Cargo], objects });
  assert.deepEqual(world.object(1), ship);
  assert.ok(world.object(2) === world.object(1) && world.get(1, Cargo).any.escort === world.object(1));
  assert.deepEqual([world.get(1, Look).mesh, world.checksum()], [{ fresh: true }, source.checksum()]);
});

test('exporting a snapshot leaves the live world, its Fields, loops, grids and watchers alone', () => {
  const world = sample();
  const [snapshot, then] = [world.snapshot(), world.checksum()];
  world.destroy(1);
  world.spawnObject('ship', {}, Position);
  const [fields, watcher, crowd] = [
    world.get(2, Position),
    watch(world.query(Position)),
    grid(world.query(Position), { cell: 4 }, (p) => ({ at: vec2(p) })),
  ];
  watcher.poll();
  crowd.update();
  world.onReset(assert.fail);
  const [now, copies] = [world.checksum(), []];
  world.query(Position).each(() => copies.push(copyOf(snapshot).checksum()));
  assert.deepEqual(copies, Array(6).fill(then));
  assert.deepEqual(
    [world.checksum(), fields.x, Object.values(watcher.poll()).join(''), crowd.within({ x: 0, y: 0 }, 99).length],
    [now, 1, '', 6],
  );
  redefine(world, [defineComponent('Health', { shield: 0 })]);
  refuses('INVALID_ARGUMENT', () => exportState(snapshot), /redefine/);
});

test('a snapshot can be exported under chunks(), whose columns stay live', () => {
  const world = sample();
  const [snapshot, then] = [world.snapshot(), world.checksum()];
  world.query(Position).chunks(({ rows }, { x }) => {
    x[rows[0]] = 40;
    assert.equal(copyOf(snapshot).checksum(), then);
    x[rows[0]] += 2;
  });
  assert.equal(world.get(1, Position).x, 42);
});

test('a snapshot gives the bytes that its world gave, whichever were exported before it', () => {
  const small = new World({ maxMemory: 2 ** 20 });
  const large = smallWorld();
  small.spawnObject('ship', { hull: 3 }, Cargo.with({ items: [1] }));
  large.spawnMany(100_000, Health, Position);
  const cases = [small, large, sample()].map((world) => ({ bytes: exportState(world), snapshot: world.snapshot() }));
  large.clear();
  small.get(1, Cargo).items.push(2);
  small.spawn(Frozen);
  for (const { bytes, snapshot } of [...cases, ...cases]) assert.deepEqual(exportState(snapshot), bytes);
});

test('exports of snapshots share one memory, and say so if the engine refuses it', {
  skip: !globalThis.WebAssembly,
}, (t) => {
  const snapshots = [18, 20, 22].map((bits) => new World({ maxMemory: 2 ** bits }).snapshot());
  const largest = new World({ maxMemory: 2 ** 31 }).snapshot();
  const memory = t.mock.method(WebAssembly, 'Memory');
  for (let i = 0; i < 200; i++) exportState(snapshots[i % snapshots.length]);
  assert.ok(memory.mock.callCount() <= snapshots.length);
  memory.mock.mockImplementation(
    class {
      constructor() {
        throw new RangeError('could not allocate memory');
      }
    },
  );
  refuses('OUT_OF_MEMORY', () => exportState(largest), /^exportState/);
  memory.mock.restore();
  assert.equal(copyOf(largest).count, 0);
});

test('a snapshot of a full world can be exported', () => {
  const world = new World({ maxMemory: 2 ** 21 });
  fill(world, Position);
  assert.equal(copyOf(world.snapshot()).checksum(), world.checksum());
});

test('a world with gaps between its pages, and one with nothing, come across', () => {
  const world = new World();
  assert.equal(copyOf(world).checksum(), world.checksum());
  world.destroyMany(world.spawnMany(5000, Position).subarray(0, 4990));
  const copy = copyOf(world);
  for (const each of [world, copy]) each.spawnMany(3000, Health);
  assert.deepEqual(diff(world, copy), []);
});

test('every damaged bit and every cut is refused, and changes nothing', () => {
  const [bytes, world] = [exportState(sample()), sample()];
  for (let at = 0; at < bytes.length; at++) {
    for (const damaged of [bytes.with(at, bytes[at] ^ (1 << (at % 8))), bytes.subarray(0, at)]) {
      refusesUnchanged(world, 'INVALID_MESSAGE', () => importState(world, damaged), /damaged/);
    }
  }
});

test('another version, other components and the wrong kind of message are named', () => {
  const [bytes, world] = [exportState(sample()), new World()];
  const attempt = (message, list, pattern) =>
    refusesUnchanged(world, 'INVALID_MESSAGE', () => importState(world, message, { components: list }), pattern);
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  attempt(
    forged(bytes, (preface) => void preface.splice(1, 1, '9.9.9')),
    components,
    new RegExp(`"9.9.9".*${version}`),
  );
  attempt(bytes, [Cargo, Target, defineComponent('Health', { hp: f32() })], /"Health", "Position";/);
  attempt(replicate(sample().query(), { components }).encode(), components, /apply/);
  refuses('INVALID_MESSAGE', () => mirror(new World(), { components }).apply(bytes), /importState/);
  refuses('INVALID_ARGUMENT', () => importState(world, [...bytes]), /Uint8Array.*array/);
  refuses('INVALID_ARGUMENT', () => exportState('world'), /a World/);
});

test('a small message cannot claim much memory', () => {
  const world = smallWorld();
  const bytes = exportState(sample());
  const noSpawnCounts = 0;
  const claims = [
    section(0, [noSpawnCounts], 2 ** 32 - 1),
    section(0, [2 ** 30]),
    section(0, [noSpawnCounts, ...Array(500).fill(1)]),
    section(0, [noSpawnCounts, 2 ** 30]),
  ];
  for (const claim of claims)
    refuses('INVALID_MESSAGE', () =>
      importState(
        world,
        forged(bytes, () => claim),
        { components },
      ),
    );
  assert.equal(world.stats().reservedBytes, 2 ** 18);
});

test('a state that does not fit is refused whole', () => {
  const [source, world] = [new World(), new World({ maxMemory: 2 ** 21 })];
  source.spawnMany(70_000, Position, Health);
  world.spawn(Frozen);
  refusesUnchanged(
    world,
    'OUT_OF_MEMORY',
    () => importState(world, exportState(source), { components }),
    /^importState/,
  );
});

test('diff names an error of one bit', () => {
  const [a, b] = [sample(), sample()];
  b.query(Position).chunks(({ rows }, { x }) => {
    new Uint32Array(x.buffer, x.byteOffset)[rows[4]] ^= 1;
  });
  assert.deepEqual(diff(a, b), [{ id: 5, what: 'Position.x', a: 4, b: 4 + 2 ** -21 }]);
});

test('diff reports each thing that a checksum covers, and nothing else', () => {
  const Look = defineComponent('Look', { mesh: () => ({}) });
  const Mark = defineComponent('Mark', {}, { local: true });
  const after = (change, both = () => {}) => {
    const [a, b] = [sample(), sample()];
    for (const world of [a, b]) both(world);
    change(b, a);
    const found = diff(a, b);
    assert.equal(found.length === 0, a.checksum() === b.checksum());
    return found.map(Object.values);
  };
  assert.deepEqual(
    after((w) => w.destroy(6)),
    [[6, 'alive', true, false]],
  );
  assert.deepEqual(
    after((w) => w.destroy(w.spawn())),
    [[null, 'nextId', 7, 8]],
  );
  assert.deepEqual(
    after((w) => w.remove(2, Health)),
    [[2, 'Health', true, false]],
  );
  assert.deepEqual(
    after((w) => w.disable(1)),
    [[1, 'Disabled', false, true]],
  );
  assert.deepEqual(
    after((w) => w.set(1, Position, { x: -0 })),
    [[1, 'Position.x', 0, -0]],
  );
  assert.deepEqual(
    after((w) => w.get(3, Cargo).items.push(9)),
    [[3, 'Cargo.items', [2], [2, 9]]],
  );
  assert.deepEqual(
    after((w) => w.setParent(2, 1, 0)),
    [[1, 'children', [3, 2], [2, 3]]],
  );
  assert.deepEqual(
    after((w) => w.setParent(6, 5)),
    [
      [5, 'children', [], [6]],
      [6, 'parent', null, 5],
    ],
  );
  assert.deepEqual(
    after((w) => w.setResource(Target)),
    [[null, 'Target.id', 4, null]],
  );
  assert.deepEqual(
    after((b, a) => [a.spawnObject('a', {}), b.spawnObject('b', {})]),
    [[7, 'type', 'a', 'b']],
  );
  assert.deepEqual(
    after(
      (w) => w.add(1, Mark),
      (w) => w.spawnObject('a', { w }, Look, Health.with({ hp: Number.NaN })),
    ),
    [],
  );
});

test("diff stops at its limit, and says 'order' when only that differs", () => {
  const [world, loaded] = [sample(), new World()];
  assert.deepEqual(
    [2, 0, Infinity].map((limit) => diff(world, loaded, limit).length),
    [2, 0, 8],
  );
  load(loaded, save(world), { components, migrate: (document) => delete document.storage });
  assert.deepEqual(diff(world, loaded), [{ id: null, what: 'order', a: 1, b: 2 }]);
  refuses('INVALID_ARGUMENT', () => diff(world, loaded, -1));
});

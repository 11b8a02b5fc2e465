// The inspector's module, against lists made through World.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { api, inner, storeOf } from '../support/checked-build.js';

const { Scanner } = inner('inspector/scanner.js');
const { filterOf } = inner('schema/terms.js');
const { internalsOf } = inner('core/internal.js');
const scannerOf = (world) => new Scanner(internalsOf('test', world));
const Marked = api.defineComponent('Marked', {});

/** Rows are reused, so ids lie in no order, and they end at the highest that there is. */
function tangledWorld(seed, count) {
  const world = new api.World();
  const random = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 4 * count });
  const pick = (list) => list[random.pop() % list.length];
  const ids = [];
  for (let i = 0; i < count; i++) {
    if (i === count >> 1) storeOf('test', world).lastId = 2 ** 32 - 1 - (count - i);
    const parts = pick([[], [Marked], [Marked]]);
    const id = i % 3 ? world.spawn(...parts) : world.spawnObject(`type ${i % 11}`, {}, ...parts);
    const other = pick(ids);
    if (world.isAlive(other) && i % 4 === 0) world.destroy(other);
    else if (world.isAlive(other) && i % 4 === 1) world.setParent(id, other);
    ids.push(id);
  }
  return world;
}

test('an id range is the slice of the sorted ids that it says it is', () => {
  for (const count of [0, 1, 40, 4000]) {
    const world = tangledWorld(count, count);
    const scanner = scannerOf(world);
    const all = [...world.query(Marked).ids()];
    const from = fc.oneof(fc.constantFrom(1, 2 ** 32 - 1, ...all), fc.integer({ min: 1, max: 2 ** 32 - 1 }));
    const limit = fc.integer({ min: 1, max: 512 });
    const requests = fc.record({ from, backwards: fc.boolean(), rootsOnly: fc.boolean(), limit });
    fc.assert(
      fc.property(requests, (request) => {
        const listed = all.filter((id) => !(request.rootsOnly && world.has(world.parentOf(id), Marked)));
        const edge = listed.filter((id) => id < request.from + request.backwards).length;
        const skipped = request.backwards ? Math.max(0, edge - request.limit) : edge;
        const ids = listed.slice(skipped, request.backwards ? edge : edge + request.limit);
        assert.deepEqual(scanner.idRange(filterOf([Marked]), request), { ids, total: listed.length, skipped });
      }),
    );
  }
});

test('the referrers that it lists are those of world.referrers, for a plain ref and an indexed one', () => {
  const Link = api.defineComponent('Link', { size: 0, plain: api.ref(), indexed: api.ref({ onDead: 'clear' }) });
  const layout = inner('schema/component.js').layoutOf('test', Link);
  const world = tangledWorld(2, 600);
  const scanner = scannerOf(world);
  const ids = world.entities();
  assert.deepEqual(scanner.referrers(ids[0], layout, layout.refs.get('plain'), 5).ids, []);
  for (const [i, id] of ids.entries()) world.add(id, Link.with({ plain: ids[i % 3], indexed: ids[i % 200] }));
  for (const id of ids.filter((_, i) => i % 7 === 0)) world.remove(id, Link);
  for (const [path, field] of layout.refs) {
    for (const target of ids.slice(0, 4)) {
      const all = [...world.referrers(target, Link, path)];
      assert.deepEqual(scanner.referrers(target, layout, field, 5), {
        ids: all.slice(0, 5),
        total: all.length,
        skipped: 0,
      });
    }
  }
});

test('each type that is in use is counted', () => {
  const world = tangledWorld(1, 600);
  world.destroyMany(world.query(api.ofType('type 3')).ids());
  const counts = Array.from({ length: 11 }, (_, i) => [`type ${i}`, world.query(api.ofType(`type ${i}`)).count]);
  assert.deepEqual(scannerOf(world).countTypes(), new Map(counts.filter(([, count]) => count)));
});

test('of very many types it counts 1,024, each exactly', () => {
  const world = new api.World();
  for (let i = 0; i < 3000; i++) world.spawnObject(`type ${i % 1500}`, {});
  assert.deepEqual([...scannerOf(world).countTypes().values()], Array(1024).fill(2));
});

test('it works in a full world, and keeps none of its memory', () => {
  const Link = api.defineComponent('Link', { to: api.ref() });
  const layout = inner('schema/component.js').layoutOf('test', Link);
  const world = new api.World({ maxMemory: 2 * 2 ** 20 });
  const scanner = scannerOf(world);
  const target = world.spawnObject('target', {});
  // This build checks the whole world after each call, so most of the entities come in batches.
  for (const count of [1024, 32, 1]) {
    const fill = () => {
      for (;;) world.spawnMany(count, Link.with({ to: target }));
    };
    assert.throws(fill, { code: 'ECS.OUT_OF_MEMORY' });
  }
  const before = world.stats();
  const firstLinks = { ids: [2, 3, 4], total: world.count - 1, skipped: 0 };
  // Far more rounds than the reserve of scratch would last if any were kept.
  for (let round = 0; round < 100; round++) {
    const request = { from: 1, backwards: false, rootsOnly: false, limit: 3 };
    assert.deepEqual(scanner.idRange(filterOf([Link]), request), firstLinks);
    assert.deepEqual(scanner.referrers(target, layout, layout.refs.get('to'), 3), firstLinks);
    assert.deepEqual(scanner.countTypes(), new Map([['target', 1]]));
  }
  assert.deepEqual(world.stats(), before);
});

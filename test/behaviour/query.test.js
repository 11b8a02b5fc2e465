import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anyOf, Disabled, defineComponent, not, ofType, World } from 'entity-wasm';
import { Frozen, Health, Position, refuses, smallWorld, tags, Velocity } from '../support/helpers.js';

const LOOPS = {
  each: (query, visit) => query.each((id) => visit(id)),
  'for…of': (query, visit) => {
    for (const id of query) visit(id);
  },
  chunks: (query, visit) =>
    query.chunks(({ rows, ids }) => {
      for (const row of rows) if (ids[row] !== 0) visit(ids[row]);
    }),
};

test('the same terms give the same query', () => {
  const world = new World();
  const make = () => world.query(Position, not(Frozen), anyOf(Health, Velocity), ofType('a'));
  assert.equal(make(), make());
  assert.equal(make().includeDisabled(), make().includeDisabled().includeDisabled());
  assert.notEqual(world.query(not(Frozen)), world.query(anyOf(Frozen)));
  const first = make();
  for (let i = 0; i < 10_000; i++) world.query(ofType(`type ${i}`));
  assert.equal(make(), first);
});

test('a query may be older than its components and types', () => {
  const world = new World();
  const queries = [
    world.query(Position),
    world.query(not(Position)),
    world.query(ofType('a')),
    world.query(anyOf(Health, Position)),
  ];
  const results = () => queries.map((query) => [...query].join(''));
  world.spawn();
  assert.deepEqual(results(), ['', '1', '', '']);
  world.spawnObject('a', {}, Position);
  assert.deepEqual(results(), ['2', '1', '2', '2']);
  world.destroy(2);
  world.spawnObject('b', {}, Health);
  assert.deepEqual(results(), ['', '13', '', '3']);
  assert.equal(world.query(ofType('a'), ofType('b')).count, 0);
  assert.deepEqual([...queries[1][Symbol.iterator]()], [1, 3]);
});

test('anyOf(Disabled) matches as a bare Disabled does', () => {
  const world = new World();
  const [disabled, child, frozen] = [world.spawn(Disabled), world.spawn(), world.spawn(Frozen)];
  world.setParent(child, disabled);
  assert.deepEqual([...world.query(anyOf(Disabled))], [disabled]);
  assert.deepEqual([...world.query(anyOf(Frozen, Disabled))], [disabled, frozen]);
  assert.deepEqual([...world.query(not(Disabled))], [frozen]);
});

test('draining a pool by first() gives the ids in order', () => {
  const world = new World();
  const [pool, kinds] = [world.query(Position), tags(3)];
  for (let i = 0; i < 30_000; i++) world.spawn(Position, kinds[i % 3]);
  for (let id = 1; id <= 30_000; id++) {
    assert.equal(pool.first(), id);
    world.remove(id, Position);
  }
  assert.equal(pool.first(), null);
});

test('bad terms are refused', () => {
  const world = new World();
  const calls = [
    () => not(),
    () => anyOf(not(Frozen)),
    () => ofType(1),
    () => ofType('a', 'b'),
    () => world.query([Position]),
    () => world.query(...tags(1100)),
    () => world.query().each(),
    () => world.query().chunks(5),
  ];
  for (const call of calls) refuses('INVALID_ARGUMENT', call);
});

test('callbacks get one argument for each bare component, however many', () => {
  const world = new World();
  const all = Array.from({ length: 6 }, (_, n) => defineComponent(`C${n}`, { n }));
  world.spawn(...all);
  for (let count = 0; count <= all.length; count++) {
    const query = world.query(not(Frozen), ...all.slice(0, count));
    const seen = [];
    query.each((_, ...fields) => seen.push(fields.map(({ n }) => n)));
    query.chunks(({ rows }, ...columns) => seen.push(columns.map(({ n }) => n[rows[0]])));
    const wanted = [0, 1, 2, 3, 4, 5].slice(0, count);
    assert.deepEqual(seen, [wanted, wanted]);
  }
});

for (const [name, loop] of Object.entries(LOOPS)) {
  test(`${name} visits the survivors once each, and never the dead or the new`, () => {
    const world = new World();
    const ids = world.spawnMany(5000, Position);
    const seen = [];
    loop(world.query(Position), (id) => {
      seen.push(id);
      if (id !== 2) return;
      world.destroyMany([2, 1, 3, ...ids.subarray(1000, 3500)]);
      world.remove(5000, Position);
      world.spawnMany(3000, Position);
    });
    assert.deepEqual(seen, [1, 2, ...ids.subarray(3, 1000), ...ids.subarray(3500, 4999)]);
  });

  test(`${name} nests`, () => {
    const world = new World();
    world.spawnMany(30, Position);
    const pairs = new Set();
    loop(world.query(Position), (a) => loop(world.query(Position), (b) => pairs.add(`${a} ${b}`)));
    assert.equal(pairs.size, 900);
  });

  test(`${name} passes an error on 100,000 times, and leaves the world free`, () => {
    const world = new World();
    world.spawn(Position);
    const error = new Error('from the loop');
    const query = world.query(Position);
    let caught = 0;
    for (let i = 0; i < 100_000; i++) {
      try {
        loop(query, () => {
          throw error;
        });
      } catch (thrown) {
        caught += thrown === error;
      }
    }
    world.clear();
    assert.deepEqual([caught, world.spawnMany(3e6, Position).length], [100_000, 3e6]);
  });
}

test('a reset ends each and for…of, and is refused under chunks', () => {
  const world = new World();
  const query = world.query(Position);
  const refill = () => [world.clear(), world.spawnMany(3000, Position)];
  refill();
  const snapshot = world.snapshot();
  let visits = 0;
  for (const name of ['each', 'for…of']) LOOPS[name](query, () => [visits++, refill()]);
  assert.equal(visits, 2);
  query.chunks(() => {
    refuses('WORLD_BUSY', () => world.clear(), /chunks/);
    refuses('WORLD_BUSY', () => world.restore(snapshot));
  });
});

test('the Fields of each survive nested loops and growth, and end with the loop', () => {
  const world = smallWorld();
  const query = world.query(Position);
  world.spawnMany(2, Position);
  let kept;
  query.each((id, position) => {
    query.each(() => world.spawnMany(30_000, Health));
    position.x = id;
    kept = position;
  });
  assert.deepEqual([world.get(1, Position).x, world.get(2, Position).x], [1, 2]);
  refuses('ENTITY_NOT_ALIVE', () => kept.x, /each/);
});

// The inspector's module, against lists made through World.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { api, inner, storeOf } from '../support/checked-build.js';

const { Survey } = inner('inspector/machine.js');
const { filterOf } = inner('schema/terms.js');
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

test('an excerpt is the slice of the sorted ids that it says it is', () => {
  for (const count of [0, 1, 40, 4000]) {
    const world = tangledWorld(count, count);
    const survey = new Survey(storeOf('test', world));
    const all = [...world.query(Marked).ids()];
    const from = fc.oneof(fc.constantFrom(1, 2 ** 32 - 1, ...all), fc.integer({ min: 1, max: 2 ** 32 - 1 }));
    const most = fc.integer({ min: 1, max: 512 });
    const requests = fc.record({ from, backwards: fc.boolean(), topsOnly: fc.boolean(), most });
    fc.assert(
      fc.property(requests, (request) => {
        const listed = all.filter((id) => !(request.topsOnly && world.has(world.parentOf(id), Marked)));
        const edge = listed.filter((id) => id < request.from + request.backwards).length;
        const skipped = request.backwards ? Math.max(0, edge - request.most) : edge;
        const ids = listed.slice(skipped, request.backwards ? edge : edge + request.most);
        assert.deepEqual(survey.excerpt(filterOf([Marked]), request), { ids, total: listed.length, skipped });
      }),
    );
  }
});

test('the holders of a ref are those that referrers lists, for a plain ref and an indexed one', () => {
  const Link = api.defineComponent('Link', { size: 0, plain: api.ref(), indexed: api.ref({ onDead: 'clear' }) });
  const layout = inner('schema/component.js').layoutOf('test', Link);
  const world = tangledWorld(2, 600);
  const survey = new Survey(storeOf('test', world));
  const ids = world.entities();
  assert.deepEqual(survey.holders(ids[0], layout, layout.refs.get('plain'), 5).ids, []);
  for (const [i, id] of ids.entries()) world.add(id, Link.with({ plain: ids[i % 3], indexed: ids[i % 200] }));
  for (const id of ids.filter((_, i) => i % 7 === 0)) world.remove(id, Link);
  for (const [path, field] of layout.refs) {
    for (const target of ids.slice(0, 4)) {
      const all = [...world.referrers(target, Link, path)];
      assert.deepEqual(survey.holders(target, layout, field, 5), {
        ids: all.slice(0, 5),
        total: all.length,
        skipped: 0,
      });
    }
  }
});

test('a census counts each type that is in use', () => {
  const world = tangledWorld(1, 600);
  world.destroyMany(world.query(api.ofType('type 3')).ids());
  const counts = Array.from({ length: 11 }, (_, i) => [`type ${i}`, world.query(api.ofType(`type ${i}`)).count]);
  assert.deepEqual(new Map(new Survey(storeOf('test', world)).census()), new Map(counts.filter(([, count]) => count)));
});

test('inspect is refused where there is no page', () => {
  const { inspect } = inner('inspector.js');
  assert.throws(() => inspect(new api.World()), { code: 'ECS.INVALID_ARGUMENT', message: /no document/ });
});

// For each call: fail the first allocation, then the second, and so on, until it gets through.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { api, runsOutOfMemory, storeOf } from '../support/checked-build.js';

const { defineComponent, f32, grid, kernel, load, parentId, save, vec2, World } = api;
const Dot = defineComponent('Dot', { x: f32(), y: f32() });
const Unmet = defineComponent('Unmet', { size: f32(0.5) });
const components = [Dot, Unmet];

/** A grid of 20 entities, which have since moved and been joined by more than it has room for. */
function outgrown() {
  const world = new World({ initialMemory: 2 ** 18 });
  const query = world.query(Dot);
  const body = (dot) => ({ at: vec2(dot), radius: parentId.get(Unmet).size });
  const [crowd, fresh] = [1, 2].map((cell) => grid(query, { cell }, body));
  for (let x = 0; x < 20; x++) world.spawn(Dot.with({ x }));
  crowd.update();
  query.each((_, dot) => dot.y++);
  for (let x = 0; x < 200; x++) world.spawn(Dot.with({ x }));
  return { world, query, crowd, fresh };
}

function answersOf(each) {
  try {
    const [near, far] = [9, 50].map((x) => ({ x, y: 0 }));
    return [each.within(near, 4), each.nearest(far), each.nearestMany(far, 5), each.raycast(far, near), each.pairs()];
  } catch (error) {
    return error.code;
  }
}

const stateOf = ({ world, crowd, fresh }) => [world.checksum(), ...[crowd, fresh].map(answersOf)];
const text = save(outgrown().world);

const CALLS = {
  'a first update': ({ fresh }) => fresh.update(),
  'an update that needs more room': ({ crowd }) => crowd.update(),
  'a replacing load': ({ world }) => load(world, text, { components }),
  'a merging load': ({ world }) => load(world, text, { components, merge: true }),
};

for (const [name, call] of Object.entries(CALLS)) {
  test(`${name} leaves the world and its grids as they were, whichever allocation fails`, () => {
    const wanted = outgrown();
    call(wanted);
    let refusals = 0;
    for (let refused = true; refused; ) {
      const scene = outgrown();

      const before = stateOf(scene);
      refused = runsOutOfMemory(scene.world, refusals + 1, () => call(scene));
      if (refused) {
        assert.deepEqual(stateOf(scene), before);
        refusals++;
        call(scene);
      }
      assert.deepEqual(stateOf(scene), stateOf(wanted));
    }
    assert.ok(refusals > 0, 'it allocated nothing');
  });
}

test('searches, and an update that fits, allocate nothing', () => {
  const [scene, wanted] = [outgrown(), outgrown()];
  const frame = ({ world, query, crowd }) => {
    world.destroyMany(world.entities().subarray(30));
    kernel(query, {}, (_, dot) => crowd.near(vec2(dot), 2, (_id, { y }) => dot.y.addAssign(y)))();
    crowd.update();
  };
  storeOf('test', scene.world).core.failAllocationsFrom(1);
  for (const each of [scene, wanted]) frame(each);
  assert.deepEqual(stateOf(scene), stateOf(wanted));
});

// childOf and pointingAt. The model test covers them at random, in worlds of one page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { childOf, defineComponent, not, pointingAt, redefine, ref, World } from 'entity-wasm';
import { entityId, grid, kernel, vec2 } from 'entity-wasm/kernel';
import { mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import { Frozen, fill, NOT_IDS, Position, refuses, Target } from '../support/helpers.js';
import { loopOrder } from '../support/lists.js';

const Item = defineComponent('Item', { owner: ref({ onDead: 'clear' }), maker: ref({ onDead: 'clear' }), weight: 1 });
const Hands = defineComponent('Hands', { holding: [ref(), ref({ onDead: 'clear' })] });

const listed = (world, ...terms) => [...world.query(...terms)];

test('pointingAt matches by one path or by any, and gives a loop no fields of its own', () => {
  const world = new World();
  const [hero, smith] = world.spawnMany(2);
  const sword = world.spawn(Item.with({ owner: hero, maker: smith, weight: 5 }));
  const charm = world.spawn(Item.with({ owner: smith, maker: hero }));
  const [left, right] = [[hero], [null, hero]].map((holding) => world.spawn(Hands.with({ holding })));

  assert.deepEqual(listed(world, pointingAt(hero, Item, 'owner')), [sword]);
  assert.deepEqual(listed(world, pointingAt(hero, Item)), [sword, charm]);
  assert.deepEqual(listed(world, pointingAt(hero, Item), pointingAt(smith, Item, 'owner')), [charm]);
  assert.deepEqual(listed(world, pointingAt(hero, Hands, 'holding.1')), [right]);
  assert.deepEqual(listed(world, pointingAt(hero, Hands)), [left, right]);
  const calls = [];
  world.query(pointingAt(hero, Item, 'owner'), Item).each((id, ...all) => calls.push([id, all.length, all[0].weight]));
  assert.deepEqual(calls, [[sword, 1, 5]]);
});

test('links that are scattered over many pages come in storage order, also in a full world', () => {
  const world = new World({ initialMemory: 2 ** 23, maxMemory: 2 ** 23 });
  const ship = world.spawn();
  const ids = world.spawnMany(40_000, Item, Target);
  const linked = Array.from({ length: 300 }, (_, i) => ids[(i * 7919) % ids.length]);
  for (const id of linked) {
    world.setParent(id, ship);
    world.set(id, Item, { owner: ship });
    world.set(id, Target, { id: ship });
    if (id % 3 === 0) world.add(id, Frozen);
  }
  fill(world, Position);

  const visited = (term) => loopOrder(world.query(not(Frozen), term));
  const wanted = visited(Item).filter((id) => linked.includes(id));
  assert.equal(wanted.length, linked.filter((id) => id % 3 !== 0).length);
  for (const term of [childOf(ship), pointingAt(ship, Item), pointingAt(ship, Target)]) {
    assert.deepEqual(visited(term), wanted);
  }
});

test('what is no live id matches nothing, not even roots or empty refs', () => {
  const world = new World();
  const dead = world.spawn();
  world.setParent(world.spawn(Item.with({ owner: dead }), Target.with({ id: dead })), dead);
  world.spawn(Item, Target);
  world.destroy(dead);
  for (const id of [dead, 99, 2 ** 32 - 1, ...NOT_IDS]) {
    for (const term of [childOf(id), pointingAt(id, Item), pointingAt(id, Target)]) {
      assert.equal(world.query(term).count, 0);
    }
  }
});

test('the same link gives the same query', () => {
  const world = new World();
  const queryOf = (id, path) => world.query(pointingAt(id, Item, path));
  assert.equal(queryOf(1, 'owner'), queryOf(1, 'owner'));
  assert.equal(new Set([queryOf(1, 'owner'), queryOf(2, 'owner'), queryOf(1, 'maker'), queryOf(1)]).size, 4);
});

test('a term that could never match is refused', () => {
  refuses('INVALID_ARGUMENT', () => pointingAt(1, Item, 'weight'), /maker.*owner|owner.*maker/);
  refuses('INVALID_ARGUMENT', () => pointingAt(1, Position), /Position/);
  refuses('INVALID_ARGUMENT', () => pointingAt(Item, 1), /pointingAt/);
  refuses('INVALID_ARGUMENT', () => pointingAt([1, 2], Item), /one id/);
  refuses('INVALID_ARGUMENT', () => pointingAt(1, Item, 'owner', 'maker'), /maker/);
  refuses('INVALID_ARGUMENT', () => childOf([1, 2]), /one id/);
  refuses('INVALID_ARGUMENT', () => childOf(1, 2), /childOf/);
  refuses('INVALID_ARGUMENT', () => not(childOf(1)), /not/);
});

test("a sender's view and a receiver's watcher both follow a ref that is only written", () => {
  const [server, client] = [new World(), new World()];
  const [hero, chest] = server.spawnMany(2);
  const sword = server.spawn(Item.with({ owner: chest }));
  const components = [Item];
  const [whole, owned] = [server.query(), server.query(pointingAt(hero, Item))].map((query) =>
    replicate(query, { components }),
  );
  const [receiver, bag] = [client, new World()].map((world) => mirror(world, { components }));
  receiver.apply(whole.encode());
  bag.apply(owned.encode());
  const watcher = watch(client.query(pointingAt(receiver.localId(hero), Item)));
  assert.deepEqual([[...watcher.poll().added], bag.localId(sword)], [[], null]);

  server.get(sword, Item).owner = hero;
  receiver.apply(whole.encode());
  bag.apply(owned.encode());
  assert.deepEqual([...watcher.poll().added], [receiver.localId(sword)]);
  assert.notEqual(bag.localId(sword), null);
});

test("a watcher follows a ref that a kernel has written, as its entity's own or as another's", () => {
  for (const fieldsOf of [(own) => own, () => entityId.edit(Target)]) {
    const world = new World();
    const [hero, orc] = [world.spawn(), world.spawn(Target)];
    const aim = kernel(world.query(Target), { at: ref() }, ({ at }, own) => fieldsOf(own).id.assign(at));
    const watcher = watch(world.query(pointingAt(hero, Target)));
    watcher.poll();
    aim({ at: hero });
    assert.deepEqual([...watcher.poll().added], [orc]);
  }
});

test('a kernel may be older than the component that its term is on', () => {
  const world = new World();
  const hero = world.spawn();
  const lift = kernel(world.query(Position, pointingAt(hero, Item, 'owner')), {}, (_, p) => p.y.addAssign(1));
  lift();
  world.spawn(Frozen, Target);
  const ids = [hero, null].map((owner) => world.spawn(Position, Item.with({ owner })));
  lift();
  assert.deepEqual(
    ids.map((id) => world.get(id, Position).y),
    [1, 0],
  );
});

test('a term on a definition that redefine has replaced throws, and does not read another field', () => {
  const world = new World();
  const Old = defineComponent('Leash', { to: ref() });
  const hero = world.spawn();
  const dog = world.spawn(Old.with({ to: hero }));
  const query = world.query(pointingAt(hero, Old, 'to'));
  const New = defineComponent('Leash', { from: ref(), to: ref() });
  redefine(world, [New]);
  refuses('COMPONENT_NAME_CONFLICT', () => query.ids(), /Leash/);
  assert.deepEqual(listed(world, pointingAt(hero, New, 'to')), [dog]);
});

test("a grid's errors show its link terms", () => {
  const world = new World();
  const crowd = grid(world.query(Position, childOf(7), pointingAt(8, Item)), { cell: 1 }, (p) => ({ at: vec2(p) }));
  refuses('GRID_STALE', () => crowd.nearest({ x: 0, y: 0 }), /childOf\(7\), pointingAt\(8, Item\)/);
});

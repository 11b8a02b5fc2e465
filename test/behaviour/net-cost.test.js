import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, f32, World } from 'entity-wasm';
import { exportState, mirror, replicate } from 'entity-wasm/net';

const MIB = 2 ** 20;
const KINDS = Array.from({ length: 200 }, (_, i) => defineComponent(`Kind${i}`, { values: Array(8).fill(f32(i)) }));

function worldOfKinds(entities, kinds, maxMemory) {
  const world = new World({ initialMemory: MIB, maxMemory });
  for (const kind of kinds) world.spawnMany(entities / kinds.length, kind);
  return world;
}

test("a sender's memory and its full message follow the components that entities have", () => {
  const components = KINDS.slice(0, 50);
  const world = worldOfKinds(10000, components, 128 * MIB);
  const senders = Array.from({ length: 100 }, () => replicate(world.query(), { components }));
  for (const sender of senders) assert.ok(sender.encode().length < 10000 * 50);
  world.spawn(components[7]);
  for (const sender of senders) assert.ok(sender.encode().length < 120);
  for (const sender of senders) sender.encode();
  const { externalBytes } = world.stats();
  assert.ok(externalBytes > 100 * 10000 * 32 && externalBytes < 100 * 10000 * 64, `${externalBytes}`);
});

test('an export needs a small multiple of its world, however many kinds that has', () => {
  const world = worldOfKinds(90000, KINDS, 32 * MIB);
  assert.ok(exportState(world).length < 90000 * 50);
  assert.equal(world.stats().externalBytes, 0);
});

function family(count) {
  const [server, client] = [new World(), new World()];
  const parent = server.spawn();
  const children = server.spawnMany(count);
  for (const child of children) server.setParent(child, parent);
  const sender = replicate(server.query(), { components: [] });
  const receiver = mirror(client, { components: [] });
  function sync() {
    const message = sender.encode();
    receiver.apply(message);
    const mirrored = client.childrenOf(receiver.localId(parent)).map((id) => receiver.remoteId(id));
    assert.deepEqual(mirrored, server.childrenOf(parent));
    return message.length;
  }
  sync();
  return { server, parent, children, sync };
}

test('moving one child sends one move, whichever way it goes', () => {
  const { server, parent, children, sync } = family(20000);
  for (const [child, index] of [
    [19999, 0],
    [0, 19999],
    [15000, 10],
    [20, 15000],
  ]) {
    server.setParent(children[child], parent, index);
    assert.ok(sync() < 30);
  }
});

test('a message has no more moves than were made', () => {
  const { server, parent, children, sync } = family(100);
  for (let moves = 1; moves <= 60; moves++) {
    for (let i = 0; i < moves; i++)
      server.setParent(children[(moves * 31 + i * 17) % 100], parent, (moves * i * 7) % 100);
    assert.ok(sync() <= 14 + 6 * moves);
  }
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'entity-wasm';
import { mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import { fill, Position, refuses } from '../support/helpers.js';

const MIB = 2 ** 20;
const components = [Position];

function crowdedWorld(maxMemory = 8 * MIB) {
  const world = new World({ initialMemory: MIB, maxMemory });
  return { world, ids: world.spawnMany(10000, Position), query: world.query(Position) };
}

test('watchers and senders that are never disposed do not fill a world, and those in use miss nothing', () => {
  const { world, ids, query } = crowdedWorld();
  const [watcher, sender] = [watch(query), replicate(query, { components })];
  const client = new World();
  const receiver = mirror(client, { components });
  watcher.poll();
  receiver.apply(sender.encode());
  for (let frame = 1; frame <= 200; frame++) {
    watch(query).poll();
    replicate(query, { components }).encode();
    if (frame % 50 > 0) continue;
    world.set(ids[frame], Position, { x: frame });
    assert.deepEqual([...watcher.poll().changed], [ids[frame]]);
    const message = sender.encode();
    assert.ok(message.length < 40);
    receiver.apply(message);
    assert.equal(client.get(receiver.localId(ids[frame]), Position).x, frame);
  }
  assert.equal(world.spawnMany(50000, Position).length, 50000);
});

test('more watchers than the memory holds take turns in it', () => {
  const { world, ids, query } = crowdedWorld(2 * MIB);
  const watchers = Array.from({ length: 40 }, () => watch(query));
  for (const watcher of watchers) assert.equal(watcher.poll().added.length, ids.length);
  for (const id of ids.slice(0, 3)) {
    world.set(id, Position, { y: 1 });
    for (const watcher of watchers) assert.deepEqual([...watcher.poll().changed], [id]);
  }
});

test('OUT_OF_MEMORY says how much watchers hold', () => {
  const { world, query } = crowdedWorld(2 * MIB);
  const watcher = watch(query);
  watcher.poll();
  fill(world, Position);
  refuses('OUT_OF_MEMORY', () => world.spawn(Position), /watchers.* 12\d{4}\b.*dispose/);
  watcher.dispose();
  refuses('OUT_OF_MEMORY', () => world.spawnMany(100000, Position), /^(?!.*watchers)/);
});

test('a restore frees the room of the buffers that were there at the snapshot', () => {
  const { world, query } = crowdedWorld(2 * MIB);
  const watchers = Array.from({ length: 30 }, () => watch(query));
  for (let round = 0; round < 50; round++) {
    for (const watcher of watchers.slice(round % 30, (round % 30) + 3)) watcher.poll();
    const snapshot = world.snapshot();
    const checksum = world.checksum();
    world.spawnMany(3000, Position);
    world.restore(snapshot);
    assert.equal(world.checksum(), checksum);
  }
});

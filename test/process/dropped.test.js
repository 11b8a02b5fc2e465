import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runModule } from '../support/run.js';

const PRELUDE = `
  import { World } from 'entity-wasm';
  import { mirror, replicate } from 'entity-wasm/net';
  import { watch } from 'entity-wasm/watch';
  import { collect, Position } from './test/support/helpers.js';
  const components = [Position];
  const world = new World();
  world.spawnMany(10000, Position);
  const query = world.query(Position);`;

const measure = (source) => JSON.parse(runModule(PRELUDE + source, ['--expose-gc']));

test('the copies of dropped watchers are garbage, even within one task', () => {
  const { reserved, arrays } = measure(`
    for (let i = 0; i < 3000; i++) watch(query).poll();
    gc();
    gc();
    console.log(JSON.stringify({ reserved: world.stats().reservedBytes, arrays: process.memoryUsage().arrayBuffers }));`);
  assert.ok(reserved <= 32 * 2 ** 20, `${reserved} bytes of wasm memory`);
  assert.ok(arrays <= 48 * 2 ** 20, `${arrays} bytes of arrays`);
});

test('a dropped watcher, sender and receiver give back their memory', () => {
  const [held, after, clientHeld, clientAfter, mirrored] = measure(`
    const client = new World();
    let kept = [watch(query), replicate(query, { components }), mirror(client, { components })];
    kept[0].poll();
    kept[2].apply(kept[1].encode());
    await collect();
    const [held, clientHeld] = [world.stats().externalBytes, client.stats().usedBytes];
    kept = undefined;
    for (let i = 0; i < 10; i++) await collect();
    console.log(JSON.stringify([held, world.stats().externalBytes, clientHeld, client.stats().usedBytes, client.count]));`);
  assert.ok(held > 10000 * 24, `${held}`);
  assert.equal(after, 0);
  assert.ok(clientAfter < clientHeld - 10000 * 8, `${clientHeld}, then ${clientAfter}`);
  assert.equal(mirrored, 10000);
});

test('a hundred watchers add nothing to the snapshots of a small world', () => {
  const [without, withThem] = measure(`
    const small = new World();
    small.spawnMany(1000, Position);
    async function bytesOfASnapshot() {
      await collect();
      const before = process.memoryUsage().arrayBuffers;
      const snapshots = Array.from({ length: 20 }, () => small.snapshot());
      return (process.memoryUsage().arrayBuffers - before) / snapshots.length;
    }
    const without = await bytesOfASnapshot();
    globalThis.watchers = Array.from({ length: 100 }, () => watch(small.query(Position)));
    for (const watcher of watchers) watcher.poll();
    console.log(JSON.stringify([without, await bytesOfASnapshot()]));`);
  assert.ok(without > 10000 && withThem < without + 1000, `${without}, then ${withThem}`);
});

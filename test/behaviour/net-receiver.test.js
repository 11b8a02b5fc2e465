import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Disabled, World } from 'entity-wasm';
import { diff, exportState, importState, mirror, replicate } from 'entity-wasm/net';
import { watch } from 'entity-wasm/watch';
import { Frozen, fill, Health, Position, refuses, refusesUnchanged } from '../support/helpers.js';

const components = [Position, Health];

function connect(client = new World()) {
  const server = new World();
  const sender = replicate(server.query(Position).includeDisabled(), { components });
  const receiver = mirror(client, { components });
  return { server, client, sender, receiver, sync: (ids) => receiver.apply(sender.encode(ids)) };
}

test('an entity is disabled on the client while a parent outside the query disables it', () => {
  for (const listed of [false, true]) {
    const { server, client, receiver, sync } = connect();
    const [grandparent, parent] = server.spawnMany(2);
    const [child, grandchild] = server.spawnMany(2, Position);
    server.setParent(child, parent);
    server.setParent(grandchild, child);
    const steps = [
      () => server.disable(parent),
      () => server.enable(parent),
      () => server.disable(grandparent),
      () => server.setParent(parent, grandparent),
      () => server.add(parent, Position),
      () => server.remove(parent, Position),
      () => server.setParent(parent, null),
      () => server.disable(parent),
      () => server.destroy(parent),
    ];
    for (const step of steps) {
      step();
      sync(listed ? [grandchild] : undefined);
      for (const id of [child, grandchild]) {
        assert.equal(client.isDisabled(receiver.localId(id)), server.isDisabled(id), `${step}`);
      }
      assert.equal(client.has(receiver.localId(grandchild), Disabled), false);
    }
  }
});

test('a full message takes from known entities the listed components that they lack, and no others', () => {
  const { server, client, sender, receiver, sync } = connect();
  const own = client.spawn(Health);
  const [loser, keeper, leaver] = server.spawnMany(3, Position, Health);
  server.disable(loser);
  sync();
  const [lost, kept, left] = [loser, keeper, leaver].map((id) => receiver.localId(id));
  client.add(lost, Frozen);
  const removed = [];
  client.onRemove(Health, (id) => removed.push([id, client.has(id, Position)]));
  server.remove(loser, Health);
  server.enable(loser);
  server.destroy(leaver);
  sender.restart();
  sync();
  assert.deepEqual([...client.query(Health)], [own, kept]);
  assert.deepEqual([...client.query(Frozen)], [lost]);
  assert.deepEqual(removed, [
    [lost, true],
    [left, true],
  ]);
});

test('disposing a receiver destroys its entities, so a reconnect does not double them', () => {
  const { server, client, sender, receiver, sync } = connect();
  const own = client.spawn(Position);
  const before = client.stats().usedBytes;
  const ids = server.spawnMany(5, Position);
  sync();
  client.destroy(receiver.localId(ids[0]));
  const ended = [];
  client.onRemove(Position, (id) => ended.push(receiver.remoteId(id)));
  receiver.dispose();
  receiver.dispose();
  assert.deepEqual(ended, [...ids.slice(1)]);
  assert.deepEqual([...client.query()], [own]);
  assert.equal(client.stats().usedBytes, before);
  assert.equal(receiver.localId(ids[1]), null);
  sender.restart();
  const full = sender.encode();
  refusesUnchanged(client, 'INVALID_ARGUMENT', () => receiver.apply(full), /disposed/);
  mirror(client, { components }).apply(full);
  assert.equal(client.count, 6);
});

test('a receiver can be disposed in a full world', () => {
  const { server, client, receiver, sync } = connect(new World({ initialMemory: 2 ** 22, maxMemory: 2 ** 22 }));
  server.spawnMany(30000, Position);
  sync();
  fill(client, Health);
  receiver.dispose();
  assert.equal(client.query(Position).count, 0);
});

test('bytes whose buffer has been transferred are an invalid message', () => {
  const { server, client, sender, receiver } = connect();
  for (const [bytes, use] of [
    [sender.encode(), (given) => receiver.apply(given)],
    [exportState(server), (given) => importState(client, given)],
  ]) {
    const forms = [bytes, bytes.buffer, new DataView(bytes.buffer)];
    structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
    for (const given of forms) refusesUnchanged(client, 'INVALID_MESSAGE', () => use(given), /transfer/);
  }
});

test('each call of watch and net refuses an argument that it cannot use', () => {
  const { server, client, sender, receiver } = connect();
  const id = server.spawn(Position);
  const query = server.query(Position);
  const watcher = watch(query);
  const message = sender.encode();
  const calls = [
    ['poll', () => watcher.poll(() => {})],
    ['dispose', () => watcher.dispose(true)],
    ['replicate', () => replicate(query, { components }, Health)],
    ['encode', () => sender.encode([id], [id])],
    ['restart', () => sender.restart(id)],
    ['dispose', () => sender.dispose(true)],
    ['mirror', () => mirror(client, { components }, Health)],
    ['apply', () => receiver.apply(message, message)],
    ['localId', () => receiver.localId(id, id)],
    ['localId', () => receiver.localId([id])],
    ['remoteId', () => receiver.remoteId(id, id)],
    ['remoteId', () => receiver.remoteId(query)],
    ['dispose', () => receiver.dispose(false)],
    ['diff', () => diff(server, client, 1, true)],
  ];
  for (const [name, call] of calls) refuses('INVALID_ARGUMENT', call, new RegExp(`^${name}:`));
  [message].forEach(receiver.apply, receiver);
  assert.deepEqual([id].map(receiver.localId, receiver), [...client.query(Position)]);
  assert.deepEqual([...watcher.poll().added], [id]);
  assert.equal(sender.encode().length, 12);
});

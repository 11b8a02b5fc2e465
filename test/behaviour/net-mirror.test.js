import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defineComponent, ref, World } from 'entity-wasm';
import { mirror, replicate } from 'entity-wasm/net';
import { Cargo, Health, NOT_IDS, Position, refuses, refusesUnchanged, Target, Velocity } from '../support/helpers.js';

const Owned = defineComponent('Owned', { by: ref({ onDead: 'destroy' }) });
const Look = defineComponent('Look', { mesh: () => ({}) });
const components = [Position, Health, Cargo, Target, Owned, Look];

function connect() {
  const [server, client] = [new World(), new World()];
  // The ids at the two ends differ.
  client.destroyMany(client.spawnMany(100));
  const sender = replicate(server.query().includeDisabled(), { components });
  const receiver = mirror(client, { components });
  const sync = (ids) => {
    const bytes = sender.encode(ids);
    receiver.apply(bytes);
    return bytes.length;
  };
  return { server, client, sender, receiver, sync, local: (id) => receiver.localId(id) };
}

test('a message after the first has only what has changed', () => {
  const { server, sync } = connect();
  const [root, ...ids] = server.spawnMany(10_000, Position, Health, Cargo);
  for (const id of ids) server.setParent(id, root);
  server.setResource(Health);
  sync();
  const quiet = sync();
  const cost = (change) => {
    change();
    return sync() - quiet;
  };
  assert.ok(quiet <= 12);
  assert.ok(cost(() => server.set(5000, Position, { x: 1 })) <= 8);
  assert.ok(cost(() => server.destroy(2)) <= 4);
  assert.ok(cost(() => server.setParent(server.spawn(), root, 700)) <= 30);
  assert.equal(
    cost(() => server.restore(server.snapshot())),
    0,
  );
});

test('a field is written only when the sender changes it', () => {
  const { server, client, sync, local } = connect();
  const id = server.spawn(Position, Cargo);
  server.setResource(Position);
  sync();
  client.set(local(id), Position, { x: 5, y: 5 });
  client.set(local(id), Cargo, { name: 'mine' });
  client.getResource(Position).x = 5;
  server.set(id, Position, { y: 1 });
  server.get(id, Cargo).items.push(1);
  server.getResource(Position).y = 1;
  sync();
  assert.deepEqual(
    [client.read(local(id), Position), client.getResource(Position).toJSON()],
    Array(2).fill({ x: 5, y: 1 }),
  );
  assert.deepEqual(client.read(local(id), Cargo), { name: 'mine', items: [1], any: null });
});

test("what the client has removed stays away until a full message, which keeps the others' ids, attachments and own components", () => {
  const { server, client, sender, sync, local } = connect();
  const [a, b] = server.spawnMany(2, Position, Health, Look);
  sync();
  const [kept, { mesh }] = [local(b), client.get(local(b), Look)];
  client.destroy(local(a));
  client.remove(kept, Health);
  client.add(kept, Velocity);
  server.query(Health).addAll(Health.with({ hp: 1 }));
  sync();
  assert.deepEqual([local(a), client.has(kept, Health)], [null, false]);
  sender.restart();
  sync();
  assert.deepEqual(
    [client.count, local(b), client.get(kept, Health).hp, client.has(kept, Velocity)],
    [2, kept, 1, true],
  );
  assert.equal(client.get(kept, Look).mesh, mesh);
  assert.deepEqual(
    client
      .componentsOf(kept)
      .map(({ name }) => name)
      .sort(),
    ['Health', 'Look', 'Position', 'Velocity'],
  );
});

test("a target that leaves the view sets off nothing among mirrored entities, but does among the client's own", () => {
  const { server, client, sync, local } = connect();
  const owner = server.spawn();
  const item = server.spawn(Owned.with({ by: owner }));
  sync();
  const label = client.spawn(Owned.with({ by: local(owner) }));
  sync([item]);
  assert.deepEqual([client.isAlive(label), client.read(local(item), Owned)], [false, { by: null }]);
  sync(new Set([owner, item, null, 99]));
  assert.deepEqual([...client.referrers(local(owner), Owned)], [local(item)]);
});

test('hooks run once the whole message is in, and one that throws stops nothing', () => {
  const { server, client, sync, receiver } = connect();
  const [gone, weak] = server.spawnMany(2, Health);
  sync();
  server.destroy(gone);
  server.remove(weak, Health);
  const hunter = server.spawn(Target);
  server.set(hunter, Target, { id: server.spawn(Position.with({ x: 7 })) });
  const log = [];
  client.onRemove(Health, (id) => {
    log.push(receiver.remoteId(id));
    refuses('WORLD_BUSY', () => receiver.apply(new Uint8Array(0)));
    throw new Error('from a hook');
  });
  client.onAdd(Target, (id) => log.push([client.get(client.get(id, Target).id, Position).x, client.count]));
  assert.throws(sync, /from a hook/);
  assert.deepEqual(log, [weak, gone, [7, 3]]);
  sync();
});

test('a gap, a repeat, damage and the message of another sender are refused, and change nothing', () => {
  const { server, client, sender, receiver } = connect();
  const other = replicate(server.query(Position), { components });
  const next = (from = sender) => {
    server.spawn(Position);
    return from.encode();
  };
  const refused = (bytes, pattern = /restart/) =>
    refusesUnchanged(client, 'INVALID_MESSAGE', () => receiver.apply(bytes), pattern);
  const [full, first, second] = [next(), next(), next()];
  refused(first);
  receiver.apply(full);
  refused(second);
  refused(first.with(13, 9), /damaged/);
  next(other);
  refused(next(other));
  receiver.apply(first.buffer);
  refused(first);
  receiver.apply(Buffer.concat([Buffer.alloc(3), second]).subarray(3));
  assert.equal(client.count, 3);
});

test("two receivers in one world leave each other's entities alone", () => {
  const { server, client, sync, receiver } = connect();
  const [far, second] = [new World(), mirror(client, { components })];
  for (const world of [server, far]) world.spawn(Position);
  sync();
  second.apply(replicate(far.query(), { components }).encode());
  assert.deepEqual([receiver.localId(1), second.localId(1), second.remoteId(101)], [101, 102, null]);
  for (const id of NOT_IDS) assert.deepEqual([receiver.localId(id), receiver.remoteId(id)], [null, null]);
});

test('a restore brings back the pairing of ids, and a full message goes on from that', () => {
  const { server, client, sender, receiver, sync, local } = connect();
  const [stays, leaves] = server.spawnMany(2, Position);
  sync();
  const locals = [local(stays), local(leaves)];
  const snapshot = client.snapshot();
  server.destroy(leaves);
  const late = server.spawn(Position);
  sync();
  const lateHere = local(late);
  client.restore(snapshot);
  assert.deepEqual([stays, leaves, late].map(local), [...locals, null]);
  assert.equal(receiver.remoteId(locals[1]), leaves);
  // The client's own entity now gets the id that the late one had.
  assert.deepEqual([client.spawn(), receiver.remoteId(lateHere)], [lateHere, null]);
  sender.restart();
  sync();
  assert.deepEqual([local(stays), client.isAlive(locals[1]), client.isAlive(lateHere)], [locals[0], false, true]);
  client.clear();
  client.spawnMany(200);
  assert.deepEqual([local(stays), receiver.remoteId(locals[0])], [null, null]);
});

test('a receiver takes no memory once its entities are gone', () => {
  const [server, client] = [new World(), new World()];
  server.spawnMany(5000, Position);
  const message = replicate(server.query(), { components }).encode();
  const usedAfter = (fillClient) => {
    fillClient();
    client.destroyAll();
    return client.stats().usedBytes;
  };
  const withoutReceiver = usedAfter(() => client.spawnMany(5000).forEach((id) => void client.add(id, Position)));
  for (let i = 0; i < 20; i++) {
    const used = usedAfter(() => mirror(client, { components }).apply(message));
    assert.ok(used <= withoutReceiver, `${used} after ${i}, against ${withoutReceiver}`);
  }
});

test("a receiver's memory follows the entities in view, and not all that it has ever had", () => {
  const { server, client, sync, local } = connect();
  const lasting = server.spawn(Position);
  const usedAfter = (ticks) => {
    for (let i = 0; i < ticks; i++) {
      const passing = server.spawnMany(100, Position);
      sync();
      server.destroyMany(passing);
    }
    return client.stats().usedBytes;
  };
  const early = usedAfter(20);
  assert.ok(usedAfter(500) < early + 20_000);
  assert.equal(local(lasting), 101);
});

test('after an encode that throws, the next message has everything', () => {
  const { server, client, sync, local } = connect();
  const id = server.spawn(Cargo, Position);
  sync();
  server.set(id, Position, { x: 1 });
  server.get(id, Cargo).items.push(new URLSearchParams());
  refuses('NOT_SERIALIZABLE', sync, /^encode: .*Cargo.items.*entity 1/);
  server.get(id, Cargo).items.pop();
  server.get(id, Cargo).any = 2;
  sync();
  assert.deepEqual([client.get(local(id), Position).x, client.get(local(id), Cargo).any], [1, 2]);
});

test('mistakes with replication are explained', () => {
  const { server, client, sender } = connect();
  const Mark = defineComponent('Mark', {}, { local: true });
  refuses('INVALID_ARGUMENT', () => replicate(server.query(), { components: [Mark] }), /Mark.*local/);
  refuses('INVALID_ARGUMENT', () => mirror(client, {}), /components/);
  refuses('INVALID_ARGUMENT', () => mirror(client, components), /mirror.*components/);
  refuses('INVALID_ARGUMENT', () => replicate(server, { components }), /query/);
  refuses('INVALID_ARGUMENT', () => sender.encode(5), /encode.*5/);
  const others = [...components.slice(1), Velocity];
  refuses(
    'INVALID_MESSAGE',
    () => mirror(client, { components: others }).apply(sender.encode()),
    /"Position", "Velocity"/,
  );
  sender.dispose();
  for (const call of ['encode', 'restart']) refuses('INVALID_ARGUMENT', () => sender[call](), /disposed/);
});

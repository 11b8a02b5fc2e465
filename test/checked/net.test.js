// This build validates every structure after each change. SEED and RUNS widen the search.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { api, runsOutOfMemory } from '../support/checked-build.js';
import { Dice, seedsOf } from '../support/dice.js';
import { mutated } from '../support/net/forge.js';
import { testNet } from '../support/net/model-tests.js';
import { defineComponents, editor } from '../support/net/session.js';

testNet(api, 10);

const defined = defineComponents(api);
const components = [...defined.listed, defined.Shared, defined.Secret];
const small = () => new api.World({ initialMemory: 2 ** 18, maxMemory: 2 ** 24 });

/** A state, and a full message with the one that follows it. */
function samples(seed) {
  const server = small();
  const edit = editor(api, server, defined, new Dice(seed));
  const sender = api.replicate(server.query().includeDisabled(), { components });
  const messages = [120, 30].map((edits) => {
    for (let i = 0; i < edits; i++) edit();
    return sender.encode();
  });
  return [api.exportState(server), ...messages];
}

/** Returns whether the world took it. Either way the world must be valid, and unchanged if it refused. */
function offer(world, action) {
  const before = [world.checksum(), world.components.count];
  try {
    action();
  } catch (error) {
    assert.equal(error.code, 'ECS.INVALID_MESSAGE', error);
    assert.deepEqual([world.checksum(), world.components.count], before);
    return false;
  }
  // These run the validators, and go through all that the message has made.
  world.spawn();
  api.load(small(), api.save(world), { components });
  world.destroyAll();
  return true;
}

test('a forged message is refused whole, or leaves a valid world', () => {
  const counts = [0, 0];
  const [world, receiving] = [small(), small()];
  const receiver = api.mirror(receiving, { components });
  for (const seed of seedsOf(12)) {
    const [state, full, next] = samples(seed);
    const dice = new Dice(seed);
    for (let i = 0; i < 40; i++) {
      counts[+offer(world, () => api.importState(world, mutated(state, dice), { components }))]++;
      receiver.apply(full);
      counts[+offer(receiving, () => receiver.apply(mutated(i % 2 ? full : next, dice)))]++;
    }
  }
  assert.ok(Math.min(...counts) > 0.2 * Math.max(...counts), `${counts}`);
});

test('whichever allocation fails, an import changes nothing, and a full message mends a mirror', () => {
  const [state, full, next] = samples(3);
  const world = small();
  world.spawnMany(5, defined.Secret);
  const before = world.checksum();
  let ordinal = 1;
  for (; runsOutOfMemory(world, ordinal, () => api.importState(world, state, { components })); ordinal++)
    assert.equal(world.checksum(), before);
  assert.ok(ordinal > 10);

  const wanted = small();
  api.mirror(wanted, { components }).apply(full);
  for (ordinal = 1; ; ordinal++) {
    const client = small();
    const receiver = api.mirror(client, { components });
    let added = 0;
    client.onAdd(defined.listed[0], () => added++);
    if (!runsOutOfMemory(client, ordinal, () => receiver.apply(full))) break;
    assert.throws(() => receiver.apply(next), { code: 'ECS.INVALID_MESSAGE' });
    receiver.apply(full);
    assert.deepEqual(
      [client.checksum(), added],
      [wanted.checksum(), wanted.query(defined.listed[0]).includeDisabled().count],
    );
  }
  assert.ok(ordinal > 10);
});

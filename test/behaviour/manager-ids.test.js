// In a file of its own, because all managers share the counter.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Entity, EntityManager } from 'entity-wasm/manager';
import { refuses } from '../support/helpers.js';

const LAST = 2 ** 32 - 1;
const saveOf = (...ids) => JSON.stringify(ids.map((id) => ({ id, name: `${id}`, components: {} })));

test('once ids run out, loading a save with lower ids gives every manager ids that no entity has', () => {
  const [high, other] = [new EntityManager(), new EntityManager()];
  const ids = new Set([new Entity('stray').id, other.createEntity('early').id]);
  const load = (manager, ...saved) => {
    manager.deserialize(saveOf(...saved), []);
    for (const id of saved) ids.add(id);
  };
  const create = (manager) => {
    const { id } = manager.createEntity('new');
    assert.ok(!ids.has(id), `${id} is taken`);
    ids.add(id);
  };
  const isExhausted = () => refuses('IDS_EXHAUSTED', () => other.createEntity('a'), /deserialize/);

  load(high, 3, 5, LAST - 2);
  for (const manager of [high, other]) create(manager);
  isExhausted();
  refuses('INVALID_SAVE', () => other.deserialize(saveOf(1, 1), []));
  isExhausted();

  for (const lower of [[], [7, 11], [2 ** 31, 3e9], [1]]) {
    const fresh = new EntityManager();
    load(fresh, ...lower);
    for (const manager of [high, other, fresh]) create(manager);
    load(high, 4, LAST);
    isExhausted();
  }
});

const api = require('entity-wasm');
const testEquality = require('./equality-tests.cjs');

const { Entity } = api;

test('Entity works and can be spied on', () => {
  const create = jest.spyOn(Entity, 'create');
  const ship = {};
  expect(Entity.get(Entity.create('ship', ship))).toBe(ship);
  expect(create).toHaveBeenCalledTimes(1);
});

testEquality(api);

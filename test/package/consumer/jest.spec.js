const { Entity } = require('entity-wasm');

test('Entity works and can be spied on', () => {
  const create = jest.spyOn(Entity, 'create');
  const ship = {};
  expect(Entity.get(Entity.create('ship', ship))).toBe(ship);
  expect(create).toHaveBeenCalledTimes(1);
});

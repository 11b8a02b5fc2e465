import { Entity } from 'entity-wasm';

test('Entity works and can be spied on', () => {
  expect(Entity.create('ship', {})).toBe(1);
  vi.spyOn(Entity, 'count', 'get').mockReturnValue(7);
  expect(Entity.count).toBe(7);
});

import { defineComponent, Entity, f32, World } from 'entity-wasm';
import testEquality from './equality-tests.cjs';

test('Entity works and can be spied on', () => {
  expect(Entity.create('ship', {})).toBe(1);
  vi.spyOn(Entity, 'count', 'get').mockReturnValue(7);
  expect(Entity.count).toBe(7);
});

testEquality({ defineComponent, Entity, f32, World });

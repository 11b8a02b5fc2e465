const { defineComponent, Entity } = require('entity-wasm');
const { kernel } = require('entity-wasm/kernel');

test('two entries share one singleton', () => {
  const Health = defineComponent('Health', { hp: 1 });
  const id = Entity.create('ship', {}, Health);
  kernel(Entity.world.query(Health), {}, (_, health) => health.hp.addAssign(1))();
  expect(Entity.world.get(id, Health).hp).toBe(2);
});

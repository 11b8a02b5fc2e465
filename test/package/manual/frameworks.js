import assert from 'node:assert/strict';
import { ComponentRegistry, defineComponent, Entity, f32, load, not, redefine, save, World } from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import { snapshot } from 'valtio/vanilla';
import { computed, reactive, readonly, ref, watch } from 'vue';
import { game, Health, showHealth } from './hud.js';
import { state } from './store.js';

for (const wrap of [reactive, readonly, (value) => ref(value).value]) {
  const Body = defineComponent('Body', wrap({ at: { x: f32(1) }, items: [] }));
  const world = new World();
  const id = world.spawn(Body);
  const held = wrap({
    Entity,
    world,
    Body,
    prefab: [Body.with(wrap({ at: { x: 2 }, items: [[1]] })), Health],
    term: not(Health),
    query: world.query(Body),
    iterator: world.query(Body)[Symbol.iterator](),
    fields: world.get(id, Body),
    snapshot: world.snapshot(),
    registry: new ComponentRegistry(),
  });
  watch(held, () => {}, { deep: true });
  held.fields.at.x += 1;
  const other = held.world.spawn(...held.prefab);
  kernel(held.query, {}, (_, body) => body.at.x.mulAssign(2))();
  assert.deepEqual(held.world.read(other, held.Body), { at: { x: 4 }, items: [[1]] });
  assert.deepEqual([held.fields.at.x, held.query.count, [...held.world.query(held.term)]], [4, 2, [id]]);
  assert.deepEqual([[...held.iterator], held.registry.register(held.Body)], [[id], 0]);
  load(held.world, save(held.world, { only: held.query }));
  redefine(held.world, [held.Body]);
  held.world.restore(held.snapshot);
  assert.equal(held.world.count, 1);
  const ship = reactive({});
  assert.equal(held.Entity._registry.get(held.Entity.create('ship', ship)), ship);
}

const shown = computed(() => game.health?.hp);
showHealth(game.world.spawn(Health.with({ hp: 7 })));
state.world.spawn(Health);
console.log(shown.value, snapshot(state).world.query(Health).count);

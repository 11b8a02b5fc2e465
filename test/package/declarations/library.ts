// A library built on the package. With `declaration`, the compiler must be able to name the type of each export.
import {
  anyOf,
  type ComponentSchema,
  Disabled,
  defineComponent,
  ECS_CODES,
  EcsError,
  Entity,
  type Fields,
  f32,
  load,
  not,
  ofType,
  type Query,
  ref,
  save,
  u8,
  World,
} from 'entity-wasm';
import { type ConditionNode, float, kernel, type NumberNode, type NumberTarget } from 'entity-wasm/kernel';
import { diff, exportState, mirror, replicate } from 'entity-wasm/net';
import { useComponent, useQuery, useResource } from 'entity-wasm/react';
import { watch } from 'entity-wasm/watch';

export const xyz = { x: f32(0), y: f32(0), z: f32(0) };
export const Ship = defineComponent('Ship', { at: xyz, guns: [ref(), ref()], level: u8(), name: '', on: false });
export const world = new World();
export const terms = [not(Disabled), anyOf(Ship), ofType('ship')];
export const ships = world.query(Ship, ...terms);
export const { create, get, _registry } = Entity;
export const singleton = Entity;
export const { fields: kinds, with: withValues } = Ship;
export const part = Ship.with({});
export const fields = world.getOrAdd(1, Ship);
export const values = world.read(1, Ship);
export const snapshot = world.snapshot();
export const { each, chunks } = ships;
export const code = new EcsError(ECS_CODES.WORLD_BUSY, '').code;
export const half = float(0.5);
export const variable = () => half.lessThan(1).toVar();
export const move = kernel(ships, { dt: 0 }, ({ dt }, ship) => ship.at.x.addAssign(dt));
export const far = kernel(ships, {}, (_, ship) => ship.at.x.greaterThan(9));
export const bound = [world.set.bind(world), world.isAlive.bind(world), world.query.bind(world)] as const;
export const saver = save.bind(null, world);
export const loader = load.bind(null, world);
export const getOf = <C extends ComponentSchema>(component: C) => world.get(1, component);
export const readOf = <C extends ComponentSchema>(component: C) => world.read(1, component);
export const passOn = <C extends ComponentSchema>(given: Fields<C>) => given;
export const queryOf = <C extends ComponentSchema>(component: C) => world.query(component, not(Disabled));
export const componentOf = <S extends object>(shape: S) => defineComponent('Any', shape);
export const damp = (target: NumberTarget, by: NumberNode): ConditionNode => target.mul(by).lessThan(1);
export const countOf = (query: Query) => query.count;

export const owner = ref({ onDead: 'destroy' });
export const Selected = defineComponent('Selected', { by: ref({ onDead: 'remove' }) }, { local: true });
export const declarers = { ref, defineComponent, linked: ref.bind(null), local: defineComponent.bind(null, 'Local') };
export const { referrers, ancestorsOf, descendantsOf, setParent } = world;
export const watcher = watch(ships);
export const changes = watcher.poll();
export const { poll, dispose } = watcher;
export const hooks = { useComponent, useQuery, useResource };
export const useShips = () => useQuery(ships);
export const useShip = (id: number | null) => useComponent(world, id, Ship);
export const useGuns = (id: number) => useComponent(world, id, Ship, ({ guns }) => guns);
export const useSetting = <C extends ComponentSchema>(component: C) => useResource(world, component);

export const json: { name: string; at: { x: number } } = fields.toJSON();
ships.each((_, ship) => ship.toJSON().guns.length);
// A plain object still passes for Fields, as in a unit test.
const Health = defineComponent('Health', { hp: 0 });
export const fake: Fields<typeof Health> = { hp: 1 };

load(world, save(world, { only: ships, meta: { version: 2 } }), {
  migrate(document) {
    if (document.meta.version < 2) for (const { components } of document.entities) delete components?.Ship?.old;
    // @ts-expect-error: the document is typed
    document.entitys = [];
  },
});
export const sender = replicate(ships, { components: [] });
export const receiver = mirror(world, { components: [] });
export const state = exportState(world);
export const differences = diff(world, world);

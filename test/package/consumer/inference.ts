import {
  anyOf,
  type Chunk,
  type ComponentSchema,
  defineComponent,
  type Fields,
  f32,
  not,
  ofType,
  type Part,
  type Query,
  ref,
  u8,
  World,
} from 'entity-wasm';
import { float, kernel } from 'entity-wasm/kernel';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function exactly<Wanted>(): <Got>(value: Got, ...proof: Same<Got, Wanted> extends true ? [] : [never]) => void;

class Vector3 {
  x = 0;
  y = 0;
  z = 0;
}
const Position = defineComponent('Position', { x: f32(0), y: f32(0) });
const Ship = defineComponent('Ship', {
  hp: 100,
  level: u8(),
  docked: false,
  target: ref(),
  name: '',
  owner: null as string | null,
  cargo: [] as string[],
  mesh: () => new Vector3(),
});
const Frozen = defineComponent('Frozen', {});
const world = new World();
const prefab: Part[] = [Position.with(new Vector3()), Ship.with({ target: null, docked: true }), Frozen];
const id = world.spawn(...prefab);
const ship: Fields<typeof Ship> = world.getOrAdd(id, Ship);

exactly<number>()(ship.hp);
exactly<boolean>()(ship.docked);
exactly<number | null>()(ship.target);
exactly<string | null>()(ship.owner);
exactly<string[]>()(ship.cargo);
exactly<Vector3>()(ship.mesh);
exactly<'f32'>()(Position.fields.x);
exactly<'attachment'>()(Ship.fields.mesh);
exactly<number | undefined>()(world.get(ship.target, Position)?.x);
world.set(id, Position, world.getOrAdd(id, Position));
const anyComponents: ComponentSchema[] = [Position, Ship, Frozen];

const query = world.query(Position, not(Frozen), anyOf(...anyComponents), Ship, ofType('enemy'));
const anyQuery: Query = query.includeDisabled();
anyQuery.each((entity) => exactly<number>()(entity));
query.each((_, position, fields) => {
  exactly<number>()(position.x);
  exactly<string>()(fields.name);
});
query.chunks((chunk, position, columns) => {
  exactly<Chunk>()(chunk);
  exactly<Float32Array>()(position.x);
  exactly<Float64Array>()(columns.hp);
  exactly<Uint8Array>()(columns.docked);
  // @ts-expect-error: data has no column
  columns.name;
});
const move = kernel(query, { dt: 0 }, ({ dt }, p, s) => {
  p.x.addAssign(s.docked.select(0, float(1).mul(dt)));
  // @ts-expect-error: an expression cannot be assigned
  p.x.add(1).assign(0);
  // @ts-expect-error: a kernel cannot use data
  s.name;
});
exactly<undefined>()(move({ dt: 1 }));
exactly<Uint32Array>()(kernel(query, {}, (_, p) => p.x.lessThan(0))());

// @ts-expect-error: a misspelt uniform
move({ td: 1 });
// @ts-expect-error: a misspelt field
Position.with({ z: 1 });
// @ts-expect-error: a wrong value
Ship.with({ hp: '1' });
// @ts-expect-error: a tag has no fields
Frozen.with({ x: 1 });
// @ts-expect-error: a misspelt field
world.set(id, Position, { x: 1, why: 2 });
// @ts-expect-error: a wrong value
ship.docked = 1;
// @ts-expect-error: the entity may lack it
world.get(id, Position).x;
// @ts-expect-error: a write needs an id
world.add(ship.target, Frozen);
// @ts-expect-error: values are not a part
world.spawn({ x: 1 });
// @ts-expect-error: a part is not a term
world.query(Position.with({}));
// @ts-expect-error: a misspelt field
query.each((_, position) => position.z);
// @ts-expect-error: not() gives no argument
query.each((_id, _position, _ship, _frozen) => {});

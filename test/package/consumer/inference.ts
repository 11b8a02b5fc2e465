import {
  anyOf,
  type Chunk,
  type ComponentSchema,
  defineComponent,
  type FieldList,
  type Fields,
  f32,
  not,
  ofType,
  type Part,
  type Query,
  ref,
  u8,
  type Values,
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

const Rig = defineComponent('Rig', {
  position: { x: f32(0), y: f32(0), z: f32(0) },
  holding: [ref(), ref()],
  arm: { reach: 1, grip: { on: false, of: ref() }, joints: [u8(), u8()] },
  plain: { x: 0 },
});
const rig = world.getOrAdd(id, Rig);

exactly<number>()(rig.position.x);
exactly<boolean>()(rig.arm.grip.on);
exactly<number | null>()(rig.arm.grip.of);
exactly<FieldList<number | null>>()(rig.holding);
exactly<number[]>()([...rig.arm.joints]);
exactly<number[]>()(Array.from(rig.arm.joints));
exactly<'f32'>()(Rig.fields.position.x);
exactly<'bool'>()(Rig.fields.arm.grip.on);
exactly<'ref'>()(Rig.fields.holding[0]);
exactly<'data'>()(Rig.fields.plain);
rig.position = new Vector3();
rig.holding = [id, null];
rig.holding[0] = null;
world.add(id, Rig.with({ position: new Vector3(), holding: [undefined, id], arm: { grip: { on: true } } }));
world.set(id, Rig, { position: rig.position, holding: rig.holding, arm: { joints: { 1: 2 } } });
world.set(id, Rig, rig);

const copy = world.read(id, Rig);
exactly<Values<typeof Rig> | null>()(copy);
if (copy) {
  exactly<(number | null)[]>()(copy.holding);
  exactly<boolean>()(copy.arm.grip.on);
  world.spawn(Rig.with({ ...copy, position: { y: 1 } }));
}
exactly<Vector3 | undefined>()(world.read(id, Ship)?.mesh);

world.query(Rig).chunks((_, columns) => {
  exactly<Float32Array>()(columns.position.x);
  exactly<Float64Array>()(columns.arm.reach);
  exactly<Uint8Array>()(columns.arm.joints[0]);
  // @ts-expect-error: a ref has no column
  columns.arm.grip.of;
  // @ts-expect-error: an object of bare numbers is data
  columns.plain;
});
kernel(world.query(Rig), {}, (_, { position, arm }) => {
  position.x.addAssign(arm.grip.on.select(arm.joints[1], arm.reach));
  // @ts-expect-error: a misspelt leaf
  position.w;
  // @ts-expect-error: a group is no node
  position.add(1);
});

exactly<boolean>()(world.has(id, Position, Ship, Rig));
exactly<boolean>()(world.remove(id, Position, ...anyComponents));
anyComponents.forEach(world.remove.bind(world, id));
exactly<boolean>()(anyComponents.every(world.has.bind(world, id)));

// @ts-expect-error: a misspelt leaf
Rig.with({ position: { w: 1 } });
// @ts-expect-error: a wrong value
world.set(id, Rig, { arm: { grip: { on: 1 } } });
// @ts-expect-error: a wrong value
Rig.with({ holding: ['1'] });
// @ts-expect-error: the length is fixed
rig.holding.length = 1;
// @ts-expect-error: a group is no Array
rig.holding.push(id);
// @ts-expect-error: the entity may lack it
world.read(id, Rig).position;
// @ts-expect-error: a part is not a component
world.has(id, Position, Ship.with({}));
// @ts-expect-error: a name is not a component
world.remove(id, Position, 'Ship');

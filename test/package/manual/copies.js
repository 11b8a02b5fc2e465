import assert from 'node:assert/strict';
import * as ours from 'entity-wasm';
import { kernel } from 'entity-wasm/kernel';
import * as theirs from 'second-copy';

const Position = theirs.defineComponent('Position', { x: theirs.f32(0), y: 0 });
const [world, other] = [new ours.World(), new theirs.World()];
const uses = [
  () => world.spawn(Position),
  () => world.spawn(Position.with({})),
  () => world.has(1, Position),
  () => world.query(theirs.not(Position)),
  () => world.restore(other.snapshot()),
  () => ours.defineComponent('Velocity', { x: theirs.f32() }),
  () => ours.defineComponent('Velocity', { at: { x: ours.f32(), y: theirs.f32() } }),
  () => ours.save(other),
  () => ours.save(world, { only: other.query() }),
  () => ours.load(world, ours.save(world), { components: [Position] }),
  () => ours.redefine(world, [Position]),
  () => kernel(other.query(), {}, () => {}),
];
for (const use of uses) assert.throws(use, { code: 'ECS.INVALID_ARGUMENT', message: /cop(y|ies) of/ }, String(use));

const Ours = ours.defineComponent('Position', { x: 0, y: 0 });
const fields = other.get(other.spawn(Position.with({ x: 5 })), Position);
assert.deepEqual(world.read(world.spawn(Ours.with(fields)), Ours), { x: 5, y: 0 });
assert.throws(() => Ours.with({ ...fields, y: 1 }), { code: 'ECS.INVALID_ARGUMENT', message: /read\(\)/ });
console.log(uses.length);

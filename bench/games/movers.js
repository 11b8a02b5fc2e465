// The components that our sides of the 3D games share.
import { defineComponent, f32 } from 'entity-wasm';

const xyz = { x: f32(0), y: f32(0), z: f32(0) };
export const Position = defineComponent('Position', xyz);
export const Velocity = defineComponent('Velocity', xyz);

export const spawnMover = (world, { x, y, z, vx, vy, vz }, ...parts) =>
  world.spawn(Position.with({ x, y, z }), Velocity.with({ x: vx, y: vy, z: vz }), ...parts);

// The player's ship: an object of the legacy kind that also carries components.
import { ofType } from 'entity-wasm';
import { Guns, HEIGHT, Hull, Position, Shape, Sprite, Velocity, WIDTH, world } from './components.js';
import { createOnStage, stage } from './stage.js';

export interface Controls {
  /** From -1 to 1. */
  x: number;
  y: number;
  missiles: boolean;
}

// A snapshot does not roll back what is inside a registered object, so this never changes.
export class Ship {
  readonly speed: number = 520;
}

export const ships = world.query(ofType('ship'), Position, Hull).includeDisabled();

export function spawnShip(): void {
  const sprite = Sprite.with({ shape: Shape.SHIP, size: 56, hue: 0.52, angle: -Math.PI / 2 });
  createOnStage('ship', new Ship(), Position.with({ x: WIDTH / 2, y: HEIGHT - 160 }), Velocity, Hull, Guns, sprite);
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Sweeps back and forth under the enemies. */
export function autopilot(x: number, y: number): Controls {
  const { time } = stage();
  const [toX, toY] = [660 + 470 * Math.sin(time * 0.5), 720 + 70 * Math.sin(time * 1.3)];
  return { x: clamp((toX - x) / 120, -1, 1), y: clamp((toY - y) / 120, -1, 1), missiles: true };
}

export function steer(ship: Ship, id: number, controls: Controls, dt: number): void {
  const [position, velocity] = [world.getOrAdd(id, Position), world.getOrAdd(id, Velocity)];
  velocity.x += (controls.x * ship.speed - velocity.x) * 9 * dt;
  velocity.y += (controls.y * ship.speed - velocity.y) * 9 * dt;
  position.x = clamp(position.x + velocity.x * dt, 30, WIDTH - 30);
  position.y = clamp(position.y + velocity.y * dt, 30, HEIGHT - 30);
  world.set(id, Sprite, { angle: velocity.x / 1800 - Math.PI / 2 });
}

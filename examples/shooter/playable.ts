// `load` checks that a save is a world. Whether that world is a game of this shooter is for the game to check.
import { ofType, type Term } from 'entity-wasm';
import { Bullet, Guns, Hull, Life, Position, Sprite, Stage, Turret, Velocity, world } from './components.js';

/** The entities that match the terms and have one of these parents. */
function find(parents: (number | null)[], ...terms: Term[]): number[] {
  const matches = world.query(...terms).includeDisabled();
  return [...matches].filter((id) => parents.includes(world.parentOf(id)));
}

/** Every field of this game is a number or a ref, and one NaN would spread to whatever it touched. */
function hasFiniteValues(id: number): boolean {
  const values = world.componentsOf(id).flatMap((component) => Object.values(world.read(id, component) ?? {}));
  return values.every((value) => value === null || Number.isFinite(value));
}

/** Whether there is one stage and one ship, and each entity is exactly one thing that the game knows, under the right parent. */
export function isPlayable(): boolean {
  const stages = find([null], Stage);
  const ships = find(stages, ofType('ship'), Position, Velocity, Hull, Guns, Sprite);
  const enemies = find(stages, ofType('enemy'), Position, Hull, Sprite);
  const turrets = find(enemies, Turret, Position, Sprite);
  // Shots are on the stage. Sparks have no parent, except in an older save.
  const effects = find([...stages, null], Position, Velocity, Life, Sprite);
  const bullets = find([null], Position, Velocity, Life, Bullet);
  const known = [stages, ships, enemies, turrets, effects, bullets].flat();
  const eachOnce = known.length === world.count && new Set(known).size === world.count;
  return stages.length === 1 && ships.length === 1 && eachOnce && known.every(hasFiniteValues);
}

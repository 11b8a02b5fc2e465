import { Entity, type Fields, type Part } from 'entity-wasm';
import { Stage, world } from './components.js';

const stages = world.query(Stage).includeDisabled();

export const stageId = (): number => stages.first() as number;
export const stage = (): Fields<typeof Stage> => world.getOrAdd(stageId(), Stage);

/** From 0 up to 1. The generator's state is in the world, so it rewinds with the rest. */
export function roll(): number {
  const state = stage();
  state.dice = Math.imul(state.dice, 1664525) + 1013904223;
  return state.dice / 2 ** 32;
}

export function spawnOnStage(...parts: Part[]): void {
  world.setParent(world.spawn(...parts), stageId());
}

export function createOnStage(type: string, object: object, ...parts: Part[]): number {
  const id = Entity.create(type, object, ...parts);
  world.setParent(id, stageId());
  return id;
}

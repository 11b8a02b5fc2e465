// Saves to the browser's storage, and loads from it. Each returns a sentence for the visitor.
import type { Scene } from '@babylonjs/core/scene.js';
import { EntityManager } from 'entity-wasm/manager';
import { MeshComponent, MovementComponent } from './components.js';

const KEY = 'entity-wasm babylon';
const CLASSES = [MeshComponent, MovementComponent];

/** A save can be well formed and still be no game, so it is tried in here before it replaces anything. */
const trial = new EntityManager();

function isPlayable(text: string): boolean {
  try {
    trial.deserialize(text, CLASSES);
  } catch (error) {
    console.warn(error);
    return false;
  }
  const movers = trial.with(MovementComponent);
  const speeds = movers.map((entity) => entity.getComponent(MovementComponent).speed);
  return (
    movers.some((entity) => entity === trial.playerEntity) &&
    speeds.every((speed) => Number.isFinite(speed) && speed > 0) &&
    trial.with(MeshComponent).length === trial.with().length
  );
}

export function save(manager: EntityManager<Scene>): string {
  const text = manager.serialize();
  try {
    localStorage.setItem(KEY, text);
    return 'Saved.';
  } catch {
    return 'Could not save: this browser’s storage is full or blocked.';
  }
}

export function load(manager: EntityManager<Scene>): string {
  let text: string | null;
  try {
    text = localStorage.getItem(KEY);
  } catch {
    return 'Could not load: this browser’s storage is blocked.';
  }
  if (text === null) return 'There is no save yet.';
  if (!isPlayable(text)) return 'Could not load: the save is damaged.';

  const meshes = () => manager.with(MeshComponent).map((entity) => entity.getComponent(MeshComponent));
  const replaced = meshes();
  manager.deserialize(text, CLASSES);
  for (const mesh of meshes()) mesh.show(manager.scene);
  for (const mesh of replaced) mesh.hide();
  return 'Loaded.';
}

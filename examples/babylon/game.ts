import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { KeyboardEventTypes } from '@babylonjs/core/Events/keyboardEvents.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { EntityManager } from 'entity-wasm/manager';
import { MeshComponent, MovementComponent } from './components.js';

const SAVE_KEY = 'entity-wasm babylon';

type Saves = Pick<Storage, 'getItem' | 'setItem'>;

function populate(manager: EntityManager<Scene>): void {
  const { scene } = manager;
  new FreeCamera('camera', new Vector3(0, 9, -12), scene).setTarget(Vector3.Zero());
  new HemisphericLight('light', new Vector3(0.4, 1, -0.3), scene).intensity = 0.8;
  CreateGround('ground', { width: 16, height: 12 }, scene);
  manager
    .createEntity('Player')
    .addComponent(new MeshComponent({ shape: 'sphere', colour: '#22b8ff', position: [0, 0.5, 0] }))
    .addComponent(new MovementComponent(5));
  for (const x of [-4, 0, 4]) {
    manager
      .createEntity(`Crate ${x}`)
      .addComponent(new MeshComponent({ shape: 'box', colour: '#e8963a', position: [x, 0.5, 3] }));
  }
}

function move(manager: EntityManager<Scene>, held: Set<string>, seconds: number): void {
  const axis = (less: string, more: string): number => +held.has(more) - +held.has(less);
  const heading = new Vector3(axis('ArrowLeft', 'ArrowRight'), 0, axis('ArrowDown', 'ArrowUp')).normalize();
  for (const entity of manager.with(MeshComponent, MovementComponent)) {
    const { speed } = entity.getComponent(MovementComponent);
    entity.getComponent(MeshComponent).mesh.position.addInPlace(heading.scale(speed * seconds));
  }
}

function loadFrom(saves: Saves, manager: EntityManager<Scene>): void {
  const text = saves.getItem(SAVE_KEY);
  if (text === null) return;
  const replaced = manager.with(MeshComponent);
  manager.deserialize(text, [MeshComponent, MovementComponent]);
  for (const entity of replaced) entity.getComponent(MeshComponent).mesh.dispose(false, true);
}

export function startGame(engine: AbstractEngine, saves: Saves): EntityManager<Scene> {
  const manager = new EntityManager(new Scene(engine));
  const held = new Set<string>();
  populate(manager);
  manager.scene.onKeyboardObservable.add(({ type, event: { code } }) => {
    if (type === KeyboardEventTypes.KEYUP) held.delete(code);
    else if (code === 'KeyS') saves.setItem(SAVE_KEY, manager.serialize());
    else if (code === 'KeyL') loadFrom(saves, manager);
    else held.add(code);
  });
  manager.scene.onBeforeRenderObservable.add(() => move(manager, held, engine.getDeltaTime() / 1000));
  return manager;
}

// The scene, the entities in it, and how they move.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import { EntityManager } from 'entity-wasm/manager';
import { MeshComponent, MovementComponent } from './components.js';

// The corners between which a ball's centre stays, so that it cannot leave the ground.
const NEAR_LEFT = new Vector3(-7.5, 0.5, -5.5);
const FAR_RIGHT = new Vector3(7.5, 0.5, 5.5);

function createScene(engine: AbstractEngine): Scene {
  const scene = new Scene(engine);
  // The page has controls of its own. Babylon's would make the canvas a stop for the Tab key.
  scene.detachControl();
  engine.getRenderingCanvas()?.removeAttribute('tabindex');
  const camera = new FreeCamera('camera', new Vector3(0, 13, -9), scene);
  camera.setTarget(new Vector3(0, 0, -0.5));
  scene.onBeforeRenderObservable.add(() => {
    // A narrow window needs a wider angle to show the whole ground.
    camera.fov = 2 * Math.atan(Math.max(0.44, 0.66 / engine.getAspectRatio(camera)));
  });
  new HemisphericLight('light', new Vector3(0.4, 1, -0.3), scene).intensity = 0.8;
  CreateGround('ground', { width: 16, height: 12 }, scene);
  return scene;
}

export function startGame(engine: AbstractEngine): EntityManager<Scene> {
  const manager = new EntityManager(createScene(engine));
  manager
    .createEntity('Player')
    .addComponent(new MeshComponent({ shape: 'sphere', colour: '#22b8ff', position: [0, 0.5, 0] }))
    .addComponent(new MovementComponent(5));
  for (const x of [-4, 0, 4]) {
    manager
      .createEntity(`Crate ${x}`)
      .addComponent(new MeshComponent({ shape: 'box', colour: '#e8963a', position: [x, 0.5, 3] }));
  }
  for (const entity of manager.with(MeshComponent)) entity.getComponent(MeshComponent).show(manager.scene);
  return manager;
}

export function move(manager: EntityManager<Scene>, [right, away]: [number, number], seconds: number): void {
  // No direction is faster than another.
  const heading = new Vector3(right, 0, away).scale(1 / Math.max(Math.hypot(right, away), 1));
  for (const entity of manager.with(MeshComponent, MovementComponent)) {
    const { speed } = entity.getComponent(MovementComponent);
    const { position } = entity.getComponent(MeshComponent);
    position.addInPlace(heading.scale(speed * seconds));
    position.maximizeInPlace(NEAR_LEFT).minimizeInPlace(FAR_RIGHT);
  }
}

// The rules, with no browser in them.
import { Disabled, Entity } from 'entity-wasm';
import { Hull, Position, Stage, world } from './components.js';
import { autopilot, type Controls, moveEnemies, type Ship, spawnShip, steer } from './ships.js';
import { stage, stageId } from './stage.js';
import { type Storm, sustain } from './storm.js';
import { bullets, worldStorm } from './storm-world.js';
import { explode, fire, moveWeapons } from './weapons.js';

const running = world.query(Stage);

export class Game {
  wantedBullets = 0;
  /** Null while the game plays itself. */
  controls: Controls | null = null;
  #storm: Storm = worldStorm;

  constructor() {
    world.spawn(Stage);
    spawnShip();
    // A rewind or a load can bring back bullets from before the switch to the Map.
    world.onReset(() => {
      if (this.#storm !== worldStorm) worldStorm.drain();
    });
  }

  get storm(): Storm {
    return this.#storm;
  }

  /** Moves the bullets over. */
  set storm(storm: Storm) {
    storm.adopt(this.#storm.drain());
    this.#storm = storm;
    if (this.paused) bullets.addAll(Disabled);
  }

  get paused(): boolean {
    return world.isDisabled(stageId());
  }

  set paused(paused: boolean) {
    if (paused) {
      world.disable(stageId());
      bullets.addAll(Disabled);
    } else {
      world.query(Disabled).removeAll(Disabled);
    }
  }

  /** While the stage is disabled the query is empty, so nothing here runs. */
  step(dt: number): void {
    running.each((_, state) => {
      state.time += dt;
      moveEnemies(dt);
      Entity.each<Ship>('ship', (ship, id) => this.#fly(ship, id, dt));
      moveWeapons(dt);
      sustain(this.#storm, this.wantedBullets, dt);
    });
  }

  #fly(ship: Ship, id: number, dt: number): void {
    const [position, hull] = [world.getOrAdd(id, Position), world.getOrAdd(id, Hull)];
    const controls = this.controls ?? autopilot(position.x, position.y);
    steer(ship, id, controls, dt);
    fire(id, controls.missiles, dt);
    const hits = this.#storm.advance(dt, position.x, position.y);
    // A bullet hurts less in a denser storm, so the slider changes the load and not the difficulty.
    hull.left = Math.min(1, hull.left + 0.07 * dt - (hits * 24) / Math.max(this.#storm.count, 3000));
    if (hull.left > 0) return;
    explode(position, 0.52);
    stage().score /= 2;
    Entity.remove(id);
    spawnShip();
  }
}

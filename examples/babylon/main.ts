import { Engine } from '@babylonjs/core/Engines/engine.js';
import { startGame } from './game.js';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const engine = new Engine(canvas, true);
const { scene } = startGame(engine, localStorage);
engine.runRenderLoop(() => scene.render());
addEventListener('resize', () => engine.resize());
canvas.focus();

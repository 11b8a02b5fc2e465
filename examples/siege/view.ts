// The picture: the terrain, the camps and flags, the sprites and the fog, seen through the camera.
import { BufferImageSource, Container, Graphics, Sprite, Texture, WebGLRenderer } from 'pixi.js';
import type { Camera } from './camera.js';
import { Flag, Position } from './components.js';
import { FOG_SQUARE } from './map.js';
import { CAMP, RED } from './rules.js';
import type { Siege } from './simulation.js';
import { spritesOf } from './sprites.js';
import { paintTerrain } from './terrain.js';

const TEAM_COLOURS = [0xff5a45, 0x5aa9ff];
const FOG_COLOUR = [14, 22, 48, 0];
const GOLD = 0xffd23f;
/** Graphics chooses how many sides a circle has by its radius, so marks are drawn larger and scaled down. */
const MARK = 16;

/** A pixel for each square, which the GPU blurs as it enlarges them. */
function fogOver({ size, seen }: Siege): Sprite {
  const pixels = new Uint8Array(4 * seen.length).map((_, i) => FOG_COLOUR[i % 4]);
  const width = size / FOG_SQUARE;
  const source = new BufferImageSource({ resource: pixels, width, height: width, format: 'rgba8unorm' });
  const fog = new Sprite({ texture: new Texture({ source }), width: size, height: size });
  fog.onRender = () => {
    // The fog thickens and lifts over some frames.
    for (let square = 0; square < seen.length; square++) {
      const alpha = seen[square] & (1 << RED) ? 0 : 150;
      pixels[4 * square + 3] += Math.round((alpha - pixels[4 * square + 3]) / 3);
    }
    source.update();
  };
  return fog;
}

/** Adds a ring with a banner in its middle. */
function mark(marks: Graphics, at: { x: number; y: number }, radius: number, color: number): void {
  const [x, y] = [MARK * at.x, MARK * at.y];
  marks
    .circle(x, y, MARK * radius)
    .fill({ color, alpha: 0.08 })
    .stroke({ color, width: 2.5, alpha: 0.9 });
  marks.rect(x - 1.5, y - 46, 3, 46).fill(0x2a1d12);
  marks
    .poly([x + 1, y - 45, x + 30, y - 36, x + 1, y - 27])
    .fill(color)
    .stroke({ color: 0x2a1d12, width: 1.5 });
}

function marksOf({ world, camps }: Siege): Graphics {
  const flags = world.query(Position, Flag);
  const marks = new Graphics({ scale: 1 / MARK });
  marks.onRender = () => {
    marks.clear();
    for (const [team, camp] of camps.entries()) mark(marks, camp, CAMP.radius, TEAM_COLOURS[team]);
    flags.each((_, p, { radius }) => mark(marks, p, radius, GOLD));
  };
  return marks;
}

/** Gives the function that draws a frame. */
export async function createView(canvas: HTMLCanvasElement, game: Siege, camera: Camera): Promise<() => void> {
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, background: 0x10160f });
  const stage = new Container();
  const map = stage.addChild(new Container());
  map.addChild(paintTerrain(game), ...spritesOf(game), fogOver(game), marksOf(game));

  const resize = () => renderer.resize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
  resize();
  addEventListener('resize', resize);

  return () => {
    map.pivot.set(camera.x, camera.y);
    map.position.set(innerWidth / 2, innerHeight / 2);
    map.scale.set(camera.zoom);
    renderer.render(stage);
  };
}

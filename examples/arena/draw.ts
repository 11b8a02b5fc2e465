// Draws the field around our player, and a map of all that this page knows of.
import { me, Shown, world } from './replica.js';
import { BLOB_RADIUS, Blob, EDGE, Gem, INTEREST, Position, VIEW } from './shared.js';

type Context = CanvasRenderingContext2D;

const TILE = 120;
const gems = world.query(Position, Gem);
const blobs = world.query(Position, Shown, Blob);

function disc(context: Context, x: number, y: number, radius: number, colour: string): void {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

/** Clears the canvas, and puts a point of the field at its centre. Returns the CSS pixels in a unit of the field. */
function centreOn(context: Context, x: number, y: number, reach: number): number {
  const { canvas } = context;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = Math.max(width, height) / (2 * reach);
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
  return scale / devicePixelRatio;
}

function drawFloor(context: Context): void {
  context.fillStyle = '#10152e';
  context.fillRect(-EDGE, -EDGE, 2 * EDGE, 2 * EDGE);
  context.fillStyle = '#1b2247';
  for (let at = -EDGE; at < EDGE; at += TILE) {
    context.fillRect(at - 1, -EDGE, 2, 2 * EDGE);
    context.fillRect(-EDGE, at - 1, 2 * EDGE, 2);
  }
  context.strokeStyle = '#6c7bff';
  context.lineWidth = 6;
  context.strokeRect(-EDGE, -EDGE, 2 * EDGE, 2 * EDGE);
}

function drawGem(context: Context, x: number, y: number, hue: number): void {
  disc(context, x, y, 15, `hsl(${hue} 90% 60% / 0.1)`);
  for (const side of [-1, 1]) {
    context.fillStyle = `hsl(${hue} 90% ${62 - 12 * side}%)`;
    context.beginPath();
    context.moveTo(x, y - 10);
    context.lineTo(x + 7 * side, y);
    context.lineTo(x, y + 10);
    context.fill();
  }
}

export function drawField(context: Context): void {
  const centre = world.get(me(), Shown);
  if (!centre) return;
  const scale = centreOn(context, centre.x, centre.y, VIEW);
  drawFloor(context);
  gems.each((_id, { x, y }, { hue }) => drawGem(context, x, y, hue));

  context.font = `600 ${14 / scale}px system-ui, sans-serif`;
  context.textAlign = 'center';
  blobs.each((id, goal, { x, y }, { name, hue, score, dazed }) => {
    context.globalAlpha = dazed > 0 ? 0.5 : 1;
    disc(context, x, y, BLOB_RADIUS + 8, `hsl(${hue} 90% 65% / 0.18)`);
    disc(context, x, y, BLOB_RADIUS, `hsl(${hue} 70% 52%)`);
    disc(context, x, y - 2, BLOB_RADIUS - 3, `hsl(${hue} 90% 68%)`);
    // The eyes look the way that the blob is gliding.
    const length = Math.max(Math.hypot(goal.x - x, goal.y - y), 6);
    const [lookX, lookY] = [(goal.x - x) / length, (goal.y - y) / length];
    for (const side of [-7, 7]) {
      disc(context, x + side + 5 * lookX, y - 3 + 5 * lookY, 6.5, '#fff');
      disc(context, x + side + 8 * lookX, y - 3 + 8 * lookY, 3.2, '#10152e');
    }
    context.globalAlpha = 1;
    context.fillStyle = id === me() ? '#fff' : '#b9c2ee';
    context.fillText(`${id === me() ? 'You' : name} · ${score}`, x, y - BLOB_RADIUS - 14);
  });
}

export function drawMap(context: Context): void {
  const centre = world.get(me(), Shown);
  if (!centre) return;
  const pixel = 1 / centreOn(context, 0, 0, EDGE);
  context.fillStyle = '#27306a';
  context.fillRect(centre.x - INTEREST, centre.y - INTEREST, 2 * INTEREST, 2 * INTEREST);
  context.fillStyle = '#4fe0d2';
  gems.each((_id, { x, y }) => context.fillRect(x, y, pixel, pixel));
  blobs.each((_id, _goal, { x, y }, { hue }) => disc(context, x, y, 2 * pixel, `hsl(${hue} 90% 70%)`));
  disc(context, centre.x, centre.y, 2.5 * pixel, '#fff');
}

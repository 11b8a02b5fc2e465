// Draws the field around our player, and a map of all that this page knows of.
import { me, Shown, world } from './replica.js';
import { BLOB_RADIUS, Blob, EDGE, Gem, INTEREST, Position, VIEW } from './shared.js';

type Pen = CanvasRenderingContext2D;

const TILE = 120;
const gems = world.query(Position, Gem);
const blobs = world.query(Position, Shown, Blob);

function disc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Clears the canvas, and puts a point of the field at its centre. Returns the CSS pixels in a unit of the field. */
function aim(pen: Pen, x: number, y: number, reach: number): number {
  const { canvas } = pen;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = Math.max(width, height) / (2 * reach);
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.setTransform(scale, 0, 0, scale, width / 2 - x * scale, height / 2 - y * scale);
  return scale / devicePixelRatio;
}

function drawFloor(pen: Pen): void {
  pen.fillStyle = '#10152e';
  pen.fillRect(-EDGE, -EDGE, 2 * EDGE, 2 * EDGE);
  pen.fillStyle = '#1b2247';
  for (let at = -EDGE; at < EDGE; at += TILE) {
    pen.fillRect(at - 1, -EDGE, 2, 2 * EDGE);
    pen.fillRect(-EDGE, at - 1, 2 * EDGE, 2);
  }
  pen.strokeStyle = '#6c7bff';
  pen.lineWidth = 6;
  pen.strokeRect(-EDGE, -EDGE, 2 * EDGE, 2 * EDGE);
}

function drawGem(pen: Pen, x: number, y: number, hue: number): void {
  disc(pen, x, y, 15, `hsl(${hue} 90% 60% / 0.1)`);
  for (const side of [-1, 1]) {
    pen.fillStyle = `hsl(${hue} 90% ${62 - 12 * side}%)`;
    pen.beginPath();
    pen.moveTo(x, y - 10);
    pen.lineTo(x + 7 * side, y);
    pen.lineTo(x, y + 10);
    pen.fill();
  }
}

export function drawField(pen: Pen): void {
  const centre = world.get(me(), Shown);
  if (!centre) return;
  const scale = aim(pen, centre.x, centre.y, VIEW);
  drawFloor(pen);
  gems.each((_id, { x, y }, { hue }) => drawGem(pen, x, y, hue));

  pen.font = `600 ${14 / scale}px system-ui, sans-serif`;
  pen.textAlign = 'center';
  blobs.each((id, goal, { x, y }, { name, hue, score, dazed }) => {
    pen.globalAlpha = dazed > 0 ? 0.5 : 1;
    disc(pen, x, y, BLOB_RADIUS + 8, `hsl(${hue} 90% 65% / 0.18)`);
    disc(pen, x, y, BLOB_RADIUS, `hsl(${hue} 70% 52%)`);
    disc(pen, x, y - 2, BLOB_RADIUS - 3, `hsl(${hue} 90% 68%)`);
    // The eyes look the way that the blob is gliding.
    const length = Math.max(Math.hypot(goal.x - x, goal.y - y), 6);
    const [lookX, lookY] = [(goal.x - x) / length, (goal.y - y) / length];
    for (const side of [-7, 7]) {
      disc(pen, x + side + 5 * lookX, y - 3 + 5 * lookY, 6.5, '#fff');
      disc(pen, x + side + 8 * lookX, y - 3 + 8 * lookY, 3.2, '#10152e');
    }
    pen.globalAlpha = 1;
    pen.fillStyle = id === me() ? '#fff' : '#b9c2ee';
    pen.fillText(`${id === me() ? 'You' : name} · ${score}`, x, y - BLOB_RADIUS - 14);
  });
}

export function drawMap(pen: Pen): void {
  const centre = world.get(me(), Shown);
  if (!centre) return;
  const pixel = 1 / aim(pen, 0, 0, EDGE);
  pen.fillStyle = '#27306a';
  pen.fillRect(centre.x - INTEREST, centre.y - INTEREST, 2 * INTEREST, 2 * INTEREST);
  pen.fillStyle = '#4fe0d2';
  gems.each((_id, { x, y }) => pen.fillRect(x, y, pixel, pixel));
  blobs.each((_id, _goal, { x, y }, { hue }) => disc(pen, x, y, 2 * pixel, `hsl(${hue} 90% 70%)`));
  disc(pen, centre.x, centre.y, 2.5 * pixel, '#fff');
}

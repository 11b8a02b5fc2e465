// The page: it joins the connection to the controls and the picture, and fills in the panels.
import { connect } from './connection.js';
import { listen } from './controls.js';
import { drawField, drawMap } from './draw.js';
import { interpolate, me, receive, Shown, world } from './replica.js';
import { Blob, Gem, Position, Standings } from './shared.js';

const element = (id: string) => document.getElementById(id) as HTMLElement;
const penOf = (id: string) => (element(id) as HTMLCanvasElement).getContext('2d') as CanvasRenderingContext2D;
const [field, map] = [penOf('field'), penOf('map')];
const known = world.query(Position);

function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function showStandings(): void {
  const [blob, standings] = [world.get(me(), Blob), world.getResource(Standings)];
  if (!blob || !standings) return;
  show('name', blob.name);
  show('score', String(blob.score));
  show('round', `New round in ${standings.seconds} s`);
  show('known', `${known.count} of ${standings.entities} objects in range`);
  for (const [place, leader] of standings.leaders.entries()) show(`leader-${place}`, leader);
}

let traffic = { bytes: 0, since: performance.now() };
setInterval(() => {
  const now = performance.now();
  show('traffic', `${Math.round((1000 * traffic.bytes) / (now - traffic.since)).toLocaleString('en')} bytes a second`);
  traffic = { bytes: 0, since: now };
}, 1000);

const direction = listen(field.canvas);

connect({
  receive(bytes, isFirst) {
    traffic.bytes += bytes.byteLength;
    receive(bytes, isFirst);
    showStandings();
  },
  steering() {
    const [x, y] = direction();
    // A small screen needs the room, so its style hides the help from someone who has begun to play.
    if (x !== 0 || y !== 0) element('help').classList.add('read');
    return [x, y];
  },
  report: (trouble) => show('status', trouble),
});

requestAnimationFrame(function frame(now) {
  interpolate(now);
  drawField(field);
  drawMap(map);
  requestAnimationFrame(frame);
});

// For the browser's console, and for the test.
Object.assign(globalThis, { arena: { world, me, Blob, Gem, Position, Shown } });

// The page: it joins the connection to the controls, the picture and the panels.
import { connect } from './connection.js';
import { listen } from './controls.js';
import { drawField, drawMap } from './draw.js';
import { countTraffic, element, show, showState } from './panels.js';
import { interpolate, me, receive, Shown, world } from './replica.js';
import { Blob, Gem, Position } from './shared.js';

const contextOf = (id: string) => (element(id) as HTMLCanvasElement).getContext('2d') as CanvasRenderingContext2D;
const [field, map] = [contextOf('field'), contextOf('map')];
const direction = listen(field.canvas);

connect({
  receive(bytes, isFirst) {
    countTraffic(bytes.byteLength);
    receive(bytes, isFirst);
    showState(isFirst);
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

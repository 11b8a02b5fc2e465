// The text over the field: the scores, the traffic, and the news of a round's end or of rejoining.
import { me, world } from './replica.js';
import { Blob, LastRound, Position, Standings } from './shared.js';

const NEWS_MS = 6000;

export const element = (id: string) => document.getElementById(id) as HTMLElement;
const known = world.query(Position);

export function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}

let newsTimer: ReturnType<typeof setTimeout> | undefined;

function announce(news: string): void {
  show('news', news);
  clearTimeout(newsTimer);
  newsTimer = setTimeout(show, NEWS_MS, 'news', '');
}

/** As of the message before. The one that ends a round has already set the score to 0. */
let previous: { round: number | undefined; score: number } | undefined;

function showNews({ name, score }: { name: string; score: number }, isFirst: boolean): void {
  const round = world.getResource(LastRound);
  if (previous && isFirst) {
    announce(`The connection was lost, so you start again as ${name}.`);
  } else if (previous && round && round.number !== previous.round) {
    const winners = new Intl.ListFormat('en').format(round.winners);
    announce(`Round over! ${winners} won with ${round.winningScore}. You scored ${previous.score}.`);
  }
  previous = { round: round?.number, score };
}

/** Call this after each message. `isFirst` says that it began a connection. */
export function showState(isFirst: boolean): void {
  const [blob, standings] = [world.get(me(), Blob), world.getResource(Standings)];
  if (!blob || !standings) return;
  show('name', blob.name);
  show('score', String(blob.score));
  show('round', `New round in ${standings.seconds} s`);
  show('known', `${known.count} of ${standings.entities} objects in range`);
  for (const [rank, leader] of standings.leaders.entries()) show(`leader-${rank}`, leader);
  showNews(blob, isFirst);
}

let traffic = { bytes: 0, since: performance.now() };

export function countTraffic(bytes: number): void {
  traffic.bytes += bytes;
}

setInterval(() => {
  const now = performance.now();
  show('traffic', `${Math.round((1000 * traffic.bytes) / (now - traffic.since)).toLocaleString('en')} bytes a second`);
  traffic = { bytes: 0, since: now };
}, 1000);

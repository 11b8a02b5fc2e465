// Going through a grid's members in order of distance, from a point or along a ray. C lists them in parts, each longer
// than the last (src/kernel/grid/ranking.h), so the cost follows how many are needed.
import { QuestionWord, RankedWord, RankingWord, SearchKind } from '../../../wasm/abi.js';
import { isThenable } from '../../base/data.js';
import { invalid } from '../../base/errors.js';
import { copyOfWords } from '../../base/words.js';
import type { Question } from './question.js';
import type { SpatialIndex } from './spatial-index.js';

/** What a ray has touched first, and how far it had gone by then. */
export interface RayHit {
  id: number;
  distance: number;
}

export type Test = (id: number) => unknown;

const grown = (most: number): number => Math.min(4 * most, 2 ** 24);

/** The most that the first part has, with a test and without. */
const [FIRST_TESTED, FIRST_LISTED] = [8, 512];

/** Those that no search is using. */
const idle: Ranking[] = [];

/** The members that a search has found so far. It keeps its room, so a search makes no garbage. */
class Ranking {
  length = 0;
  ids = new Uint32Array(0);
  distances = new Float32Array(0);

  static take(): Ranking {
    const ranking = idle.pop() ?? new Ranking();
    ranking.length = 0;
    return ranking;
  }

  /** What it holds can be read until the next search. */
  release(): void {
    idle.push(this);
  }

  #reserve(capacity: number): void {
    if (capacity <= this.ids.length) return;
    const { ids, distances } = this;
    this.ids = new Uint32Array(2 * capacity);
    this.distances = new Float32Array(2 * capacity);
    this.ids.set(ids);
    this.distances.set(distances);
  }

  /** Adds up to `most` members, or fewer where memory is short. Returns whether there may be more. */
  extend(index: SpatialIndex, question: Question, kind: SearchKind, most: number): boolean {
    const { world, calls } = index;
    const { length } = this;
    const terms = index.open(question.call);
    question.numbers[QuestionWord.LAST_DISTANCE] = length === 0 ? -Infinity : this.distances[length - 1];
    const staged = question.stage(world);
    try {
      const lastId = length === 0 ? 0 : this.ids[length - 1];
      const ranking = calls.findRanked(world.storeAddress, index.address, terms, kind, staged, lastId, most);
      if (ranking === 0) throw world.outOfMemory(question.call);
      const { u32, f32 } = world.memory;
      const count = u32[(ranking >>> 2) + RankingWord.COUNT];
      this.#reserve(length + count);
      const { ids, distances } = this;
      for (let i = 0, at = u32[(ranking >>> 2) + RankingWord.ITEMS] >>> 2; i < count; i++, at += RankedWord.WORDS) {
        ids[length + i] = u32[at + RankedWord.ID];
        distances[length + i] = f32[at + RankedWord.DISTANCE];
      }
      this.length += count;
      return u32[(ranking >>> 2) + RankingWord.IS_WHOLE] === 0;
    } finally {
      world.freeScratch(staged);
    }
  }

  /** The position of the first member that passes, or -1. A test may do anything, so none runs while scratch is held. */
  findFirst(index: SpatialIndex, question: Question, kind: SearchKind, test: Test | undefined): number {
    const { call } = question;
    const { updates } = index;
    // If a test updates the grid, an entity that has moved may be listed again.
    let tested: Set<number> | undefined;
    for (let most = test ? FIRST_TESTED : 1, hasMore = true, i = 0; hasMore; most = grown(most)) {
      hasMore = this.extend(index, question, kind, most);
      if (index.updates !== updates) tested = new Set(this.ids.subarray(0, i));
      const changes = index.world.counters.structureChanges;
      for (; i < this.length; i++) {
        const id = this.ids[i];
        if (!test) return i;
        if (!tested?.has(id) && index.stillHas(call, id, changes) && passes(call, test, id)) return i;
      }
    }
    return -1;
  }
}

function passes(call: string, test: Test, id: number): boolean {
  const verdict = test(id);
  if (isThenable(verdict)) throw invalid(`${call}: the test cannot be async; await what it needs before this call`);
  return Boolean(verdict);
}

/** The ids of the nearest `count` members. */
export function listNearest(index: SpatialIndex, question: Question, count: number): Uint32Array {
  const ranking = Ranking.take();
  index.open(question.call);
  for (let most = FIRST_LISTED; ranking.length < count; most = grown(most)) {
    if (!ranking.extend(index, question, SearchKind.NEAREST, Math.min(most, count - ranking.length))) break;
  }
  ranking.release();
  return copyOfWords(ranking.ids, 0, ranking.length);
}

export function findNearest(index: SpatialIndex, question: Question, test: Test | undefined): number | null {
  if (!test && !index.mayHaveStale) return index.nearest(question);
  const ranking = Ranking.take();
  const at = ranking.findFirst(index, question, SearchKind.NEAREST, test);
  ranking.release();
  return at < 0 ? null : ranking.ids[at];
}

export function castRay(index: SpatialIndex, question: Question, test: Test | undefined): RayHit | null {
  const ranking = Ranking.take();
  const at = ranking.findFirst(index, question, SearchKind.RAY, test);
  ranking.release();
  return at < 0 ? null : { id: ranking.ids[at], distance: ranking.distances[at] };
}

// Adding a component is slow in bitecs, so an entity has only those that a query needs. What lasts for one frame, such
// as a unit's velocity, is kept by the unit's slot in the grid, so that most loops read their arrays in order.
import { addComponent, addEntity, createWorld, query, removeEntity } from 'bitecs';
import { FOG_SQUARE, flowField, fogOf } from '../../../examples/siege/map.js';
import {
  BLUE,
  battlefield,
  CROWD,
  damageOf,
  FLIGHT,
  KINDS,
  RED,
  recruitOf,
  SHOT_IMAGE,
  SIGHT,
  TRAINING,
} from '../../../examples/siege/rules.js';
import { accumulate, floats } from '../bitecs-tools.js';
import { instanceIn, instanceKey, tableOf } from '../tables.js';
import { INSTANCE_FLOATS, NO_TARGET } from './workload.js';

/** The depth sort first counts the sprites in this many bands for each row of tiles. */
const BANDS = 128;

export function siege({ size, capacity }) {
  const { walls, armySize, towers, soldiers } = battlefield(size);
  const { reach, softening, stiffness, hurry } = CROWD;
  const sight = SIGHT;
  // The size is a power of two.
  const rowShift = Math.log2(size) | 0;
  const squareShift = Math.log2(FOG_SQUARE) | 0;
  const tiles = size * size;
  const { occupied, seen, spread } = fogOf(size);
  const squareAt = (atX, atY) => ((atY >> squareShift) << (rowShift - squareShift)) | (atX >> squareShift);

  /** Both teams' fields, with each tile's x and y side by side. */
  const flow = new Float32Array(4 * tiles);
  for (const side of [RED, BLUE]) {
    const goals = towers.filter((tower) => tower.team !== side).map((tower) => (tower.y << rowShift) | tower.x);
    const field = flowField(size, walls, goals);
    for (let tile = 0; tile < tiles; tile++) flow.set([field.x[tile], field.y[tile]], 2 * (side * tiles + tile));
  }
  const byKind = (field) => Float64Array.from(KINDS, (each) => each[field]);
  const [fullHps, speeds, ranges, reloads, splashes] = ['hp', 'speed', 'range', 'reload', 'splash'].map(byKind);
  /** By the attacker's kind times four, plus the victim's. */
  const damages = Int32Array.from(
    KINDS.flatMap((_, attacker) => KINDS.map(({ armour }) => damageOf(attacker, armour))),
  );

  const world = createWorld();
  const totals = { kills: 0 };
  const integers = () => new Int32Array(capacity);
  const bytes = () => new Uint8Array(capacity);
  const { x, y, shotX, shotY } = floats(capacity, 'x', 'y', 'shotX', 'shotY');
  const [team, kind, image] = [bytes(), bytes(), bytes()];
  /** `due` is the frame in which a unit has reloaded or a shot lands, which saves counting down. No entity is 0. */
  const [hp, due, target, serials] = [integers(), integers(), integers(), integers()];
  const Unit = { x, y, team, kind, hp, due, target };
  const Shot = { x, y, team, kind, due, shotX, shotY };
  const Tower = { training: integers(), nextSerial: integers() };
  const [allUnits, allShots, allTowers] = [[Unit], [Shot], [Tower]];
  const armies = new Int32Array(2);
  let lastFrame = 0;

  function spawn(component, side, ownKind, atX, atY, serial) {
    const entity = addEntity(world);
    addComponent(world, entity, component);
    team[entity] = side;
    kind[entity] = ownKind;
    x[entity] = atX;
    y[entity] = atY;
    serials[entity] = serial;
    return entity;
  }

  function spawnUnit(side, ownKind, atX, atY, serial) {
    const unit = spawn(Unit, side, ownKind, atX, atY, serial);
    image[unit] = ownKind;
    hp[unit] = fullHps[ownKind];
    due[unit] = 0;
    target[unit] = 0;
    armies[side]++;
    return unit;
  }

  for (const record of [...towers, ...soldiers]) {
    const unit = spawnUnit(record.team, record.kind, record.x, record.y, record.serial);
    hp[unit] = record.hp;
    due[unit] = record.wait - 1;
    if (!record.training) continue;
    addComponent(world, unit, Tower);
    Tower.training[unit] = record.training;
    Tower.nextSerial[unit] = record.nextSerial;
  }

  // As planeGrid, with a layer for each team. No unit leaves the map, so nothing is clamped.
  const lines = Math.ceil(size / reach);
  const width = lines + 2;
  const layer = width * width;
  const scale = 1 / reach;
  const starts = new Int32Array(2 * layer + 1);
  const [cells, sortedCell, sortedUnit, found] = [integers(), integers(), integers(), integers()];
  const { sortedX, sortedY, vx, vy } = floats(capacity, 'sortedX', 'sortedY', 'vx', 'vy');
  const lineOf = (coordinate) => Math.max(1, Math.min(lines, ((coordinate * scale) | 0) + 1));
  /** The slots of the units that have a target. */
  const engaged = integers();
  let engagedCount = 0;
  /** The units that this frame has killed. */
  const dying = integers();
  let dyingCount = 0;

  function recruit() {
    const { training, nextSerial } = Tower;
    const isShort = [armies[RED] < armySize, armies[BLUE] < armySize];
    const list = query(world, allTowers);
    for (let k = 0; k < list.length; k++) {
      const tower = list[k];
      if (--training[tower] > 0) continue;
      training[tower] = TRAINING;
      if (!isShort[team[tower]]) continue;
      const serial = nextSerial[tower];
      const made = recruitOf(serial);
      spawnUnit(team[tower], made.kind, x[tower] + made.x, y[tower] + made.y, serial);
      nextSerial[tower] += towers.length;
    }
  }

  function grids() {
    const list = query(world, allUnits);
    starts.fill(0);
    for (let k = 0; k < list.length; k++) {
      const unit = list[k];
      const cell = team[unit] * layer + ((y[unit] * scale) | 0) * width + ((x[unit] * scale) | 0) + width + 1;
      cells[k] = cell;
      starts[cell]++;
    }
    accumulate(starts);
    for (let k = 0; k < list.length; k++) {
      const unit = list[k];
      const slot = --starts[cells[k]];
      sortedUnit[slot] = unit;
      sortedCell[slot] = cells[k];
      sortedX[slot] = x[unit];
      sortedY[slot] = y[unit];
    }
  }

  function fog() {
    for (let side = 0; side < 2; side++) {
      for (let i = starts[side * layer], end = starts[(side + 1) * layer]; i < end; i++) {
        occupied[squareAt(sortedX[i], sortedY[i])] |= 1 << side;
      }
    }
    spread();
  }

  function isClear(fromX, fromY, dx, dy) {
    const steps = Math.ceil(Math.sqrt(dx * dx + dy * dy));
    const strideX = dx / steps;
    const strideY = dy / steps;
    for (let step = 1; step < steps; step++) {
      if (walls[((fromY + strideY * step) << rowShift) | (fromX + strideX * step)] !== 0) return false;
    }
    return true;
  }

  /** Lists in `found` the slots of a team's units that are within a distance, without a branch on it. */
  function findWithin(side, atX, atY, rangeSquared) {
    const range = Math.sqrt(rangeSquared);
    const first = side * layer + lineOf(atX - range);
    const after = side * layer + lineOf(atX + range) + 1;
    let count = 0;
    for (let row = lineOf(atY - range), lastRow = lineOf(atY + range); row <= lastRow; row++) {
      for (let j = starts[row * width + first], end = starts[row * width + after]; j < end; j++) {
        const dx = sortedX[j] - atX;
        const dy = sortedY[j] - atY;
        found[count] = j;
        count += (dx * dx + dy * dy <= rangeSquared) | 0;
      }
    }
    return count;
  }

  /** Gives 0 if there is none. The last frame's target is nearly always still in sight, and then bounds the search. */
  function nearestEnemy(atX, atY, enemy, last) {
    let least = sight * sight;
    let best = 0;
    if (hp[last] > 0 && team[last] === enemy) {
      const dx = x[last] - atX;
      const dy = y[last] - atY;
      if (dx * dx + dy * dy <= least && isClear(atX, atY, dx, dy)) {
        least = dx * dx + dy * dy;
        best = last;
      }
    }
    for (let k = 0, count = findWithin(enemy, atX, atY, least); k < count; k++) {
      const j = found[k];
      const dx = sortedX[j] - atX;
      const dy = sortedY[j] - atY;
      const squared = dx * dx + dy * dy;
      if (squared >= least || !isClear(atX, atY, dx, dy)) continue;
      least = squared;
      best = sortedUnit[j];
    }
    return best;
  }

  /** A unit in a square that the enemy does not see has no enemy in reach. */
  function aim() {
    let count = 0;
    for (let side = 0; side < 2; side++) {
      const enemy = 1 - side;
      for (let i = starts[side * layer], end = starts[(side + 1) * layer]; i < end; i++) {
        const unit = sortedUnit[i];
        const isExposed = (seen[squareAt(sortedX[i], sortedY[i])] & (1 << enemy)) !== 0;
        const best = isExposed ? nearestEnemy(sortedX[i], sortedY[i], enemy, target[unit]) : 0;
        target[unit] = best;
        if (best !== 0) engaged[count++] = i;
      }
    }
    engagedCount = count;
  }

  /** As in the Horde, each pair is met once, and is listed without a branch on distance. */
  function separate() {
    const count = starts[2 * layer];
    vx.fill(0, 0, count);
    vy.fill(0, 0, count);
    for (let i = 0; i < count; i++) {
      const cell = sortedCell[i];
      const ownX = sortedX[i];
      const ownY = sortedY[i];
      let near = 0;
      for (let row = 0; row < 2; row++) {
        const end = starts[cell + row * width + 2];
        for (let j = row === 0 ? i + 1 : starts[cell + width - 1]; j < end; j++) {
          const dx = ownX - sortedX[j];
          const dy = ownY - sortedY[j];
          found[near] = j;
          near += (dx * dx + dy * dy <= reach * reach) | 0;
        }
      }
      let sumX = vx[i];
      let sumY = vy[i];
      for (let k = 0; k < near; k++) {
        const j = found[k];
        const dx = ownX - sortedX[j];
        const dy = ownY - sortedY[j];
        const strength = reach / Math.sqrt(dx * dx + dy * dy + softening) - 1;
        sumX += dx * strength;
        sumY += dy * strength;
        vx[j] -= dx * strength;
        vy[j] -= dy * strength;
      }
      vx[i] = sumX * stiffness;
      vy[i] = sumY * stiffness;
    }
  }

  function hurt(unit, attackerKind) {
    const before = hp[unit];
    hp[unit] = before - damages[4 * attackerKind + kind[unit]];
    if (before > 0 && hp[unit] <= 0) dying[dyingCount++] = unit;
  }

  function fight(frame) {
    lastFrame = frame;
    for (let k = 0; k < engagedCount; k++) {
      const i = engaged[k];
      const unit = sortedUnit[i];
      const victim = target[unit];
      const ownKind = kind[unit];
      const dx = x[victim] - sortedX[i];
      const dy = y[victim] - sortedY[i];
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance > ranges[ownKind]) {
        vx[i] += dx / distance;
        vy[i] += dy / distance;
        continue;
      }
      if (due[unit] > frame) continue;
      due[unit] = frame + reloads[ownKind];
      if (splashes[ownKind] === 0) {
        hurt(victim, ownKind);
        continue;
      }
      const shot = spawn(Shot, team[unit], ownKind, sortedX[i], sortedY[i], serials[unit]);
      image[shot] = SHOT_IMAGE;
      shotX[shot] = dx / FLIGHT;
      shotY[shot] = dy / FLIGHT;
      due[shot] = frame + FLIGHT - 1;
    }
  }

  function splash(shot) {
    const range = splashes[kind[shot]];
    const count = findWithin(1 - team[shot], x[shot], y[shot], range * range);
    for (let k = 0; k < count; k++) hurt(sortedUnit[found[k]], kind[shot]);
  }

  // A removed entity stays in a query's list until the next query, so the loops may remove as they go.
  function shots(frame) {
    const list = query(world, allShots);
    for (let k = 0; k < list.length; k++) {
      const shot = list[k];
      x[shot] += shotX[shot];
      y[shot] += shotY[shot];
      if (due[shot] > frame) continue;
      splash(shot);
      removeEntity(world, shot);
    }
  }

  const limited = (value) => (Math.abs(value) <= hurry ? value : Math.sign(value) * hurry);

  function march() {
    for (let side = 0; side < 2; side++) {
      for (let i = starts[side * layer], end = starts[(side + 1) * layer]; i < end; i++) {
        const unit = sortedUnit[i];
        let atX = sortedX[i];
        const atY = sortedY[i];
        let u = vx[i];
        let v = vy[i];
        if (target[unit] === 0) {
          const at = 2 * (side * tiles + ((atY << rowShift) | atX));
          u += flow[at];
          v += flow[at + 1];
        }
        const speed = speeds[kind[unit]];
        // A place is tested as it will be stored, or rounding could put a unit in a wall.
        const toX = Math.fround(atX + limited(u) * speed);
        const toY = Math.fround(atY + limited(v) * speed);
        if (walls[(atY << rowShift) | toX] === 0) x[unit] = atX = toX;
        if (walls[(toY << rowShift) | atX] === 0) y[unit] = toY;
      }
    }
  }

  function deaths() {
    for (let k = 0; k < dyingCount; k++) {
      armies[team[dying[k]]]--;
      removeEntity(world, dying[k]);
    }
    totals.kills += dyingCount;
    dyingCount = 0;
  }

  const instances = new Float32Array(INSTANCE_FLOATS * capacity);
  const bandStarts = new Int32Array(BANDS * size);
  const [visible, order] = [integers(), integers()];
  const depths = new Float32Array(capacity);
  const isVisible = (entity) => seen[squareAt(x[entity], y[entity])] & (1 << RED);

  /** There is no branch on the fog, which would often be mispredicted. */
  function cull(list, before) {
    let count = before;
    for (let k = 0; k < list.length; k++) {
      visible[count] = list[k];
      count += isVisible(list[k]);
    }
    return count;
  }

  /** A counting sort by band leaves little for an insertion sort to do. Both are stable. */
  function sortByDepth(count) {
    bandStarts.fill(0);
    for (let k = 0; k < count; k++) bandStarts[(y[visible[k]] * BANDS) | 0]++;
    accumulate(bandStarts);
    for (let k = count - 1; k >= 0; k--) {
      const depth = y[visible[k]];
      const at = --bandStarts[(depth * BANDS) | 0];
      order[at] = visible[k];
      depths[at] = depth;
    }
    for (let k = 1; k < count; k++) {
      const depth = depths[k];
      if (depths[k - 1] <= depth) continue;
      const entity = order[k];
      let at = k;
      for (; at > 0 && depths[at - 1] > depth; at--) {
        depths[at] = depths[at - 1];
        order[at] = order[at - 1];
      }
      depths[at] = depth;
      order[at] = entity;
    }
  }

  function fillInstances() {
    const count = cull(query(world, allShots), cull(query(world, allUnits), 0));
    sortByDepth(count);
    for (let k = 0, at = 0; k < count; k++, at += 4) {
      const entity = order[k];
      instances[at] = x[entity];
      instances[at + 1] = depths[k];
      instances[at + 2] = image[entity];
      instances[at + 3] = team[entity];
    }
  }

  function look() {
    const [units, flying] = [query(world, allUnits), query(world, allShots)];
    const serialOf = (entity) => serials[entity];
    const placeOf = (entity) => [x[entity], y[entity], team[entity], kind[entity]];
    const waitOf = (entity) => Math.max(0, due[entity] - lastFrame);
    const targetOf = (unit) => (hp[target[unit]] > 0 ? serials[target[unit]] : NO_TARGET);
    const drawn = [...units, ...flying].filter(isVisible).sort((a, b) => y[a] - y[b]);
    const tables = {
      units: tableOf(units, serialOf, (unit) => [...placeOf(unit), hp[unit], waitOf(unit), targetOf(unit)]),
      shots: tableOf(flying, serialOf, (shot) => [...placeOf(shot), waitOf(shot)]),
      fog: tableOf(seen.keys(), Number, (square) => [seen[square]]),
      instances: tableOf(
        drawn,
        (entity) => instanceKey(image[entity], serials[entity]),
        instanceIn(instances, INSTANCE_FLOATS),
      ),
    };
    return { tables, totals };
  }

  const systems = { recruit, grids, fog, aim, separate, fight, shots, march, deaths, instances: fillInstances };
  return { systems, look };
}

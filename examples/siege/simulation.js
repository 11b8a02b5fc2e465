// Siege's systems. rules.js describes the game. The benchmark runs this very file on Node 20, so it and what it imports
// are JavaScript, with their types in comments.
//
// All of its state is in the world, so it can be saved, rolled back and replayed. The walls follow from the size, and
// each frame makes the grids and the fog afresh.
import { anyOf, not, World } from 'entity-wasm';
import { count, entityId, grid, kernel, table, vec2 } from 'entity-wasm/systems';
import { Health, Order, Position, Score, Serial, Shot, Sprite, TEAMS, Tower, Unit, Velocity } from './components.js';
import { FOG_SQUARE, flowField, fogOf, tileOf } from './map.js';
import { ordersIn } from './orders.js';
import {
  BLUE,
  battlefield,
  CAMP,
  CROWD,
  damageOf,
  FLIGHT,
  KINDS,
  RED,
  recruitOf,
  SHOT_IMAGE,
  SIGHT,
  TRAINING,
} from './rules.js';

/** @import { Vec2 } from 'entity-wasm/systems' */
/** @import { Point } from './map.js' */
/** @typedef {ReturnType<typeof createSiege>} Siege */

/** @param {Record<'team' | 'kind' | 'x' | 'y' | 'hp' | 'wait' | 'serial', number>} unit */
function partsOfUnit({ team, kind, x, y, hp, wait, serial }) {
  'use kernel';
  const { armour, speed, range, reload, splash } = KINDS[kind];
  return [
    Position.with({ x, y }),
    Velocity,
    Unit.with({ kind, wait, speed, range, reload, splash }),
    Health.with({ hp, armour }),
    Sprite.with({ image: kind, team }),
    Serial.with({ serial }),
  ];
}

/** @param {number} size The map's width in tiles. The armies grow with its area, and have 10,000 units at 128. */
export function createSiege(size) {
  const world = new World();
  const field = battlefield(size);
  const walls = table(world, field.walls);
  const fog = fogOf(size);
  const orders = ordersIn(world, size, field.walls);
  const armies = TEAMS.map((Team) => world.query(Position, Health, anyOf(Team)));
  const crowds = armies.map((army) =>
    grid(army, { cell: CROWD.reach }, (p) => {
      'use kernel';
      return { at: p };
    }),
  );

  /** @param {Point} point */
  function squareAt({ x, y }) {
    'use kernel';
    return Math.floor(y / FOG_SQUARE) * (size / FOG_SQUARE) + Math.floor(x / FOG_SQUARE);
  }

  /**
   * @param {number} team
   * @param {Point} p
   */
  function isSeenBy(team, p) {
    'use kernel';
    return (fog.seen[squareAt(p)] & (1 << team)) !== 0;
  }

  /**
   * Whether no wall is on the line between two points. It looks at a place in each tile's length.
   * @param {Point} from
   * @param {Point} to
   */
  function isClear(from, to) {
    'use kernel';
    const line = vec2(to).sub(from);
    const steps = Math.ceil(line.length());
    const stride = line.div(steps);
    for (let step = 1; step < steps; step++) {
      if (walls[tileOf(size, stride.mul(step).add(from))] !== 0) return false;
    }
    return true;
  }

  /**
   * @param {Point} p
   * @param {Vec2} heading
   * @param {number} speed
   */
  function walk(p, heading, speed) {
    'use kernel';
    const to = heading.clamp(-CROWD.hurry, CROWD.hurry).mul(speed).add(p);
    // One axis at a time, so that a unit slides along a wall.
    if (!walls[tileOf(size, { x: to.x, y: p.y })]) p.x = to.x;
    if (!walls[tileOf(size, { x: p.x, y: to.y })]) p.y = to.y;
  }

  /**
   * The systems that each team runs for itself.
   * @param {number} team
   */
  function systemsOf(team) {
    const enemy = 1 - team;
    const [Team, friends, enemies] = [TEAMS[team], crowds[team], crowds[enemy]];
    const own = anyOf(Team);

    const recruit = kernel(world.query(Position, Tower, own), { isShort: false }, ({ isShort }, p, tower) => {
      'use kernel';
      if (--tower.training > 0) return;
      tower.training = TRAINING;
      if (!isShort) return;
      const serial = tower.nextSerial;
      const { kind, x, y } = recruitOf(serial);
      world.spawn(Team, ...partsOfUnit({ team, kind, x: p.x + x, y: p.y + y, hp: KINDS[kind].hp, wait: 0, serial }));
      tower.nextSerial += field.towers.length;
    });

    const scout = kernel(armies[team], {}, (_, p) => {
      'use kernel';
      fog.occupied[squareAt(p)] |= 1 << team;
    });

    // This finds what `enemies.nearest(p, SIGHT, (_id, other) => isClear(p, other))` would, in less time. A unit that
    // the enemy does not see has no enemy in reach, and one that still sees its target need look no further than that.
    const aim = kernel(world.query(Position, Unit, own), {}, (_, p, unit) => {
      'use kernel';
      if (!isSeenBy(enemy, p)) {
        unit.target = null;
        return;
      }
      const last = world.get(unit.target, Position);
      let least = last && isClear(p, last) ? vec2(p).distance(last) : Infinity;
      if (least > SIGHT) {
        least = SIGHT;
        unit.target = null;
      }
      enemies.near(p, least, (id, other) => {
        const distance = vec2(p).distance(other);
        if (distance >= least || !isClear(p, other)) return;
        least = distance;
        unit.target = id;
      });
    });

    const separate = kernel(world.query(Position, Velocity, Health, own), {}, (_, p, v) => {
      'use kernel';
      let push = vec2(0);
      friends.near(p, CROWD.reach, (_id, other) => {
        const away = vec2(p).sub(other);
        push = push.add(away.mul(CROWD.reach / Math.sqrt(away.lengthSq() + CROWD.softening) - 1));
      });
      push.mul(CROWD.stiffness).copyTo(v);
    });

    // A unit walks towards its target until that is in range, and then attacks whenever it has reloaded.
    const fight = kernel(world.query(Position, Velocity, Unit, Serial, own), {}, (_, p, v, unit, { serial }) => {
      'use kernel';
      unit.wait = Math.max(unit.wait - 1, 0);
      if (unit.target === null) return;
      const goal = world.get(unit.target, Position);
      if (!goal) return;
      const { kind, range, reload, splash } = unit;
      const to = vec2(goal).sub(p);
      if (to.length() > range) {
        to.normalize().add(v).copyTo(v);
        return;
      }
      if (unit.wait > 0) return;
      unit.wait = reload;
      if (splash === 0) {
        const health = world.get(unit.target, Health);
        if (health) health.hp -= damageOf(kind, health.armour);
        return;
      }
      world.spawn(
        Team,
        Position.with(p),
        Velocity.with(to.div(FLIGHT)),
        Shot.with({ kind }),
        Sprite.with({ image: SHOT_IMAGE, team }),
        Serial.with({ serial }),
      );
    });

    const shots = kernel(world.query(Position, Velocity, Shot, own), {}, (_, p, v, shot) => {
      'use kernel';
      vec2(p).add(v).copyTo(p);
      if (--shot.wait > 0) return;
      enemies.near(p, KINDS[shot.kind]?.splash ?? 0, (id, _p, { armour }) => {
        const health = world.get(id, Health);
        if (health) health.hp -= damageOf(shot.kind, armour);
      });
      world.destroy(entityId());
    });

    const goals = field.towers.filter((tower) => tower.team === enemy).map((tower) => tileOf(size, tower));
    const flow = flowField(size, field.walls, goals);
    const [flowX, flowY] = [table(world, flow.x), table(world, flow.y)];

    const march = kernel(world.query(Position, Velocity, Unit, not(Order), own), {}, (_, p, v, unit) => {
      'use kernel';
      let heading = vec2(v);
      if (unit.target === null) heading = heading.add(vec2(flowX[tileOf(size, p)], flowY[tileOf(size, p)]));
      walk(p, heading, unit.speed);
    });

    const camp = field.camps[enemy];
    const countRaiders = kernel(armies[team], {}, (_, p) => {
      'use kernel';
      return count(vec2(p).distance(camp) <= CAMP.radius);
    });

    const recruitIfShort = () => recruit({ isShort: armies[team].count < field.armySize });
    return { recruit: recruitIfShort, scout, aim, separate, fight, shots, march, countRaiders };
  }

  const marchToFlags = kernel(world.query(Position, Velocity, Unit, Order), {}, (_, p, v, { speed }) => {
    'use kernel';
    walk(p, vec2(v), speed);
  });

  const findDead = kernel(world.query(Health), {}, (_, { hp }) => {
    'use kernel';
    return hp <= 0;
  });

  const [red, blue] = [RED, BLUE].map(systemsOf);
  /** @param {keyof typeof red} name */
  const forBoth = (name) => () => {
    red[name]();
    blue[name]();
  };

  /** A frame is these, in order. */
  const systems = {
    recruit: forBoth('recruit'),
    grids() {
      for (const crowd of crowds) crowd.update();
    },
    fog() {
      red.scout();
      blue.scout();
      fog.spread();
    },
    aim: forBoth('aim'),
    separate: forBoth('separate'),
    fight() {
      orders.obey();
      red.fight();
      blue.fight();
    },
    shots: forBoth('shots'),
    march() {
      red.march();
      blue.march();
      marchToFlags();
    },
    deaths() {
      const kills = world.destroyMany(findDead());
      const score = world.getResource(Score);
      if (score) score.kills += kills;
    },
  };

  world.setResource(Score);
  for (const { training, nextSerial, ...tower } of field.towers) {
    world.spawn(TEAMS[tower.team], ...partsOfUnit(tower), Tower.with({ training, nextSerial }));
  }
  for (const soldier of field.soldiers) world.spawn(TEAMS[soldier.team], ...partsOfUnit(soldier));

  // The fog is not in the world, so this keeps it true for a game that is drawn before its next frame.
  systems.fog();
  world.onReset(systems.fog);

  return {
    world,
    size,
    systems,
    camps: field.camps,
    /** A byte for each tile, which is 1 for a wall. */
    walls: field.walls,
    /** A byte for each square of the fog, with the bit `1 << team` if that team saw it in the last frame. */
    seen: fog.seen,
    isSeenBy,
    order: orders.order,
    /** For each team, how many of its units are in the other's camp. */
    raiders: () => [red.countRaiders(), blue.countRaiders()],

    step() {
      for (const system of Object.values(systems)) system();
    },
  };
}

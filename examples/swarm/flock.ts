// The simulation, with no browser and no three.js in it. Lengths are in metres and times in seconds.
import { defineComponent, f32, World } from 'entity-wasm';
import { entityId, grid, kernel, random, type Vec3, vec3 } from 'entity-wasm/systems';
import { startThreads } from 'entity-wasm/threads';

/** Half the depth of the water. It is shallow, so that the boids cannot pass far in front of the predator or behind it. */
const DEPTH = 20;
const SIGHT = 3.4;
const FEAR_REACH = 26;
const CRUISING_SPEED = 13;

// How strongly each urge steers a boid.
const SEPARATION = 70;
const ALIGNMENT = 3.5;
const COHESION = 6;
const CURRENT = 10;
const FLIGHT = 170;
const SHORE = 200;

const xyz = { x: f32(), y: f32(), z: f32() };
const Position = defineComponent('Position', xyz);
export const Velocity = defineComponent('Velocity', xyz);
const Boid = defineComponent('Boid', { fear: f32() });
const Predator = defineComponent('Predator', {});
/** How long a step takes. It is local because each machine has its own. */
export const Timing = defineComponent('Timing', { milliseconds: 0 }, { local: true });

// Only a world that is made afterwards uses the threads.
export const threads = await startThreads();
export const world = new World();
export const boids = world.query(Position, Velocity, Boid);
export const predators = world.query(Position, Velocity, Predator);
world.spawn(Position, Velocity.with({ x: CRUISING_SPEED }), Predator);
world.setResource(Timing);

/** What the page tells the kernels. It is one object, reused, so that a frame makes no garbage. */
export const input = { dt: 0, time: 0, halfWidth: 1, halfHeight: 1, targetX: 0, targetY: 0 };

const neighbours = grid(boids, { cell: SIGHT }, (p) => {
  'use kernel';
  return { at: p };
});
const threats = grid(predators, { cell: FEAR_REACH }, (p) => {
  'use kernel';
  return { at: p };
});

/** The inspector can set any number. A boid matches its neighbours' velocities, so a NaN there would spread to them. */
const destroyBroken = kernel(world.query(Position, Velocity), {}, (_, p, v) => {
  'use kernel';
  if (!Number.isFinite(vec3(p).lengthSq() + vec3(v).lengthSq())) world.destroy(entityId());
});

const scatter = kernel(boids, input, ({ time, halfWidth, halfHeight }, p, v) => {
  'use kernel';
  const anywhere = () => vec3(random(time), random(time), random(time)).sub(0.5).normalize();
  // The cube root fills a ball evenly.
  const inBall = anywhere().mul(Math.cbrt(random(time)));
  inBall.mul(vec3(halfWidth, halfHeight, DEPTH)).copyTo(p);
  // A shared swirl gets the schools going sooner.
  const swirl = vec3(-p.y, p.x, 0).normalize();
  swirl.add(anywhere()).mul(CRUISING_SPEED).copyTo(v);
});

/** The force that keeps a boid with its neighbours, but not too close to them. */
function schooling(position: Vec3, velocity: Vec3): Vec3 {
  'use kernel';
  let push = vec3(0);
  let toCentre = vec3(0);
  let toMatch = vec3(0);
  let seen = 0;
  neighbours.near(position, SIGHT, (_, theirPosition, theirVelocity) => {
    const offset = vec3(theirPosition).sub(position);
    push = push.sub(offset.div(offset.lengthSq() ** 2 + 0.5));
    toCentre = toCentre.add(offset);
    toMatch = toMatch.add(vec3(theirVelocity).sub(velocity));
    seen++;
  });
  // Separation is a sum and cohesion a mean, so a crowd pushes out harder than it pulls in. That keeps the number of
  // neighbours, and so the cost, in bounds.
  const pull = toCentre.mul(COHESION).add(toMatch.mul(ALIGNMENT)).div(Math.max(seen, 1));
  return push.mul(SEPARATION).add(pull);
}

const swim = kernel(boids, input, ({ dt, time, halfWidth, halfHeight }, p, v, boid) => {
  'use kernel';
  const position = vec3(p);
  let force = schooling(position, vec3(v));

  boid.fear *= Math.exp(-1.2 * dt);
  threats.near(position, FEAR_REACH, (_, predator) => {
    const away = position.sub(predator);
    const closeness = 1 - away.length() / FEAR_REACH;
    force = force.add(away.normalize().mul(closeness * FLIGHT));
    boid.fear = Math.max(boid.fear, Math.min(closeness * 2.5, 1));
  });

  // A changing current keeps the flock from settling into one ring, or hiding from the predator at the back.
  const wave = (along: number) => Math.sin(along * 0.06 + time * 0.3);
  force = force.add(vec3(wave(p.y), wave(p.x), wave(p.x + p.y) - p.z / (DEPTH / 2)).mul(CURRENT));

  // The water is an ellipsoid, in which this is less than 1 long.
  const outward = position.div(vec3(halfWidth, halfHeight, DEPTH));
  force = force.sub(outward.normalize().mul(Math.max(outward.length() - 0.9, 0) * SHORE));

  const speed = (1 + 1.3 * boid.fear) * CRUISING_SPEED;
  const velocity = force.mul(dt).add(v).normalize().mul(speed);
  velocity.copyTo(v);
  position.add(velocity.mul(dt)).copyTo(p);
});

const hunt = kernel(predators, input, ({ dt, targetX, targetY }, p, v) => {
  'use kernel';
  const wanted = vec3(targetX, targetY, 0).sub(p).mul(3);
  const velocity = vec3(v).lerp(wanted, 5 * dt);
  // It never stops, so it circles a target that is still.
  const speed = Math.min(Math.max(velocity.length(), CRUISING_SPEED), 120);
  velocity.normalize().mul(speed).copyTo(v);
  vec3(v).mul(dt).add(p).copyTo(p);
});

export function setCount(count: number): void {
  if (count > boids.count) scatter(input, world.spawnMany(count - boids.count, Position, Velocity, Boid));
  else world.destroyMany(boids.ids().subarray(count));
}

export function step(dt: number): void {
  input.dt = dt;
  input.time += dt;
  destroyBroken();
  hunt(input);
  neighbours.update();
  threats.update();
  swim(input);
}

import { firstPassing, forNeighbours } from '../kernels/control.js';
import { scalar } from '../kernels/scalars.js';
import * as brute from './brute-force.js';

const pointOf = ({ x, y, z }) => ({ x: x.value, y: y.value, z: z?.value });

/** The model's grid, for the entity `own`. `inNearOrder` has the spheres as `near` visits them. */
export function standIn({ spheres, inNearOrder = spheres }, components, own) {
  return {
    near(at, reach, body) {
      const found = brute.within(inNearOrder, pointOf(at), scalar(reach).value);
      forNeighbours(brute.idsOf(brute.without(found, own)), components, body);
    },
    nearest(at, reach, test) {
      const found = brute.nearestFirst(spheres, pointOf(at), scalar(reach).value);
      return firstPassing(brute.without(found, own), components, test).id;
    },
    raycast(from, to, { radius, where } = {}) {
      const found = brute.hits(spheres, pointOf(from), pointOf(to), scalar(radius).value);
      return firstPassing(brute.without(found, own), components, where);
    },
  };
}

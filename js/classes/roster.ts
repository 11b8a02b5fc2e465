// The entities of one scene or manager in id order, and which of them have each class.
//
// The classes are not tags of the world. There they would use up its components, show in its saves and checksums, and
// make each query of each scene go through all the scenes that share it.
import { BitSet } from './bit-set.js';
import { type ClassEntity, stateOf } from './class-entity.js';
import type { Class } from './component-class.js';
import { findComponent } from './component-list.js';

/** The empty slots that there may be, beyond one for each entity. */
const SPARE_SLOTS = 256;

export class Roster<E extends ClassEntity> {
  count = 0;
  /** An entity that leaves leaves a hole, until the slots are packed. */
  #slots: (E | undefined)[] = [];
  #highestId = 0;
  #isSorted = true;
  /** For each class that has been asked for, the slots whose entities have it. A hole may be among them. */
  readonly #slotsByClass = new Map<Class, BitSet>();

  add(entity: E): void {
    const state = stateOf(entity);
    state.slot = this.#slots.push(entity) - 1;
    this.count++;
    if (state.id < this.#highestId) this.#isSorted = false;
    else this.#highestId = state.id;
    for (let node = state.components; node !== undefined; node = node.next) this.noteAdded(state.slot, node.type);
  }

  delete(slot: number): void {
    this.#slots[slot] = undefined;
    this.count--;
    if (this.#slots.length > 2 * this.count + SPARE_SLOTS) this.#pack();
  }

  clear(): void {
    this.#slots = [];
    this.count = 0;
    this.#highestId = 0;
    this.#isSorted = true;
    this.#slotsByClass.clear();
  }

  noteAdded(slot: number, type: Class): void {
    this.#slotsByClass.get(type)?.add(slot);
  }

  noteRemoved(slot: number, type: Class): void {
    this.#slotsByClass.get(type)?.delete(slot);
  }

  /** A new list, in id order. */
  all(): E[] {
    if (!this.#isSorted) this.#sort();
    return this.#slots.filter((entity) => entity !== undefined);
  }

  /** A new list of those that have all these classes, in id order. */
  with(types: readonly Class[]): E[] {
    if (types.length === 0) return this.all();
    if (!this.#isSorted) this.#sort();
    const slots = this.#slots;
    const sets = types.map((type) => this.#slotsWith(type));
    const found: E[] = [];
    for (let word = 0; 32 * word < slots.length; word++) {
      let bits = -1;
      for (let i = 0; i < sets.length; i++) bits &= sets[i].wordAt(word);
      for (; bits !== 0; bits &= bits - 1) {
        const entity = slots[32 * word + 31 - Math.clz32(bits & -bits)];
        if (entity !== undefined) found.push(entity);
      }
    }
    return found;
  }

  #slotsWith(type: Class): BitSet {
    let set = this.#slotsByClass.get(type);
    if (set) return set;
    set = new BitSet();
    const slots = this.#slots;
    for (let slot = 0; slot < slots.length; slot++) {
      const entity = slots[slot];
      if (entity && findComponent(stateOf(entity).components, type)) set.add(slot);
    }
    this.#slotsByClass.set(type, set);
    return set;
  }

  #sort(): void {
    // The holes go last.
    this.#slots.sort((a, b) => stateOf(a as E).id - stateOf(b as E).id);
    this.#isSorted = true;
    this.#pack();
  }

  #pack(): void {
    const slots = this.#slots;
    let count = 0;
    for (let slot = 0; slot < slots.length; slot++) {
      const entity = slots[slot];
      if (entity === undefined) continue;
      stateOf(entity).slot = count;
      slots[count++] = entity;
    }
    slots.length = count;
    this.#slotsByClass.clear();
  }
}

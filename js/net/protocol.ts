// What the two ends agree on: the components, and from those the sections that a message can have.
import { checkList, checkOptions, describe, invalid } from '../base/errors.js';
import { keyOf } from '../base/hash.js';
import type { Internals } from '../core/internal.js';
import { Disabled, layoutOf } from '../schema/component.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { layoutsByName } from '../schema/registry.js';
import type { ComponentSchema } from '../schema/types.js';
import { BaselineShape } from '../watch/baseline.js';
import { type ComponentHash, invalidMessage, malformed, readUntrusted } from './envelope.js';

/** How many of the components that differ an error names. */
const MOST_NAMED = 20;

/** The options of {@link replicate} and {@link mirror}. */
export interface ReplicationOptions {
  /** The components to send, of entities and as resources. Both ends list the same ones, in any order. */
  components: Iterable<ComponentSchema>;
}

/**
 * What a section of a message is about; see src/net/gather.h. `baseline` is the index of the component's baseline in the
 * sender's set, and `offset` names a column.
 */
export type SectionType =
  | { readonly kind: 'opening' | 'entered' }
  | { readonly kind: 'lost' | 'gained'; readonly layout: Layout; readonly baseline: number }
  | {
      readonly kind: 'field';
      readonly layout: Layout;
      readonly field: Field;
      readonly baseline: number;
      readonly offset: number;
    }
  | { readonly kind: 'parents' | 'order'; readonly offset: number };

/** The number of the first section. In replication it has those that have left, and in a state the storage order. */
export const OPENING = 0;
export const ENTERED = 1;

const WORD_BYTES = 4;

/** The size of each value in such a section. */
export function valueBytesOf(type: SectionType): number {
  if (type.kind === 'field') return 1 << type.field.cellShift;
  return type.kind === 'parents' || type.kind === 'order' ? WORD_BYTES : 0;
}

/** In the order of their paths, so that it is the same at both ends. */
export const allFieldsOf = ({ columns, jsFields }: Layout): Field[] => [...columns, ...jsFields];

/** It covers the paths, kinds and options of the fields. Of a default only null counts, since that widens a data field. */
function hashOf(layout: Layout): ComponentHash {
  const fields = allFieldsOf(layout).map(({ key, kind, reaction, initial }) => [key, kind, reaction, initial === null]);
  return [layout.name, keyOf(`${layout.local} ${fields.join()}`)];
}

export class Protocol {
  /** By number. A message has its sections in this order. */
  readonly sectionTypes: SectionType[] = [{ kind: 'opening' }, { kind: 'entered' }];
  /** What a sender keeps: a baseline of the view with its hierarchy, and one for each component. */
  readonly baselineShapes: BaselineShape[] = [];

  constructor(
    /** As `listedLayouts` gives them. */
    readonly layouts: readonly Layout[],
  ) {
    const types = this.sectionTypes;
    const view = new BaselineShape();
    this.baselineShapes.push(view);
    for (const layout of [layoutOf('replicate', Disabled), ...layouts]) {
      const shape = new BaselineShape(layout);
      const baseline = this.baselineShapes.push(shape) - 1;
      types.push({ kind: 'lost', layout, baseline }, { kind: 'gained', layout, baseline });
      for (const field of layout.columns) {
        types.push({ kind: 'field', layout, field, baseline, offset: shape.addColumn(1 << field.cellShift) });
      }
    }
    types.push({ kind: 'parents', offset: view.addColumn(WORD_BYTES) });
    types.push({ kind: 'order', offset: view.addColumn(WORD_BYTES) });
  }

  /** What a full message says about the components. */
  componentHashes(): ComponentHash[] {
    return this.layouts.map(hashOf);
  }

  /** Throws unless the peer has these very components, and names those that differ. */
  checkComponents(call: string, theirs: readonly ComponentHash[]): void {
    const ours = this.componentHashes();
    if (readUntrusted(call, () => JSON.stringify(theirs)) === JSON.stringify(ours)) return;
    const there = readUntrusted(call, () => new Map(theirs));
    const here = new Map(ours);
    const names = [...new Set([...there.keys(), ...here.keys()])].filter((name) => there.get(name) !== here.get(name));
    if (names.length === 0) throw malformed(call);
    throw invalidMessage(
      call,
      `the two ends differ in ${names.slice(0, MOST_NAMED).map(describe).join(', ')}; ` +
        'list the same components at both ends, and define each with the same fields, kinds and options',
    );
  }
}

/** The world's definitions of the components: once each, in the order of their names, and without Disabled. */
export function listedLayouts(call: string, world: Internals, components: readonly ComponentSchema[]): Layout[] {
  const layouts = components.map((component) => world.currentLayout(layoutOf(call, component)));
  return [...layoutsByName(call, layouts).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Checks the `components` option. */
export function componentList(call: string, components: Iterable<ComponentSchema>): ComponentSchema[] {
  checkList(call, 'components to be a list', components);
  return [...components];
}

export function replicationProtocol(call: string, world: Internals, options: ReplicationOptions): Protocol {
  checkOptions(call, options, ['components']);
  const layouts = listedLayouts(call, world, componentList(call, options.components));
  const local = layouts.find((layout) => layout.local);
  if (local) {
    throw invalid(
      `${call}: ${local.name} is local, so it is never sent; take it off the list, or define it without { local: true }`,
    );
  }
  return new Protocol(layouts);
}

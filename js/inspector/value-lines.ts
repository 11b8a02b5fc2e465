// The lines that show the values of one entity, or of the resources.

import type { PlainObject } from '../base/data.js';
import type { KeptInstance } from '../core/internal.js';
import type { Field } from '../schema/fields.js';
import type { Layout } from '../schema/layout.js';
import { entriesOf, hasContents } from './contents.js';
import { type Editor, jsonEditor, numberEditor, refEditor, scalarEditor, writeExactly } from './editors.js';
import { exactJson } from './exact-json.js';
import { shorten } from './format.js';
import { componentKey, type InspectedWorld } from './inspected-world.js';
import { heading, type Line, linksTo, under } from './line.js';
import { classNameOf, preview } from './safe-values.js';

/** By the key of a line, how many of its object's contents are shown. */
export type Unfolded = Map<string, number>;

/** How many more of an object's contents each click shows. */
export const CONTENTS_STEP = 50;
/** The world writes these on a registered object, so they are not for editing. */
const LABEL_KEYS = ['eid', '_entityType'];

/** The key of the line of an entity's object. */
export const OBJECT_KEY = 'object';

class ValueLineBuilder {
  readonly lines: Line[] = [];
  /** By the key of a class component's line, what its `@EntityRef()` fields hold. */
  private readonly references = new Map<string, KeptInstance['references']>();

  constructor(
    private readonly inspected: InspectedWorld,
    private readonly id: number,
    private readonly unfolded: Unfolded,
  ) {}

  /**
   * A line for any value, and lines for its contents if it is unfolded. `getLive` gets the value as the user's code
   * would, through any proxies, so that an edit is seen by whatever watches those.
   */
  private addValue(line: Line, value: unknown, editor?: Editor, getLive = (): unknown => value): void {
    const { lines } = this;
    if (!hasContents(value)) {
      lines.push({ ...line, editor, note: editor ? undefined : preview(value) });
      return;
    }
    const start = lines.length;
    try {
      const limit = this.unfolded.get(line.key) ?? 0;
      const objectId = this.inspected.idOfObject(value);
      const links = objectId === this.id ? [] : linksTo(this.inspected, [objectId]);
      lines.push({ ...line, editor, links, note: editor ? undefined : preview(value), unfolded: limit > 0 });
      if (limit > 0) this.addContents(line, value, getLive as () => PlainObject, limit);
    } catch {
      // It is a Proxy that has been revoked, or whose trap throws.
      lines.splice(start, Infinity, { ...line, note: 'cannot be read' });
    }
  }

  private addContents(outer: Line, object: object, getLive: () => PlainObject, limit: number): void {
    const entries = entriesOf(object, limit);
    const isRegistered = this.inspected.idOfObject(object) !== undefined;
    for (const { key, caption, property } of entries.slice(0, limit)) {
      const line = under(outer, key, caption);
      const { value, writable, get } = property;
      const write = (edited: unknown): void => writeExactly(getLive(), key, edited);
      const isLabel = isRegistered && LABEL_KEYS.includes(key);
      const editor = writable && !isLabel ? scalarEditor(value, write) : undefined;
      const target = this.references.get(outer.key)?.get(key);
      if (target !== undefined) this.addValue(line, target);
      else if (get) this.lines.push({ ...line, note: 'a getter, not called' });
      else this.addValue(line, value, editor, writable ? () => getLive()[key] : undefined);
    }
    if (entries.length === 0) this.lines.push({ ...under(outer, '', ''), note: 'nothing to show' });
    if (entries.length <= limit) return;
    this.lines.push({ ...under(outer, '', 'Show more'), key: `${outer.key} more`, moreOf: outer.key });
  }

  private addField(line: Line, layout: Layout, field: Field, value: unknown): void {
    const { inspected, lines } = this;
    const write = (edited: unknown): void => inspected.internals.writeField(this.id, layout, field, edited);
    if (field.isNumber) {
      lines.push({ ...line, editor: numberEditor(field, value as number, write) });
    } else if (field.kind === 'ref') {
      const editor = refEditor(value as number | null, (id) => inspected.world.isAlive(id), write);
      lines.push({ ...line, editor, links: linksTo(inspected, [value as number | null]) });
    } else if (field.kind === 'bool') {
      lines.push({ ...line, editor: scalarEditor(value, write) });
    } else if (field.kind === 'attachment') {
      this.addValue(line, value);
    } else {
      // Only a field whose default is a string is edited as plain text. JSON lets any other change its type.
      const isText = typeof value === 'string' && typeof field.initial === 'string';
      const json = !isText && exactJson(value, (object) => inspected.idOfObject(object) !== undefined);
      this.addValue(line, value, json ? jsonEditor(json, write) : scalarEditor(value, write));
    }
  }

  addComponent(layout: Layout): void {
    const component = this.inspected.internals.fieldsOf(this.id, layout);
    if (!component) return;
    const outer = heading(JSON.stringify(componentKey(layout)), shorten(layout.name));
    const fields = layout.root.fields();
    const traits: string[] = [];
    if (layout.local) traits.push('local');
    if (fields.length === 0) traits.push('tag');
    this.lines.push({ ...outer, note: traits.join(' ') });
    for (const field of fields) {
      const path = field.path.slice(layout.name.length + 1);
      // The field's own key is needed too, since two fields have one path if a name has a dot in it.
      this.addField(under(outer, `${path} ${field.key}`, shorten(path)), layout, field, component.read(field));
    }
  }

  /** The components of a scene's or a manager's entity. They are unfolded at first. */
  addClassComponents(): void {
    const { internals } = this.inspected;
    const object = internals.objectOf(this.id);
    /** A minifier may give two classes one name. */
    const countByName = new Map<string, number>();
    for (const { name, instance, references } of (object && internals.keeper?.instancesOf(object)) ?? []) {
      const caption = shorten(name ?? classNameOf(instance));
      const count = (countByName.get(caption) ?? 0) + 1;
      countByName.set(caption, count);
      const line = heading(`class ${JSON.stringify(caption)} ${count}`, caption);
      if (!this.unfolded.has(line.key)) this.unfolded.set(line.key, CONTENTS_STEP);
      this.references.set(line.key, references);
      this.addValue(line, instance);
    }
  }

  addObject(): void {
    const object = this.inspected.world.object(this.id);
    if (object) this.addValue(heading(OBJECT_KEY, 'Object'), object);
  }
}

/** The values of a live entity, or for WORLD_ID of the resources. */
export function valueLines(inspected: InspectedWorld, id: number, unfolded: Unfolded): Line[] {
  const builder = new ValueLineBuilder(inspected, id, unfolded);
  for (const layout of inspected.layouts()) builder.addComponent(layout);
  builder.addClassComponents();
  builder.addObject();
  return builder.lines;
}

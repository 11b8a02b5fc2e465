// The entities of one save as JSON. docs/classes.md describes the format.
import { type PlainObject, setOwn } from '../base/data.js';
import { DataEncoder } from '../base/data-encoder.js';
import { DocumentPath } from '../base/document-path.js';
import type { Class } from '../classes/component-class.js';
import { unwrap } from '../classes/unwrap.js';
import { type ClassesByName, claimName } from './class-names.js';
import { encodeComponent } from './components.js';
import { SAME } from './format.js';

/** What `encode` returns is only for `JSON.stringify`, which must be called after `finish`. */
export class EntityEncoder {
  readonly path = DocumentPath.writing('serialize');
  private readonly data = new DataEncoder(this.path);
  /** The classes of the whole save, so that two with one name are noticed. */
  private readonly classes: ClassesByName = new Map();
  /** By component, the id of the first entity that has it. */
  private readonly firstIds = new Map<object, number>();

  encode(id: number, name: string, byClass: Iterable<[Class, object]>): object {
    const { path } = this;
    const components = {};
    for (const [type, component] of byClass) {
      const savedName = claimName('serialize', this.classes, type);
      const firstId = this.firstIds.get(unwrap(component));
      if (firstId === undefined) {
        this.firstIds.set(unwrap(component), id);
        path.enter(savedName);
        setOwn(components, savedName, encodeComponent(type, savedName, component, path, this.data));
        path.leave();
      } else {
        setOwn(components, savedName, { $: SAME, entity: firstId });
      }
    }
    return { id, name, components };
  }

  /** Returns the table of shared data. Undefined if none is shared. */
  finish(): PlainObject | undefined {
    return this.data.finish();
  }
}

// A line of the section for the chosen entity. value-lines.ts and link-lines.ts make them, and line-list.ts draws them.

import { isId, type MaybeId } from '../base/ids.js';
import type { Editor } from './editors.js';
import type { InspectedWorld } from './inspected-world.js';

/** A button that leads to another entity. */
export interface Link {
  readonly id: number;
  readonly title: string;
}

export interface Line {
  /** The same for as long as the line is about the same thing. An inner line's key extends that of its outer one. */
  readonly key: string;
  readonly depth: number;
  readonly caption: string;
  /** The whole path in words, such as "Position.x", for screen readers and messages. */
  readonly fullName: string;
  readonly note?: string;
  readonly editor?: Editor;
  readonly links?: readonly Link[];
  /** For an object, whether the lines of its contents follow. */
  readonly unfolded?: boolean;
  /** For a "Show more" line, the key of the object's line. */
  readonly moreOf?: string;
}

export function heading(key: string, caption: string): Line {
  return { key, depth: 0, caption, fullName: caption };
}

export function under(outer: Line, key: string, caption: string): Line {
  return {
    key: `${outer.key}/${JSON.stringify(key)}`,
    depth: outer.depth + 1,
    caption,
    fullName: `${outer.fullName}.${caption}`,
  };
}

/** A link for each id that is not null or undefined. */
export function linksTo(inspected: InspectedWorld, ids: readonly MaybeId[]): Link[] {
  return ids.filter(isId).map((id) => ({ id, title: inspected.titleOf(id) }));
}

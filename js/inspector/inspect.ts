import { checkArguments } from '../base/arguments.js';
import { checkOptions, expected, invalid } from '../base/errors.js';
import type { World } from '../core/internal.js';
import { InspectedWorld } from './inspected-world.js';
import { mount } from './mount.js';

/** The options of {@link inspect}. */
export interface InspectOptions {
  /** The element to put the panel in, such as the one that is in full screen. It is the page's body by default. */
  parent?: Element | ShadowRoot;
}

/** What {@link inspect} returns. */
export interface Inspector {
  /** Removes the panel and stops its work. Calling it again does nothing. */
  close(): void;
}

function parentFrom(options: InspectOptions): Element | ShadowRoot {
  if (typeof document === 'undefined') {
    throw invalid('inspect: there is no document to show the panel in; call it in a page, not in a worker or in Node');
  }
  checkOptions('inspect', options, ['parent']);
  const { parent = document.body ?? document.documentElement } = options;
  // An element has no keys of its own, so it gets past checkOptions. `instanceof` would miss one from another frame.
  if ('nodeType' in options)
    throw expected('inspect', 'an options object', options, 'to choose where the panel goes, pass { parent }');
  if (typeof parent?.append !== 'function' || !parent.ownerDocument) {
    throw expected('inspect', 'parent to be an element', parent);
  }
  return parent;
}

/**
 * Shows a panel over the page, in which to look at a world's entities and edit them while the game runs.
 * It changes the world only when the user asks.
 *
 * Values are renewed ten times a second and lists four times. A part that takes long is renewed less often. If over
 * 1,024 type strings are in use, the commonest are taken from only 1,024 of them. Looking calls no getter or method
 * that the game has written, though a `Proxy` sees the reads, and showing an Error's stack may call
 * `Error.prepareStackTrace`. Strings are shown as text, never as markup, and a policy needs no `'unsafe-inline'`.
 *
 * In the list of entities, Up and Down choose, and Page Up, Page Down, Home and End go by 50. In the tree, Right unfolds
 * or goes to the first child, Left folds or goes to the parent, and Enter or Space folds, unfolds or shows more children.
 * With a filter, the tree lists the matches whose parent does not match, and under them all their children.
 * @throws `INVALID_ARGUMENT` where there is no page, as in a worker.
 */
export function inspect(world: World, options: InspectOptions = {}): Inspector {
  checkArguments('inspect', arguments, 2, 'put all the options in one object');
  return inspectorFor(mount(new InspectedWorld(world), parentFrom(options)));
}

/** This is apart from `inspect` so that `close` captures only `unmount`, and a closed inspector frees its world. */
function inspectorFor(unmount: (() => void) | undefined): Inspector {
  return {
    close(): void {
      checkArguments('close', arguments, 0);
      unmount?.();
      unmount = undefined;
    },
  };
}

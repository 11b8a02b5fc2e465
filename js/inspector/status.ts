// The message that says why a change to the chosen entity failed.
import { element, setText } from './dom.js';

export class Status {
  readonly node = element('p', 'status');
  /** Whether the message was there before the latest press of a key, a button or a finger. */
  private wasSeen = true;

  constructor() {
    this.node.setAttribute('role', 'status');
  }

  show(message: string): void {
    setText(this.node, message);
    this.wasSeen = message === '';
  }

  /** Follows what the user does anywhere in the panel. */
  listenTo(panel: HTMLElement): void {
    const onPress = (event: Event): void => {
      this.wasSeen = true;
      if ((event as KeyboardEvent).key === 'Escape') this.show('');
    };
    for (const type of ['pointerdown', 'keydown']) panel.addEventListener(type, onPress, { capture: true });
  }

  /**
   * Call this when the user leaves an entity, and the message goes. But the same click may have left a box with a bad
   * value. The user has yet to learn that this edit was dropped, so that message stays, with the entity's title.
   */
  leave(title: string): void {
    this.show(this.wasSeen ? '' : `${title} was not changed. ${this.node.textContent}`);
  }
}

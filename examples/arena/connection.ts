// The page's end of the connection. Whatever goes wrong, it starts a new one, whose first message mends the world.
import { FULL } from './shared.js';

const RETRY_MS = 1000;
const LONGEST_SILENCE_MS = 10_000;

export interface Handlers {
  receive(bytes: ArrayBuffer, isFirst: boolean): void;
  steering(): [x: number, y: number];
  /** Gets a sentence for the visitor, or '' once all is well. */
  report(trouble: string): void;
}

export function connect(handlers: Handlers): void {
  const socket = new WebSocket(location.origin.replace('http', 'ws'));
  socket.binaryType = 'arraybuffer';
  let isFirst = true;
  let sent = '';
  // A connection that has died may take minutes to close.
  let silence = setTimeout(retry, LONGEST_SILENCE_MS);

  function retry(trouble = 'The server is not answering. Reconnecting…'): void {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    handlers.report(trouble);
    setTimeout(connect, RETRY_MS, handlers);
  }

  socket.onclose = ({ code }) => retry(code === FULL ? 'The arena is full. Waiting for a place…' : undefined);
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(retry, LONGEST_SILENCE_MS);
    try {
      handlers.receive(data, isFirst);
    } catch (error) {
      console.error(error);
      return retry(isFirst ? 'The game has changed. Reload the page to play.' : 'Something went wrong. Reconnecting…');
    }
    if (isFirst) handlers.report('');
    isFirst = false;

    // Answering here keeps to the server's pace at any frame rate, and also in a hidden tab, which has no frames.
    const steering = JSON.stringify(handlers.steering());
    if (steering !== sent) socket.send(steering);
    sent = steering;
  };
}

// The page's end of the connection. Whatever goes wrong, it starts a new one, whose first message has the whole state.
import { FULL } from './shared.js';

const RETRY_MS = 1000;
/** After this long with no message, the visitor is told. The connection is kept, since a new one is a new player. */
const WARNING_MS = 1000;
/** After this long it is given up, since one that has died may take minutes to close. */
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
  let timers = [setTimeout(retry, LONGEST_SILENCE_MS)];

  function retry(trouble = 'The server is not answering. Reconnecting…'): void {
    timers.forEach(clearTimeout);
    socket.onmessage = socket.onclose = null;
    socket.close();
    handlers.report(trouble);
    setTimeout(connect, RETRY_MS, handlers);
  }

  socket.onclose = ({ code }) => retry(code === FULL ? 'The arena is full. Waiting for a place…' : undefined);
  socket.onmessage = ({ data }) => {
    timers.forEach(clearTimeout);
    timers = [
      setTimeout(handlers.report, WARNING_MS, 'The server is not answering. Waiting…'),
      setTimeout(retry, LONGEST_SILENCE_MS),
    ];
    try {
      handlers.receive(data, isFirst);
    } catch (error) {
      console.error(error);
      return retry(isFirst ? 'The game has changed. Reload the page to play.' : 'Something went wrong. Reconnecting…');
    }
    handlers.report('');
    isFirst = false;

    // Answering here keeps to the server's pace at any frame rate, and also in a hidden tab, which has no frames.
    const steering = JSON.stringify(handlers.steering());
    if (steering !== sent) socket.send(steering);
    sent = steering;
  };
}

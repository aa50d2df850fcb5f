// Keeps a WebSocket to the table, which pushes each field of a page's state as it changes.

// Milliseconds. The wait grows, so that a crowd that is turned away does not keep the table busy.
const RECONNECT_AFTER = { first: 500, most: 3000 };
// The table speaks every 5 s, and a pulled plug closes no socket.
const SILENT_AFTER = 7000;

/**
 * Calls `show` with the whole state after each message.
 * @template State
 * @param {string} path
 * @param {(state: State) => void} show
 * @param {() => void} lost
 */
export function follow(path, show, lost) {
  // The first message has every field.
  let state = /** @type {State} */ ({});

  /** @param {Partial<State>} changed */
  function receive(changed) {
    state = { ...state, ...changed };
    show(state);
  }

  return connect(path, receive, lost);
}

/**
 * Calls `receive` with the fields that have changed. Returns a function that sends a line.
 * @template State
 * @param {string} path
 * @param {(changed: Partial<State>) => void} receive
 * @param {() => void} lost
 */
export function connect(path, receive, lost) {
  /** @type {WebSocket} */
  let socket;
  let silence = 0;
  let wait = RECONNECT_AFTER.first;

  function expectMore() {
    clearTimeout(silence);
    silence = setTimeout(drop, SILENT_AFTER);
  }

  function drop() {
    clearTimeout(silence);
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
    lost();
    setTimeout(open, wait);
    wait = Math.min(1.5 * wait, RECONNECT_AFTER.most);
  }

  function open() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onclose = drop;
    socket.onmessage = (message) => {
      expectMore();
      wait = RECONNECT_AFTER.first;
      receive(JSON.parse(message.data));
    };
    expectMore();
  }

  /** @param {string} line */
  function send(line) {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.send(line);
  }

  open();
  return send;
}

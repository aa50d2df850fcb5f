// Keeps a WebSocket to the table, which pushes each part of its state as it changes.

const RECONNECT_AFTER = { first: 500, most: 3000 }; // a crowd that is turned away must not keep the table busy
const SILENT_AFTER = 7000; // the table speaks every 5 s, and a pulled plug closes no socket

// Returns a function that sends a line.
export function connect(path, receive, lost) {
  let socket, silence;
  let wait = RECONNECT_AFTER.first;
  function expectMore() {
    clearTimeout(silence);
    silence = setTimeout(drop, SILENT_AFTER);
  }
  function drop() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
    lost();
    setTimeout(open, wait);
    wait = Math.min(1.5 * wait, RECONNECT_AFTER.most);
  }
  function open() {
    socket = new WebSocket(`ws://${location.host}${path}`);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      expectMore();
      wait = RECONNECT_AFTER.first;
      receive(JSON.parse(data));
    };
    expectMore();
  }
  open();
  return (line) => socket.readyState === WebSocket.OPEN && socket.send(line);
}

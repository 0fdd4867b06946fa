// Keeps a stream of server-sent events open. Each one starts with all that the page needs, so nothing is missed between two.

/** The server speaks at least every 20 seconds, so a longer silence is a dead connection. */
const longestSilence = 45_000;

/**
 * Follows a stream while the page is in view. A hidden page lets go, since a browser has only six connections to a host.
 * @param {() => string} address
 * @param {(message: any) => void} hear
 * @param {() => void} lost is called before each retry
 */
export function follow(address, hear, lost) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  let failures = 0;
  let stopped = false;
  const close = () => {
    clearTimeout(timer);
    source?.close();
  };
  const retry = () => {
    close();
    timer = setTimeout(open, Math.min(250 * 2 ** failures++, 5000));
    lost();
  };
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(retry, longestSilence);
  };
  function open() {
    close();
    if (document.hidden || stopped) return;
    source = new EventSource(address());
    source.addEventListener("error", retry);
    source.addEventListener("message", (event) => {
      failures = 0;
      watch();
      hear(JSON.parse(event.data));
    });
    watch();
  }
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
  return {
    /** Opens the stream again, at its present address. */
    restart() {
      stopped = false;
      open();
    },
    stop() {
      stopped = true;
      close();
    },
  };
}

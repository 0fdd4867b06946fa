// Shares out connections among a browser's pages. It has six for a host, and a stream holds one for good,
// so only the pages that were used last may keep a stream open.

const mostHolders = 3;

const id = Math.random();
/** When each other page last claimed a connection. @type {Map<number, number>} */
const claims = new Map();
let claimed = 0;
// An embed's frame has no origin, and so no neighbours.
const channel = origin === "null" ? undefined : new BroadcastChannel("streams");

/** Whether this page is among those that may keep a stream open. */
export const mayHold = () => [...claims.values()].filter((time) => time > claimed).length < mostHolders;

/** @param {number} time */
function tell(time) {
  claimed = time;
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel takes none
  channel?.postMessage({ id, time });
}

/** Puts this page first in line. The id breaks a tie. */
export const claim = () => tell(Date.now() + id);

/** Leaves this page's place to the others. */
export const release = () => tell(0);

/** @param {() => void} hear is called when another page claims or releases */
export function watchClaims(hear) {
  channel?.addEventListener("message", ({ data }) => {
    claims.set(data.id, data.time);
    hear();
  });
}

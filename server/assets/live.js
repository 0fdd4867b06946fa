// The page's one stream of server-sent events. It starts with all that the page needs, so nothing is missed between
// two. A hidden page has none unless it stays awake, and a page that may not hold one reads just that start, again and
// again.
import { claim, mayHold, release, watchClaims } from "./connections.js";

/** @typedef {{event: string, address: () => string, hear: (message: any) => void, lost: () => void}} Listener */

/** The server speaks at least every 20 seconds, so a longer silence is a dead connection. */
const longestSilence = 45_000;
const pollInterval = 2000;
const hiddenPollInterval = 15_000;
const firstPause = 250;
const longestPause = 5000;

/** The first gives the stream its address. @type {Listener[]} */
let listeners = [];
/** @type {EventSource | undefined} */
let source;
/** Whether the open stream has given its start. */
let started = false;
let timer = 0;
let failures = 0;
let stopped = false;
let awake = false;

/**
 * Makes a stream the page's, in place of any other.
 * @param {() => string} address
 * @param {(message: any) => void} hear
 * @param {() => void} lost is called before each retry
 */
export function follow(address, hear, lost) {
  listeners = [{ event: "message", address, hear, lost }, ...listeners.filter(({ event }) => event !== "message")];
  restart();
  return { restart, stop };
}

/**
 * Hears the events of one name on the page's stream. The address is for a page that follows none.
 * @type {(event: string, address: string, hear: (message: any) => void, lost: () => void) => void}
 */
export function overhear(event, address, hear, lost) {
  listeners.push({ event, address: () => address, hear, lost });
  restart();
}

/** Opens the stream again, at its present address. */
export function restart() {
  stopped = false;
  resume();
}

/** Closes the stream until it is restarted. */
export function stop() {
  stopped = true;
  resume();
}

/** Has the page follow its stream while it is hidden too, for news that its title shows. @param {boolean} wanted */
export function stayAwake(wanted) {
  awake = wanted;
}

const isWanted = () => listeners.length > 0 && !stopped && (awake || !document.hidden);

function resume() {
  close();
  if (!isWanted()) return release();
  claim();
  open();
}

function close() {
  clearTimeout(timer);
  source?.close();
  source = undefined;
  started = false;
}

function open() {
  const [first] = listeners;
  source = new EventSource(first.address());
  source.addEventListener("error", retry);
  for (const listener of listeners) {
    source.addEventListener(listener.event, ({ data }) => {
      failures = 0;
      started ||= listener === first;
      after(longestSilence, retry);
      giveWay();
      listener.hear(JSON.parse(data));
    });
  }
  after(longestSilence, retry);
}

/** @type {(milliseconds: number, next: () => void) => void} */
function after(milliseconds, next) {
  clearTimeout(timer);
  timer = setTimeout(next, milliseconds);
}

function giveWay() {
  if (!started || mayHold()) return;
  close();
  after(document.hidden ? hiddenPollInterval : pollInterval, open);
}

function retry() {
  close();
  after(Math.min(firstPause * 2 ** failures++, longestPause), open);
  for (const { lost } of listeners) lost();
}

/** The page in use is never the one that has to poll. */
function claimConnection() {
  if (isWanted() && !mayHold()) resume();
}

watchClaims(giveWay);
document.addEventListener("visibilitychange", resume);
addEventListener("online", resume);
addEventListener("pagehide", release);
for (const use of ["focus", "pointerdown", "keydown"]) addEventListener(use, claimConnection);

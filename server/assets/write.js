// The one way to send a write. Each call is one intent, with an Idempotency-Key of its own.
//
// A write is sent again and again until the server answers. To cancel it is to have the server spend its key, so that
// no copy which is still on its way can land; the server then says whether one had. A page that is loaded while a
// write is unanswered cancels it, and so learns how it ended.
import { Problem, request } from "./api.js";
import { dropSentDraft, markDraftSent } from "./drafts.js";
import { load, namesIn, store } from "./storage.js";

/**
 * @typedef {"done" | "refused" | "cancelled" | "unknown"} Outcome
 * @typedef {{key: string, what: string, method: string, path: string, started: number, tab: string}} Intent
 * @typedef {object} Progress
 * @property {AbortController} cancelling
 * @property {boolean} [recovered] an earlier page began it
 * @property {Problem} [failure] why a try has failed, which leaves in doubt whether it landed
 * @property {Outcome} [outcome]
 * @typedef {Intent & Progress} Write
 */

const second = 1000;
const firstPause = second / 4;
const longestPause = 4 * second;
/** A try is given up after this, the second after twice this, and so on. */
const firstTimeout = 10 * second;
/** Another tab's write is taken to have lost its page after this. */
const abandonedAfter = 120 * second;
/** Well within the 30 days for which the server remembers a key. */
const forgottenAfter = 7 * 24 * 3600 * second;

const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const tab = load(sessionStorage, "tab") ?? randomId();
store(sessionStorage, "tab", tab);

/** @type {Set<Write>} */
export const underWay = new Set();
const changes = new EventTarget();
/** @type {Promise<unknown>} */
let lastBarrier = Promise.resolve();

/**
 * Hears of a write whenever it begins, fails a try, is being cancelled or ends.
 * @type {(hear: (changed: Write) => void, until?: AbortSignal) => void}
 */
export function watchWrites(hear, until) {
  changes.addEventListener("change", (event) => hear(/** @type {CustomEvent} */ (event).detail), { signal: until });
}

/** @param {Write} changed */
const announce = (changed) => changes.dispatchEvent(new CustomEvent("change", { detail: changed }));

/** @typedef {{method: string, path: string, body: unknown}} Asked */
/** @typedef {(asked: Asked) => boolean | Promise<boolean>} Guard */

/** @type {Guard | undefined} */
let guard;

/** Has each write wait for a yes, and be cancelled by a no. @param {Guard} allows */
export function guardWrites(allows) {
  guard = allows;
}

/**
 * Sends a write, and returns its answer. It throws a Problem only if the write will never take effect, or if the
 * answer is no longer this member's to read.
 * @param {object} asked
 * @param {string} asked.what names the write for the member
 * @param {string} asked.path is below api/
 * @param {unknown} [asked.body] is JSON or a Blob
 * @param {string} [asked.method]
 * @param {AbortSignal} [asked.signal] cancels it
 * @param {boolean} [asked.barrier] makes later writes wait, as it changes who sees them
 * @returns {Promise<any>}
 */
export async function write({ what, path, body = {}, method = "POST", signal, barrier = false }) {
  const isAllowed = !guard || await guard({ method, path, body });
  if (!isAllowed || signal?.aborted) throw new Problem({ status: 409, code: "cancelled" });
  const repeats = [...underWay].some((other) => other.method === method && other.path === path);
  if (repeats && !barrier) throw new Problem({ status: 409, code: "under-way" });

  const intent = { key: randomId(), what, method, path, started: Date.now(), tab };
  store(localStorage, `write ${intent.key}`, intent);
  markDraftSent(path);
  /** @type {Write} */
  const pending = { ...intent, cancelling: new AbortController() };
  signal?.addEventListener("abort", () => cancel(pending));
  const answer = track(pending, deliver(pending, body instanceof Blob ? body : structuredClone(body), lastBarrier));
  if (barrier) lastBarrier = Promise.allSettled([lastBarrier, answer]);
  return answer;
}

/** @param {Write} pending */
export function cancel(pending) {
  if (!underWay.has(pending)) return;
  pending.cancelling.abort();
  announce(pending);
}

/** @type {<T>(pending: Write, work: Promise<T>) => Promise<T>} */
function track(pending, work) {
  const ended = work.finally(() => {
    underWay.delete(pending);
    store(localStorage, `write ${pending.key}`);
    if (pending.outcome === "done") dropSentDraft(pending.path);
    announce(pending);
  });
  underWay.add(pending);
  announce(pending);
  return ended;
}

/** @type {(pending: Write, body: unknown, turn: Promise<unknown>) => Promise<any>} */
async function deliver(pending, body, turn) {
  const { method, path, key, cancelling: { signal } } = pending;
  /** @param {AbortSignal} timeout */
  const send = (timeout) => {
    // An upload takes as long as it takes, so only cancelling ends its try.
    const upload = signal.aborted ? undefined : signal;
    return request(method, path, body, { "Idempotency-Key": key }, body instanceof Blob ? upload : timeout);
  };
  try {
    await Promise.race([turn, aborted(signal)]);
    const answer = await retry(pending, send, signal);
    pending.outcome = "done";
    return answer;
  } catch (problem) {
    // A refusal spends no key, so a copy that went unanswered could yet land after it.
    const inDoubt = pending.failure || signal.aborted;
    pending.outcome = inDoubt ? await spendKey(pending) : "refused";
    if (pending.outcome === "done") return retry(pending, send).catch(answerGone);
    if (pending.outcome === "refused" && inDoubt) return retry(pending, send);
    if (pending.outcome === "cancelled" && !signal.aborted) pending.outcome = "refused";
    throw problem;
  }
}

function answerGone() {
  throw new Problem({ status: 409, code: "done-already" });
}

/** Bars the write from landing, and says how it ended. @type {(pending: Write) => Promise<Outcome>} */
async function spendKey(pending) {
  const [scope] = pending.path.match(/^api\/campaigns\/[^/]+/) ?? ["api"];
  /** @param {AbortSignal} timeout */
  const ask = (timeout) => request("DELETE", `${scope}/keys/${pending.key}`, undefined, {}, timeout);
  return retry(pending, ask).then(({ outcome }) => outcome, () => "unknown");
}

/**
 * Tries until the server gives a firm answer, or the signal aborts.
 * @type {(pending: Write, attempt: (timeout: AbortSignal) => Promise<any>, signal?: AbortSignal) => Promise<any>}
 */
async function retry(pending, attempt, signal) {
  for (let tries = 0; ; tries++) {
    if (signal?.aborted) throw new Problem({ status: 409, code: "cancelled" });
    const thisTry = new AbortController();
    const giveUp = () => thisTry.abort();
    const timer = setTimeout(giveUp, firstTimeout * (tries + 1));
    signal?.addEventListener("abort", giveUp);
    try {
      return await attempt(thisTry.signal);
    } catch (error) {
      if (!(error instanceof Problem && error.passing)) throw error;
      pending.failure = error;
      announce(pending);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", giveUp);
    }
    const pause = Math.min(firstPause * 2 ** tries, longestPause);
    await Promise.race([new Promise((resolve) => setTimeout(resolve, pause)), aborted(signal)]);
  }
}

/** @param {AbortSignal} [signal] */
const aborted = (signal) => new Promise((resolve) => {
  if (signal?.aborted) resolve(undefined);
  signal?.addEventListener("abort", resolve);
});

/** @type {Write[]} */
const recovered = [];

/** Hears how each write of an earlier page has ended, or ends. @param {(ended: Write) => void} hear */
export function onRecovered(hear) {
  recovered.filter(({ outcome }) => outcome).forEach(hear);
  watchWrites((changed) => changed.recovered && changed.outcome && hear(changed));
}

/** Takes over a stored write, unless its own page has ended it by now. @param {string} name */
function recover(name) {
  const intent = load(localStorage, name);
  if (!intent) return;
  /** @type {Write} */
  const pending = { ...intent, recovered: true, cancelling: new AbortController() };
  recovered.push(pending);
  track(pending, spendKey(pending).then((outcome) => (pending.outcome = outcome)));
}

for (const name of namesIn(localStorage, "write ")) {
  /** @type {Intent} */
  const intent = load(localStorage, name);
  const age = Date.now() - intent.started;
  if (age > forgottenAfter) store(localStorage, name);
  else if (intent.tab === tab) recover(name);
  else setTimeout(recover, abandonedAfter - age, name);
}

// Requests to the server. Paths are relative, so the server may be mounted anywhere.
import { language, preferences } from "./language.js";
import { phrases } from "./words/shell.js";

const t = phrases("api");

/** The server writes its details in English. These are the ones that a player meets in ordinary play, by their codes. */
const inFrench = new Map(Object.entries({
  "not-found": t("404"),
  forbidden: t("403"),
  busy: "La campagne est occupée, et rien n’a changé. Réessayez.",
  "not-last": "Ce n’est plus la dernière action : rien n’a été annulé.",
  "nothing-to-undo": "Il n’y a rien à annuler.",
  "roll-gone": "Ce jet a déjà servi, ou a été annulé. Relancez.",
  "roll-expired": "Ce jet a expiré. Relancez.",
  "game-over": "La partie est terminée.",
  "too-many-requests": "Trop de demandes à la fois. Patientez un instant.",
}));

/** A request that was turned down. Its message is for the visitor, and its status is 0 if no answer came. */
export class Problem extends Error {
  /** @param {{status: number, code?: string, detail?: string, input?: string, want?: Want}} problem */
  constructor({ status, code = "", detail, input, want }) {
    const known = /** @type {const} */ ([401, 403, 404, 409, 422]).find((each) => each === status);
    const gist = t(code === "rule-fault" ? "fault" : known ? `${known}` : status ? "other" : "offline");
    // Only a rule's refusal comes in the visitor's language.
    super(!detail || status === 401 ? gist : code === "refused" || language === "en" ? detail : inFrench.get(code) ?? `${gist} (${detail})`);
    this.status = status;
    this.code = code;
    this.input = input;
    this.want = want;
  }
}

/**
 * Asks once, and returns the answer's JSON or throws a Problem.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, headers) {
  /** @type {RequestInit} */
  const options = { method, headers: { "Accept-Language": preferences.join(), ...headers } };
  if (body !== undefined) options.body = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok || !answer) throw new Problem(answer ?? { status: 0 });
  return answer;
}

/** @param {string} path */
export const get = (path) => request("GET", path);

/** @type {Promise<unknown>} */
let changing = Promise.resolve();

/**
 * Changes who sees something. Later writes wait for it, so that none is told to the wrong people.
 * @param {string} path
 * @param {unknown} body
 */
export function change(path, body) {
  const answer = changing.then(() => request("PATCH", path, body));
  changing = answer.catch(() => {});
  return answer;
}

/** @type {Map<string, {key: string, answer?: Promise<any>, lost?: number}>} */
const unsettled = new Map();

/** The same write is a retry for a minute after its answer was lost, and for as long as a form asks for one. Later it is meant anew. */
function forgetLostWrites() {
  if ([...document.querySelectorAll("p.problem")].some((note) => note.textContent === t("offline"))) return;
  for (const [name, { answer, lost }] of unsettled) if (!answer && lost && Date.now() - lost > 60_000) unsettled.delete(name);
}

/**
 * Writes once. Until the server has said how it went, the same path and body have the same Idempotency-Key.
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<any>}
 */
export function post(path, body = {}) {
  forgetLostWrites();
  const text = JSON.stringify(body);
  const write = unsettled.get(path + text) ?? { key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  unsettled.set(path + text, write);
  /** @type {(pauses: number[]) => Promise<any>} */
  const attempt = async ([pause, ...later]) => {
    try {
      const answer = await request("POST", path, JSON.parse(text), { "Idempotency-Key": write.key });
      unsettled.delete(path + text);
      return answer;
    } catch (problem) {
      const { status, code } = /** @type {Problem} */ (problem);
      if (status && code !== "server-failure") unsettled.delete(path + text);
      else if (pause) return new Promise((resolve) => setTimeout(resolve, pause)).then(() => attempt(later));
      Object.assign(write, { answer: undefined, lost: Date.now() });
      throw problem;
    }
  };
  return (write.answer ??= changing.then(() => attempt([200, 1000])));
}

/** Escapes each value of a template as one part of an address. @type {(text: TemplateStringsArray, ...values: unknown[]) => string} */
export const path = (text, ...values) => String.raw(text, ...values.map((value) => encodeURIComponent(String(value))));

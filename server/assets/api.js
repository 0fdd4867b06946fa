// Requests to the server. Paths are relative, so the server may be mounted anywhere.
import { catalogue, language, preferences } from "./language.js";

const t = catalogue({
  offline: ["The server cannot be reached. Try again: it will not happen twice.", "Le serveur est injoignable. Réessayez : rien ne sera fait deux fois."],
  401: ["You are not signed in. Open your invite link again, or ask for a new one.", "Vous n’êtes pas connecté. Rouvrez votre lien d’invitation, ou demandez-en un nouveau."],
  403: ["You may not do this.", "Vous n’avez pas le droit de faire cela."],
  404: ["This is no longer there.", "Ceci n’existe plus."],
  409: ["This is out of date.", "Ceci n’est plus à jour."],
  422: ["This was not accepted.", "Ceci n’a pas été accepté."],
  other: ["Something went wrong.", "Une erreur est survenue."],
});

/** A request that was turned down. Its message is for the visitor, and its status is 0 if no answer came. */
export class Problem extends Error {
  /** @param {{status: number, code?: string, detail?: string, input?: string}} problem */
  constructor({ status, code, detail, input }) {
    const known = /** @type {const} */ ([401, 403, 404, 409, 422]).find((each) => each === status);
    const gist = t(status ? (known ? `${known}` : "other") : "offline");
    // Only a rule's refusal comes in the visitor's language.
    super(!detail || status === 401 ? gist : code === "refused" || language === "en" ? detail : `${gist} (${detail})`);
    this.status = status;
    this.code = code;
    this.input = input;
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

/** @type {Map<string, {key: string, answer?: Promise<any>}>} */
const unsettled = new Map();

/**
 * Writes once. Until the server has said how it went, the same path and body have the same Idempotency-Key.
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<any>}
 */
export function post(path, body = {}) {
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
      write.answer = undefined;
      throw problem;
    }
  };
  return (write.answer ??= changing.then(() => attempt([200, 1000])));
}

/** Escapes each value of a template as one part of an address. @type {(text: TemplateStringsArray, ...values: unknown[]) => string} */
export const path = (text, ...values) => String.raw(text, ...values.map((value) => encodeURIComponent(String(value))));

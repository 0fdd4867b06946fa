// Requests to the server. Paths are relative, so the server may be mounted anywhere. Writes go through write.js.
import { language, preferences } from "./language.js";
import { textOf } from "./value.js";
import english from "./words/en/shell.js";
import { phrases } from "./words/shell.js";

const t = phrases("api");
const forCode = phrases("codes");

/** How long a read may take, in milliseconds. */
const readTimeout = 30_000;

/** @typedef {Partial<ProblemDocument> & {status: number}} Said Its status is 0 if no answer came. */

/** @param {Said} said */
function wording({ status, code = "", detail, parts }) {
  if (status === 401) return t("401");
  // Only a rule's refusal comes in the visitor's language. The server's own details are in English.
  if (detail && (code === "refused" || language === "en")) return textOf({ text: detail, parts });
  if (code in english.codes) return forCode(/** @type {keyof typeof english.codes} */ (code));
  if (status === 0) return t("offline");
  const known = /** @type {const} */ ([403, 404, 409, 422]).find((each) => each === status);
  const gist = t(code === "rule-fault" ? "fault" : `${known ?? "other"}`);
  return detail ? `${gist} (${detail})` : gist;
}

/** A request that was turned down or went unanswered. Its message is for the visitor. */
export class Problem extends Error {
  /** @param {Said} said */
  constructor(said) {
    super(wording(said));
    this.status = said.status;
    this.code = said.code ?? "";
    this.input = said.input;
    this.want = said.want;
    /** All that the server said. @type {Said & Record<string, any>} */
    this.document = said;
    /** Whether the same request may yet succeed. A 5xx with no code is a proxy's. */
    this.passing = said.status === 0 || said.status === 408 || (said.status >= 500 && !said.code) ||
      ["server-failure", "busy", "too-many-requests"].includes(this.code);
  }
}

/**
 * Asks once, and returns the answer's JSON or throws a Problem.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function request(method, path, body, headers, signal) {
  /** @type {RequestInit} */
  const options = { method, signal, headers: { "Accept-Language": preferences.join(), ...headers } };
  if (body !== undefined) options.body = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Problem({ ...answer, status: !response || response.ok ? 0 : response.status });
}

/** @param {string} path */
export const get = (path) => request("GET", path, undefined, {}, AbortSignal.timeout(readTimeout));

/**
 * Waits for an import, and throws a Problem if its script does not come.
 * @type {<T>(importing: Promise<T>) => Promise<T>}
 */
export const arrived = (importing) => importing.catch((error) => {
  throw error instanceof TypeError ? new Problem({ status: 0, code: "no-script" }) : error;
});

/**
 * Escapes each value of a template as one part of an address.
 * @type {(text: TemplateStringsArray, ...values: unknown[]) => string}
 */
export const path = (text, ...values) => String.raw(text, ...values.map((value) => encodeURIComponent(String(value))));

/** Gives the id of the sheet that an element lies in. @param {string} element */
export const sheetOf = (element) => element.split("-")[0];

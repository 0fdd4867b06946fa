// What has been typed for a write, by the write's path. A draft outlives its dialog and a reload.
// It goes once its write is done, unless it was saved again in the meantime.
import { load, store } from "./storage.js";

/** @param {string} path */
const nameOf = (path) => `draft ${path}`;

/** @type {(path: string) => any} */
export const readDraft = (path) => load(sessionStorage, nameOf(path))?.content;

/** @type {(path: string, content: unknown) => void} */
export const saveDraft = (path, content) => store(sessionStorage, nameOf(path), { content });

/** @param {string} path */
export const dropDraft = (path) => store(sessionStorage, nameOf(path));

/** @param {string} path */
export function markDraftSent(path) {
  const content = readDraft(path);
  if (content) store(sessionStorage, nameOf(path), { content, sent: true });
}

/** @param {string} path */
export function dropSentDraft(path) {
  if (load(sessionStorage, nameOf(path))?.sent) dropDraft(path);
}

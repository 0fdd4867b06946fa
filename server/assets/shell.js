// What every page has: the bar at the top, busy controls, dialogs, and notices.
import { Problem } from "./api.js";
import { $, h, patch } from "./dom.js";
import { icon } from "./icon.js";
import { languageSwitch } from "./language-switch.js";
import { paintWrites } from "./pending.js";
import { directionOf } from "./text.js";
import { phrases } from "./words/shell.js";

export const common = phrases("common");

/** How long a notice stays, in milliseconds. */
const noticeTime = 6000;

// The second half of a double click does nothing, even if the page has changed under it.
addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.detail < 2 || !target.closest("button:not([data-repeats]), a")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

/** The list of writes tells of a cancelled one. @param {Error} problem */
const isTold = (problem) => problem instanceof Problem && problem.code === "cancelled";

// A Problem that nothing shows in place is still shown.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Problem)) return;
  event.preventDefault();
  if (!isTold(event.reason)) notify(event.reason.message, "problem");
});

/** Describes the bar, with the page's own content between the logo and the language. @param {Content[]} content */
export const bar = (...content) =>
  h("header.bar", {},
    h("a.logo", { href: "./", "aria-label": common("home") }, icon("die")),
    content,
    languageSwitch());

/** Shows a whole page. @param {Content[]} content */
export const show = (...content) => patch($("#page"), content);

/** Loads a style sheet of assets/, and settles once it applies or has failed. @param {string} name */
export const loadStyles = (name) => new Promise((done) => {
  const attributes = { rel: "stylesheet", href: new URL(name, import.meta.url).href, onload: done, onerror: done };
  document.head.append(Object.assign(document.createElement("link"), attributes));
});

/** Describes an item of a ul.rows. @type {(named: Named, note: Content, ...controls: Content[]) => View} */
export const namedRow = ({ id, name }, note, ...controls) =>
  h("li", { key: id }, h("strong", {}, name), h("small", {}, note), controls);

/** Describes a problem where it happened. @param {Error} [problem] @param {string} [id] */
export const problemNote = (problem, id) =>
  problem && !isTold(problem) && h("p.problem", { role: "alert", id }, problem.message);

/**
 * Gives the problem that some work ends in, if any. Once the signal aborts it has no place to show, and is thrown.
 * @type {(work: Promise<unknown>, signal?: AbortSignal) => Promise<Problem | undefined>}
 */
export async function problemOf(work, signal) {
  const problem = await work.then(() => undefined, (error) => error);
  if (problem && signal?.aborted) throw problem;
  return problem;
}

/**
 * Marks a control as busy until the work ends, and does nothing if it is busy already.
 * It is not disabled, which would take the focus from it and stop typing.
 * @type {(control: Element, work: () => unknown) => Promise<void>}
 */
export async function whileBusy(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await work();
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/** Makes a button's click handler, which is busy until the work ends. @param {() => unknown} work */
export const pressing = (work) => (/** @type {Event} */ event) =>
  whileBusy(/** @type {Element} */ (event.currentTarget), work);

/** The same for a form's submit handler. @param {(form: HTMLFormElement) => unknown} work */
export const submitting = (work) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  return whileBusy(form, () => work(form));
};

/**
 * Opens a modal dialog. It is described again on each paint, and its signal aborts when it closes.
 * @param {string} title
 * @param {() => Content} describe
 */
export function openDialog(title, describe) {
  const element = document.body.appendChild(document.createElement("dialog"));
  const closed = new AbortController();
  const close = () => element.close();
  const paint = () =>
    patch(element, [
      h("h2", {}, title),
      describe(),
      h("div.writes", { role: "status" }),
      h("button.quiet.dismiss", { type: "button", "aria-label": common("close"), onclick: close }, icon("close")),
    ]);
  element.setAttribute("aria-label", title);
  element.dir = directionOf(title);
  element.addEventListener("close", () => {
    element.remove();
    closed.abort();
    paintWrites();
  });
  paint();
  element.showModal();
  paintWrites();
  // Taking the focus scrolls to it, which in a long dialog hides the title and the way out.
  element.scrollTop = 0;
  return { element, paint, close, signal: closed.signal };
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Asks before something that cannot be taken back, and stays open while it is done. Closing it aborts the signal.
 * The verb is the dialog's title, and its button.
 * @type {(verb: string, warning: string, act: (signal: AbortSignal) => Promise<unknown>) => Dialog}
 */
export function confirmFirst(verb, warning, act) {
  /** @type {Dialog} */
  const dialog = openDialog(verb, () => h("div.stack", {},
    h("p", {}, warning),
    h("footer", {},
      h("button.primary", { onclick: pressing(() => act(dialog.signal).finally(dialog.close)) }, verb),
      h("button", { onclick: () => dialog.close(), autofocus: true }, common("cancel")))));
  return dialog;
}

/** Asks the same, and gives the answer once it has closed. @type {(verb: string, why: string) => Promise<boolean>} */
export const askFirst = (verb, warning) => new Promise((answer) => {
  let agreed = false;
  confirmFirst(verb, warning, async () => (agreed = true)).signal.addEventListener("abort", () => answer(agreed));
});

let noticeTimer = 0;

/** Shows something for a few seconds, at the foot of the page. @param {Content} content @param {string} kind */
export function notify(content, kind = "news") {
  patch($("#notices"), h(`div.notice.${kind}`, { key: performance.now() }, content));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(clearNotice, noticeTime);
}

export const clearNotice = () => patch($("#notices"), []);

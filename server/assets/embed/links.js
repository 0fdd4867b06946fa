// A sheet's share links: an owner or a GM makes, copies and revokes them.
import { get, path } from "../api.js";
import { copier } from "../copy.js";
import { h } from "../dom.js";
import { locale } from "../language.js";
import { namedRow, openDialog, pressing, problemNote, problemOf } from "../shell.js";
import { phrases } from "../words/sheet.js";
import { write } from "../write.js";

const t = phrases("links");

/** @type {(table: Table, element: RosterItem) => Promise<Dialog>} */
export async function open(table, element) {
  const address = table.api + path`/elements/${element.id}/links`;
  /** @type {Omit<MadeLink, "link">[]} */
  let links = [];
  const readLinks = async () => ({ links } = await get(address));
  await readLinks();
  /** @type {MadeLink | undefined} */
  let made;
  /** @type {Error | undefined} */
  let problem;

  /** @param {() => Promise<unknown>} work */
  async function change(work) {
    problem = await problemOf(work().then(readLinks));
    if (!links.some(({ id }) => id === made?.id)) made = undefined;
    dialog.paint();
    if (!dialog.element.contains(document.activeElement)) dialog.element.querySelector("button")?.focus();
  }

  /** @param {typeof links[number]} link */
  function row({ id, maker, made: time }) {
    const when = new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
    const revoke = () => write({ what: t("revoke"), method: "DELETE", path: address + path`/${id}` });
    const onclick = pressing(() => change(revoke));
    return namedRow({ id, name: maker.name }, when,
      h("button.quiet", { "aria-label": `${t("revoke")}: ${maker.name}, ${when}`, onclick }, t("revoke")));
  }

  /** @param {MadeLink} link */
  function handOver({ id, link }) {
    const src = new URL(`.${link}`, location.href).href;
    const script = new URL("assets/fabled-sheet.js", location.href);
    const code = `<script src="${script}" async></script> <fabled-sheet src="${src}"></fabled-sheet>`;
    return h("div.stack", { key: id },
      h("div.input", {}, h("strong", {}, t("link")), copier(t("link"), src)),
      h("div.input", {}, h("strong", {}, t("code")), copier(t("code"), code)),
      h("p.help", { role: "status" }, t("once")));
  }

  async function make() {
    made = await write({ what: t("make"), path: address, signal: dialog.signal });
  }

  const dialog = openDialog(t("title", element), () => h("div.stack", {},
    h("p.help", {}, t("about")),
    made && handOver(made),
    links.length > 0 && h("ul.rows", {}, links.map(row)),
    problemNote(problem),
    h("footer", {}, h("button.primary", { onclick: pressing(() => change(make)) }, t("make")))));
  return dialog;
}

// The campaign's members. A GM invites, gives a new link, and removes.
import { path, post, request } from "./api.js";
import { copier } from "./copy.js";
import { $, h, patch } from "./dom.js";
import { control } from "./inputs.js";
import { askFirst, common, openDialog, submitting } from "./shell.js";
import { stream } from "./table.js";
import { phrases } from "./words/table.js";

const t = phrases("members");

/** @param {Member & {link: string}} invitation */
function showLink(invitation) {
  const link = new URL(`.${invitation.link}`, location.href).href;
  openDialog(t("link", invitation), () => h("div.stack", {},
    h("p.help", {}, t("once", invitation)),
    copier(t("link", invitation), link),
    ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && h("p.help", {}, t("local"))));
}

/** @type {(host: HTMLElement, table: Table, signal: AbortSignal) => void} */
export function show(host, table, signal) {
  const isGM = table.me.role === "gm";
  const values = { name: "", role: "player" };
  const roles = /** @type {const} */ (["player", "gm"]).map((value) => ({ value, label: common(value) }));
  /** @type {Error | undefined} */
  let problem;

  /** @param {HTMLFormElement} form */
  async function invite(form) {
    problem = await post(`${table.api}/members`, values).then(showLink).then(() => undefined, (error) => error);
    if (!problem) /** @type {HTMLInputElement} */ ($("input", form)).value = values.name = "";
    paint();
  }

  /** @param {Member} member */
  function row(member) {
    const address = table.api + path`/members/${member.id}`;
    const isMe = member.id === table.me.id;
    /** @type {(key: "renew" | "remove", work: () => unknown) => import("./dom.js").View} */
    const button = (key, work) =>
      h("button.quiet", { "aria-label": `${t(key)}: ${member.name}`, onclick: async () => (await askFirst(t(key), t(`${key}Help`, member))) && work() }, t(key));
    async function renew() {
      // The stream would take the end of its own token for a dismissal.
      if (isMe) stream.stop();
      try {
        const invitation = await post(`${address}/token`);
        showLink(invitation);
        if (isMe) await request("POST", "api/session", { token: invitation.token });
      } finally {
        if (isMe) stream.restart();
      }
    }
    return h("li", { key: member.id },
      h("strong", {}, member.name),
      h("small", {}, common(member.role), isMe && ` · ${t("you")}`),
      isGM && [button("renew", renew), !isMe && button("remove", () => request("DELETE", address))]);
  }

  const paint = () => patch(host, h("div.stack", {},
    h("section.card.stack", {}, h("h2", {}, t("title")), h("ul.rows", {}, table.members.map(row))),
    isGM && h("form.card.stack", { onsubmit: submitting(invite) },
      h("h2", {}, t("invite")),
      h("div.inputs", {},
        control({ name: "name", kind: "text", label: t("name") }, values, problem),
        control({ name: "role", kind: "choice", label: t("role"), options: roles }, values)),
      h("footer", {}, h("button.primary", {}, t("make"))))));
  table.events.addEventListener("update", paint, { signal });
  paint();
}

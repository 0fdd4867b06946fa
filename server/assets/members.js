// The campaign's members. A GM invites, renames, gives a new link, and removes. Anyone may change their own name.
import { path, request } from "./api.js";
import { copier } from "./copy.js";
import { h, patch } from "./dom.js";
import { controls } from "./form.js";
import { restart, stop } from "./live.js";
import { rename } from "./rename.js";
import { askFirst, common, namedRow, openDialog, pressing, problemOf, submitting } from "./shell.js";
import { phrases } from "./words/tools.js";
import { write } from "./write.js";

const t = phrases("members");

const loopback = ["localhost", "127.0.0.1", "[::1]"];

/** @param {Member & {link: string}} invitation */
function showLink(invitation) {
  const link = new URL(`.${invitation.link}`, location.href).href;
  openDialog(t("link", invitation), () => h("div.stack", {},
    h("p.help", {}, t("once", invitation)),
    copier(t("link", invitation), link),
    loopback.includes(location.hostname) && h("p.help", {}, t("local"))));
}

/** @type {(member: Member, table: Table) => View} */
function row(member, table) {
  const address = table.api + path`/members/${member.id}`;
  const isMe = member.id === table.me.id;
  const isGM = table.me.role === "gm";

  /** @type {(key: "renew" | "remove", work: (what: string) => unknown) => View} */
  function button(key, work) {
    const what = `${t(key)}: ${member.name}`;
    const onclick = pressing(async () => (await askFirst(t(key), t(`${key}Help`, member))) && work(what));
    return h("button.quiet", { "aria-label": what, onclick }, t(key));
  }

  /** @param {string} what */
  async function renew(what) {
    // The stream would take the end of its own token for a dismissal.
    if (isMe) stop();
    try {
      const invitation = await write({ what, path: `${address}/token` });
      showLink(invitation);
      // The answer brings its own cookie, unless it was a repeat that only the operator's token let in.
      if (isMe && table.operator) await request("POST", "api/session", { token: invitation.token });
    } finally {
      if (isMe) restart();
    }
  }

  const renaming = { "aria-label": common("renaming", member), onclick: () => rename(member, address) };
  return namedRow(member, [common(member.role), isMe && ` · ${t("you")}`],
    h("span", {},
      (isGM || isMe) && h("button.quiet", renaming, common("rename")),
      isGM && button("renew", renew),
      isGM && !isMe && button("remove", (what) => write({ what, method: "DELETE", path: address }))));
}

/** @type {(host: HTMLElement, table: Table, signal: AbortSignal) => void} */
export function show(host, table, signal) {
  const values = { name: "", role: "player" };
  const roles = /** @type {const} */ (["player", "gm"]).map((value) => ({ value, label: common(value) }));
  /** @type {Input[]} */
  const inputs = [
    { name: "name", kind: "text", label: common("name") },
    { name: "role", kind: "choice", label: t("role"), options: roles },
  ];
  /** @type {Problem | undefined} */
  let problem;

  async function invite() {
    const { name } = values;
    problem = undefined;
    paint();
    const inviting = write({ what: t("inviting", values), path: `${table.api}/members`, body: values });
    problem = await problemOf(inviting.then(showLink), signal);
    if (!problem && values.name === name) values.name = "";
    paint();
  }

  const paint = () => patch(host, h("div.stack", {},
    h("section.card.stack", {},
      h("h2", {}, t("title")),
      h("ul.rows", {}, table.members.map((member) => row(member, table)))),
    table.me.role === "gm" && h("form.card.stack", { onsubmit: submitting(invite) },
      h("h2", {}, t("invite")),
      h("div.inputs", {}, controls(inputs, values, problem)),
      h("footer", {}, h("button.primary", {}, t("make"))))));
  table.events.addEventListener("update", paint, { signal });
  paint();
}

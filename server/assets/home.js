// The home page: signs a browser in from a link, and lists its campaigns.
import { get, path, post, request } from "./api.js";
import { $, h } from "./dom.js";
import { sections } from "./features.js";
import { icon } from "./icon.js";
import { control, focusRefused } from "./inputs.js";
import { askFirst, bar, common, openDialog, problemNote, show, submitting } from "./shell.js";
import { phrases } from "./words/shell.js";

const t = phrases("home");

/** @param {Campaign} campaign */
const tableOf = (campaign) => path`table?campaign=${campaign.id}`;

/** @type {Error | undefined} */
let problem;

/**
 * Signs in, and reports whether that led to a table. A campaign with no rulebook is played from the home page, unless its table is wanted.
 * @param {string} token
 */
async function signIn(token, wantsTable = false) {
  try {
    /** @type {Identity} */
    const { memberships } = await request("POST", "api/session", { token });
    const seat = memberships.find(({ campaign }) => wantsTable || campaign.bundle);
    if (seat) location.assign(tableOf(seat.campaign));
    problem = undefined;
    return Boolean(seat);
  } catch (error) {
    problem = /** @type {any} */ (error).status === 401 ? new Error(t("stale")) : /** @type {Error} */ (error);
    return false;
  }
}

/** Takes the token from a link. Anything else is a token already. @param {string} link */
const tokenIn = (link) => (link.includes("/join#") ? decodeURIComponent(link.split("#")[1]) : link).trim();

/** Makes the operator a GM of a campaign, which is started first if there is none. @param {Campaign} [campaign] */
function host(campaign) {
  const values = { name: "", you: "" };
  /** @type {Error | undefined} */
  let refusal;
  let asked = "name";
  async function submit() {
    try {
      campaign ??= /** @type {Campaign} */ (await post("api/campaigns", { name: values.name }));
      asked = "you";
      const { token } = await post(path`api/campaigns/${campaign.id}/members`, { name: values.you, role: "gm" });
      if (!(await signIn(token, true))) throw problem;
    } catch (error) {
      refusal = /** @type {Error} */ (error);
      dialog.paint();
      focusRefused(dialog.element);
    }
  }
  /** @param {"name" | "you"} name */
  const field = (name) => control({ name, kind: "text", label: t(name) }, values, asked === name ? refusal : undefined);
  const title = campaign ? t("hosted") : t("start");
  const dialog = openDialog(title, () => h("form.stack", { onsubmit: submitting(submit) },
    !campaign && field("name"), field("you"), h("footer", {}, h("button.primary", {}, title))));
}

async function signOut() {
  if (!(await askFirst(t("signOut"), t("signOutHelp")))) return;
  await request("DELETE", "api/session");
  location.reload();
}

/** A browser holds one seat in a campaign, so a GM who tries a player's link would lose their own. @param {string} token */
async function mayTakeSeat(token) {
  /** @type {Identity[]} */
  const [held, offered] = await Promise.all([get("api/me"), request("GET", "api/me", undefined, { Authorization: `Bearer ${encodeURI(token)}` })]);
  const [next] = offered.memberships;
  const seat = held.memberships.find(({ campaign }) => campaign.id === next?.campaign.id)?.member;
  return !seat || seat.id === next.member?.id || askFirst(t("change", next.member), t("changeHelp", seat));
}

const pasted = { link: "" };
const signInForm = () =>
  h("form.card.stack", { onsubmit: submitting(() => enter(tokenIn(pasted.link))) },
    control({ name: "link", kind: "text", label: t("link"), description: t("stranger") }, pasted, problem),
    h("footer", {}, h("button.primary", {}, t("signIn"))));

/** @param {string} token */
async function enter(token) {
  // The token must not stay in the address bar or the browser's history.
  history.replaceState(null, "", "./");
  if (token && (await mayTakeSeat(token)) && (await signIn(token))) return;
  /** @type {Identity} */
  const identity = await get("api/me");
  const { operator, memberships } = identity;
  /** @type {Campaign[]} */
  const hosted = operator ? (await get("api/campaigns")).campaigns : [];
  const known = operator || memberships.length > 0;
  show(
    bar(h("h1", {}, "fabledc"), known && h("button.quiet", { onclick: signOut }, t("signOut"))),
    h("main.narrow.stack", {},
      h("div.welcome", {}, icon("die"), h("h2", {}, t("title"))),
      known ? [
        problemNote(problem),
        h("h2.caption", {}, t("campaigns")),
        h("div.tiles", {},
          memberships.map(({ campaign, member }) => h("a.tile", { href: tableOf(campaign) },
            h("strong", {}, campaign.name), member && h("small", {}, `${member.name} · ${common(member.role)}`))),
          hosted.filter(({ id }) => !memberships.some(({ campaign }) => campaign.id === id)).map((campaign) =>
            h("button.tile", { onclick: () => host(campaign) }, h("strong", {}, campaign.name), h("small", {}, t("hosted")))),
          operator && h("button.tile.create", { onclick: () => host() }, icon("plus"), t("start"))),
        sections.map((_, i) => h("section", { id: `section${i}` })),
      ] : signInForm()));
  if (known) await Promise.all(sections.map(async (load, i) => (await load()).show($(`#section${i}`), identity)));
}

enter(location.href.includes("/join#") ? tokenIn(location.href) : "");

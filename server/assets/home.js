// The home page: signs a browser in from a link, and lists its campaigns.
import { arrived, get, path, Problem, request } from "./api.js";
import { joinAsGM, showUpkeep, startCampaign } from "./campaigns.js";
import { $, h } from "./dom.js";
import { sections } from "./features.js";
import { icon } from "./icon.js";
import { control } from "./inputs.js";
import { askFirst, bar, common, pressing, problemNote, show, submitting } from "./shell.js";
import { forgetAll } from "./storage.js";
import { phrases } from "./words/shell.js";
import { onRecovered } from "./write.js";

const t = phrases("home");
const ofCampaigns = phrases("campaigns");

/** A token as the server makes them. An operator may have chosen one of any shape. */
const wholeToken = /^[A-Z2-7]{52}$/;
/** Such a token, with the punctuation of the message that it came in. */
const punctuatedToken = /^([A-Z2-7]{52})[.,;:!?)\]>"'»]+$/;

/** @param {Campaign} campaign */
const tableOf = (campaign) => path`table?campaign=${campaign.id}`;

/** @type {Error | undefined} */
let problem;

/** Takes the token from a link. Anything else is a token already. @param {string} link */
function tokenIn(link) {
  const [, fragment = link] = link.split("/join#");
  let token = fragment.trim();
  try {
    if (fragment !== link) token = decodeURIComponent(token);
  } catch {
    // It was cut within an escape, and is refused like any other that was cut.
  }
  return token.replace(punctuatedToken, "$1");
}

/** @param {string} token @returns {Promise<Identity>} */
const signIn = (token) => request("POST", "api/session", { token });

/** @param {string} token */
async function goToTable(token) {
  const { memberships } = await signIn(token);
  location.assign(tableOf(memberships[0].campaign));
}

/** Asks before a link replaces the seat that this browser has in its campaign. @param {string} token */
async function mayTakeSeat(token) {
  const asHolder = { Authorization: `Bearer ${encodeURI(token)}` };
  /** @type {Identity[]} */
  const [held, offered] = await Promise.all([get("api/me"), request("GET", "api/me", undefined, asHolder)]);
  const [next] = offered.memberships;
  const seat = held.memberships.find(({ campaign }) => campaign.id === next?.campaign.id)?.member;
  if (!seat || seat.id === next.member?.id) return true;
  const agreed = await askFirst(t("change", next.member), t("changeHelp", seat));
  if (agreed) forgetAll();
  return agreed;
}

/** Signs in and goes to the table. A campaign with no rulebook is played from this page. @param {string} link */
async function follow(link) {
  const token = tokenIn(link);
  problem = undefined;
  try {
    const identity = (await mayTakeSeat(token)) ? await signIn(token) : undefined;
    const seat = identity?.memberships.find(({ campaign }) => campaign.bundle);
    if (seat) return location.assign(tableOf(seat.campaign));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    problem = error.status === 401 ? new Error(t(wholeToken.test(token) ? "stale" : "cut")) : error;
  }
  await refresh();
}

async function signOut() {
  if (!(await askFirst(t("signOut"), t("signOutHelp")))) return;
  await request("DELETE", "api/session");
  forgetAll();
  location.reload();
}

const pasted = { link: "" };
const signInForm = () =>
  h("form.card.stack", { onsubmit: submitting(() => follow(pasted.link)) },
    control({ name: "link", kind: "text", label: t("link"), description: t("stranger") }, pasted, problem),
    h("footer", {}, h("button.primary", {}, t("signIn"))));

/** @type {(identity: Identity, hosted: Campaign[]) => View} */
function tiles({ operator, memberships }, hosted) {
  const unjoined = hosted.filter(({ id }) => !memberships.some(({ campaign }) => campaign.id === id));
  return h("div.tiles", {},
    memberships.map(({ campaign, member }) => h("a.tile", { href: tableOf(campaign) },
      h("strong", {}, campaign.name),
      member && h("small", {}, `${member.name} · ${common(member.role)}`))),
    unjoined.map((campaign) => h("button.tile", { onclick: () => joinAsGM(campaign, goToTable) },
      h("strong", {}, campaign.name),
      h("small", {}, ofCampaigns("join")))),
    operator && h("button.tile.create", { onclick: () => startCampaign(goToTable) },
      icon("plus"), ofCampaigns("start")));
}

/** Counts the refreshes, so that each gives the sections new hosts. */
let refreshes = 0;

async function refresh() {
  /** @type {Identity} */
  const identity = await get("api/me");
  /** @type {Campaign[]} */
  const hosted = identity.operator ? (await get("api/campaigns")).campaigns : [];
  const known = identity.operator || identity.memberships.length > 0;
  refreshes++;
  show(
    bar(h("h1", {}, "fabledc"), known && h("button.quiet", { onclick: pressing(signOut) }, t("signOut"))),
    h("main.narrow.stack", {},
      h("div.welcome", {}, icon("die"), h("h2", {}, t("title"))),
      known ? [
        problemNote(problem),
        h("h2.caption", {}, t("campaigns")),
        tiles(identity, hosted),
        showUpkeep(hosted, refresh),
        sections.map((_, i) => h("section", { key: `${refreshes} ${i}`, id: `section${i}` })),
      ] : signInForm()));
  if (!known) return;
  await Promise.all(sections.map(async (load, i) => (await arrived(load())).show($(`#section${i}`), identity)));
}

const arrivedAt = new URL(location.href);
// The token must not stay in the address bar or the browser's history.
history.replaceState(null, "", "./");
onRecovered(({ outcome }) => outcome === "done" && refresh());
if (arrivedAt.pathname.endsWith("/join")) follow(arrivedAt.href);
else refresh();

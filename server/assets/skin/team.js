// The page on which the operator edits the team layer without joining a campaign.
import { $, h } from "../dom.js";
import { bar, problemNote, show } from "../shell.js";
import { Draft } from "./draft.js";
import { edit } from "./editor.js";
import { t } from "./words.js";

/** @param {Error} [problem] */
const paint = (problem) =>
  show(bar(h("h1", {}, t("teamTitle"))), h("main.team", {}, problemNote(problem), h("div.editor")));

document.title = t("teamTitle");
paint();
edit($(".editor"), new Draft("api/team-skin", "team"), { signal: new AbortController().signal }).catch(paint);

// The drawer that holds the menu and its pages. The browser's Back button closes it.

import { sentenceOf } from "../api.js";
import { h, part, patch } from "../dom.js";
import { pageAddress } from "../seat/tickets.js";
import { panelBody } from "../table/frame.js";
import { button } from "../table/parts.js";
import { picturePanel } from "../table/pictures.js";
import { adjustPanel } from "./adjust.js";
import { alertsPanel } from "./alerts.js";
import { catchUpPanel } from "./catch-up.js";
import { chatPanel } from "./chat.js";
import { changePanel, differentlyPanel } from "./differently.js";
import { callPanel, tablePanel } from "./hosting.js";
import { homeScreenPanel, invitePanel, newLinkPanel, ownLinkPanel } from "./links.js";
import { logPanel } from "./log.js";
import { menuPanel } from "./menu.js";
import { companionPanel, peoplePanel } from "./people.js";
import { personPanel } from "./person.js";
import { changedPanel, proposalPanel } from "./proposal.js";
import { rulesPanel } from "./rules.js";
import { settingsPanel } from "./settings.js";

/** @import { Session } from "../seat/session.js" */
/** @import { Page } from "../table/main.js" */
/** @import { Child, Table } from "../types.js" */

/**
 * What a panel is drawn from. `session` is the host's if the host is on this device.
 * @typedef {Page & {session: Session, table: Table, subject: any}} PanelContext
 *
 * `address` is shown in the address bar while the panel is open.
 * @typedef {{title: string, body: Child, foot?: Child, address?: string}} Content
 * @typedef {(context: PanelContext) => Content | null} Panel
 *
 * @typedef {{question: string, warning: string, yes: string, work: () => Promise<unknown>}} Decision
 */

/** @type {Panel} */
function decisionPanel({ panels, subject }) {
  const { question, warning, yes, work } = /** @type {Decision} */ (subject);
  return {
    title: question,
    body: [
      h("p", {}, warning),
      button(yes, () => panels.run(work), "grave"),
      button("Cancel", () => panels.back()),
    ],
  };
}

/** @type {Record<string, Panel>} */
const PANELS = {
  menu: menuPanel,
  people: peoplePanel,
  person: personPanel,
  companion: companionPanel,
  invite: invitePanel,
  "own-link": ownLinkPanel,
  "new-link": newLinkPanel,
  "home-screen": homeScreenPanel,
  chat: chatPanel,
  log: logPanel,
  "catch-up": catchUpPanel,
  alerts: alertsPanel,
  rules: rulesPanel,
  differently: differentlyPanel,
  change: changePanel,
  proposal: proposalPanel,
  changed: changedPanel,
  adjust: adjustPanel,
  settings: settingsPanel,
  picture: picturePanel,
  table: tablePanel,
  call: callPanel,
  decision: decisionPanel,
};

export class Panels {
  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.dialog = /** @type {HTMLDialogElement} */ (part("#panel"));
    /** @type {{name: string, subject: any}[]} The last one is showing. */
    this.stack = [];
    this.error = "";
    this.busy = false;
    this.shown = "";
    /** @type {Element | null} */
    this.sought = null;
    /** The step back in the browser's history, after closing, has not been taken yet. */
    this.leaving = false;
    addEventListener("popstate", () => {
      if (history.state?.panel) return;
      if (!this.leaving) this.stack = [];
      else if (this.stack.length) history.pushState({ panel: true }, "");
      this.leaving = false;
      redraw();
    });
    this.dialog.addEventListener("close", () => this.name in PANELS && !this.dialog.open && this.close());
  }

  /** "scores" is not in the drawer, but is opened and closed in the same way. */
  get name() {
    return this.stack[this.stack.length - 1]?.name ?? "";
  }

  /**
   * @param {string} name
   * @param {unknown} [subject]
   */
  open(name, subject) {
    if (!history.state?.panel) history.pushState({ panel: true }, "");
    this.stack = [...this.stack.filter((each) => each.name !== "decision"), { name, subject }];
    this.error = "";
    this.redraw();
  }

  /** @param {Decision} decision */
  decide(decision) {
    this.open("decision", decision);
  }

  back() {
    if (this.stack.length < 2) return this.close();
    this.stack.pop();
    this.error = "";
    this.redraw();
  }

  close() {
    this.forget();
    this.redraw();
  }

  forget() {
    if (this.stack.length && history.state?.panel && !this.leaving) {
      this.leaving = true;
      history.replaceState(history.state, "", pageAddress());
      history.back();
    }
    this.stack = [];
  }

  /**
   * One request at a time. If it fails, the panel says why and keeps what was typed.
   * @param {() => Promise<unknown>} work
   */
  async run(work) {
    if (this.busy) return;
    this.busy = true;
    this.error = "";
    this.redraw();
    try {
      await work();
    } catch (error) {
      this.error = sentenceOf(error);
    }
    this.busy = false;
    this.redraw();
  }

  /** Scrolls once to the part of a panel that it was opened for. */
  scrollToSubject() {
    const sought = this.dialog.querySelector(".sought");
    if (sought instanceof HTMLElement && sought !== this.sought) {
      sought.scrollIntoView();
      sought.focus();
    }
    this.sought = sought;
  }

  /** @param {Page} page */
  draw(page) {
    const { dialog, name } = this;
    const session = page.device.manager;
    const table = page.device.tableOf(session);
    const { subject } = this.stack[this.stack.length - 1] ?? {};
    const present = session && table?.you && !page.device.shutOut;
    const content = present && PANELS[name]?.({ ...page, session, table, subject });
    if (!content) {
      if (name in PANELS) this.forget();
      if (dialog.open) dialog.close();
      this.shown = "";
      return patch(dialog, []);
    }
    const due = page.announcer.due.length > 0;
    patch(dialog, [
      h(
        "div",
        { class: "panel-head bar" },
        this.stack.length > 1 && button("Back", () => this.back()),
        h("h2", { id: "panel-title", tabindex: -1 }, content.title),
        button("Close", () => this.close(), due ? "primary" : ""),
      ),
      h("p", { class: "panel-news", role: "status" }, page.device.trouble || (due && "It is your turn.")),
      panelBody(name, content.title, content.body, name),
      this.error && h("p", { class: "alert", role: "alert", "data-key": "error" }, this.error),
      content.foot && h("div", { class: "panel-foot stack tight", "data-key": "foot" }, content.foot),
    ]);
    if (!dialog.open) dialog.showModal();
    if (name !== this.shown) {
      part("h2", dialog).focus();
      history.replaceState(history.state, "", content.address ?? pageAddress());
    }
    this.shown = name;
    this.scrollToSubject();
  }
}

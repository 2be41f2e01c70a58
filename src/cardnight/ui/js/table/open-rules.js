// The rules, kept open beside the table or over its far side.

import { h, part, patch } from "../dom.js";
import { rulesPanel } from "../panels/rules.js";
import { panelBody } from "./frame.js";
import { button } from "./parts.js";

/** @import { Page } from "./main.js" */

export class OpenRules {
  /** @param {() => Page} page */
  constructor(page) {
    this.page = page;
    this.element = part("#open-rules");
    /** @type {{topic: unknown} | null} */
    this.kept = null;
  }

  /** @param {unknown} topic The paragraph to begin at. */
  keep(topic) {
    this.kept = { topic };
    this.page().panels.close();
    this.element.querySelector(".sought")?.scrollIntoView();
  }

  /** It comes before the felt is fitted, since it takes room from that. */
  draw() {
    const page = this.page();
    const session = page.device.active;
    const table = page.device.tableOf(session);
    const content =
      this.kept && session && table?.you && rulesPanel({ ...page, session, table, subject: this.kept.topic });
    const close = () => {
      this.kept = null;
      page.redraw();
    };
    this.element.hidden = !content;
    part("#page").classList.toggle("beside-rules", Boolean(content));
    patch(
      this.element,
      content && [
        h("div", { class: "panel-head bar" }, h("h2", {}, "The rules"), button("Put away", close)),
        panelBody("rules", content.title, content.body),
      ],
    );
  }
}

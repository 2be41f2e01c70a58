// A page's buttons and fields come before the modules that work them. A tap in between would do nothing, or
// send a form the browser's own way and lose what was typed. So it is held until the modules have run.
// This is no module itself, because it must run before the page shows.

{
  /** @type {Event[]} */
  let edits = [];
  /** @type {HTMLButtonElement | null} Only the last, however often an impatient finger has tried. */
  let pressed = null;
  let broken = false;
  const holding = new AbortController();
  const first = { capture: true, signal: holding.signal };
  const again = Object.assign(document.createElement("button"), {
    className: "button",
    textContent: "Try again",
    onclick: () => location.reload(),
  });

  /** @param {Event} event */
  const holdEdit = (event) => {
    event.stopImmediatePropagation();
    edits = [...edits.filter(({ type, target }) => type !== event.type || target !== event.target), event];
  };

  /** @param {Event} event Enter in a field is a click on its form's button too. */
  const holdPress = (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button || button === again) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed = button;
  };

  const release = () => {
    holding.abort();
    for (const { type, target } of edits) target?.dispatchEvent(new Event(type, { bubbles: true }));
    pressed?.click();
  };

  const apologise = () => {
    const notice = Object.assign(document.createElement("p"), { className: "alert not-loaded" });
    notice.setAttribute("role", "alert");
    notice.append("Part of this page did not arrive. Check your connection.", again);
    document.body.prepend(notice);
  };

  addEventListener("input", holdEdit, first);
  addEventListener("change", holdEdit, first);
  addEventListener("click", holdPress, first);
  addEventListener(
    "error",
    ({ target }) => {
      broken ||= target instanceof HTMLScriptElement && target.type === "module";
    },
    first,
  );
  addEventListener("DOMContentLoaded", () => (broken ? apologise() : release()));
}

// The controller of a game with melds: choosing cards, setting groups out, and laying them.
// It knows no rules. The server's preview says what each tap would do with the chosen cards.

import { cardsOf, countedRank, rankOf, without } from "../cards.js";
import { cardsIn, isOffered } from "../moves.js";
import { Refusal } from "../refusal.js";

/** @import { Controls, Group, Move, Table, Verdict } from "../types.js" */

/**
 * A card in the hand. Its id tells it from its twins.
 * @typedef {{id: string, name: string}} Held
 *
 * What a tap would do. One that is `lit` is invited.
 * @typedef {{play?: Move, stage?: Move, explain?: string, code?: string, refused?: Move, show?: boolean, lit?: boolean}} Outcome
 *
 * @typedef {object} Preview
 * @property {Verdict | null} verdict On what is set out.
 * @property {number} points Of what is set out.
 * @property {Outcome} meld Of the Meld button. With no cards chosen, it may set out all that fits.
 * @property {Outcome} drop Of dropping the chosen cards at the player's own place.
 * @property {Outcome} take Of reaching for the discard pile.
 * @property {Outcome | null} example Sets out melds that the player could lay.
 * @property {Record<string, Outcome>} melds By place.
 * @property {Outcome[]} groups For each that is set out.
 * @property {{code: string, meld?: any} | null} doubt Why discarding the one chosen card may be a slip.
 *
 * @typedef {{answer: Promise<Preview>, known?: Preview}} Asked
 * @typedef {(table: Table, doubt: NonNullable<Preview["doubt"]>) => string} DoubtInWords
 */

/**
 * The ids of one card for each name: of twins, the first.
 * @param {Held[]} cards
 * @param {string[]} names
 */
export function idsFor(cards, names) {
  const wanted = [...names];
  const found = cards.filter(({ name }) => wanted.includes(name) && wanted.splice(wanted.indexOf(name), 1));
  return new Set(found.map(({ id }) => id));
}

export class Staging {
  /**
   * @param {Controls} controls
   * @param {DoubtInWords} doubtInWords
   */
  constructor(controls, doubtInWords) {
    this.controls = controls;
    this.doubtInWords = doubtInWords;
    /** Set by `follow`, before anything else is called. */
    this.table = /** @type {Table} */ ({});
    /** @type {Held[]} */
    this.hand = [];
    /** @type {Set<string>} */
    this.chosenIds = new Set();
    /** The cards were chosen before the draw, and may have been forgotten since. */
    this.choseEarly = false;
    /** @type {Move | null} What is set out, as the move that would lay it. */
    this.staged = null;
    /** @type {Set<string>} */
    this.stagedIds = new Set();
    /** Of what is set out, or of what was until the server has answered. */
    this.points = 0;
    /** The most cards held in this turn. The hand keeps room for them, so that nothing jumps. */
    this.mostHeld = 0;
    /** @type {Set<string>} The cards that were chosen when the latest move was sent. */
    this.sentIds = new Set();
    this.step = "";
    /** @type {Map<string, Asked>} */
    this.previews = new Map();
    /** Taps are carried out in order, since each may wait for the server. */
    this.taps = Promise.resolve();
  }

  /**
   * Chosen cards stay chosen through other players' moves and a draw. Groups last for one step of a turn.
   * @param {Table} table
   * @param {Held[]} hand
   */
  follow(table, hand) {
    const { view } = table;
    const step = [view.round, view.turn, view.phase, hand.map(({ name }) => name).sort()].join();
    const sameTurn = view.round === this.table.view?.round && view.turn === this.table.view.turn;
    if (step !== this.step) Object.assign(this, { step, staged: null, stagedIds: new Set(), points: 0 });
    if (table.seq !== this.table.seq) this.previews = new Map();
    const isHeld = (/** @type {string} */ id) => hand.some((card) => card.id === id);
    // What is left of a choice that was played from is let go. One that was made meanwhile stays.
    if (![...this.chosenIds].every(isHeld))
      this.chosenIds = new Set([...this.chosenIds].filter((id) => isHeld(id) && !this.sentIds.has(id)));
    if (view.phase !== "play" || view.turn !== table.seat) this.choseEarly = true;
    this.mostHeld = Math.max(hand.length, sameTurn ? this.mostHeld : 0);
    Object.assign(this, { table, hand });
  }

  get groups() {
    return this.staged?.groups ?? [];
  }

  /** The hand without the cards that are set out. */
  get inHand() {
    return this.hand.filter(({ id }) => !this.stagedIds.has(id));
  }

  get chosen() {
    return this.inHand.filter(({ id }) => this.chosenIds.has(id));
  }

  get top() {
    return cardsOf(this.table.view.discards)[0];
  }

  get drawing() {
    return isOffered(this.table, "draw") || isOffered(this.table, "take");
  }

  get playing() {
    const { offers, view, seat } = this.table;
    return offers.length > 0 && view.turn === seat && view.phase === "play";
  }

  get taking() {
    return this.staged?.verb === "take";
  }

  /** The card that a discard would throw: of several of one rank, any will do. */
  get toThrow() {
    const { chosen } = this;
    return new Set(cardNames(chosen).map(rankOf)).size === 1 ? chosen[0] : undefined;
  }

  get mayDiscard() {
    return !this.staged && isOffered(this.table, { verb: "discard", cards: [this.toThrow?.name ?? ""] });
  }

  /** For the chosen cards. Undefined until the server has answered, and then the page is drawn again. */
  get preview() {
    return this.playing || isOffered(this.table, "take") ? this.ask(this.chosen).known : undefined;
  }

  /** On what is set out. It too is undefined at first. */
  get verdict() {
    const known = this.staged ? this.ask([]).known : undefined;
    this.points = known?.points ?? this.points;
    return known?.verdict;
  }

  /**
   * Each question is put to the server once.
   * @param {Held[]} cards
   */
  ask(cards) {
    const { previews, controls, staged } = this;
    const question = { staged, chosen: cardNames(cards) };
    const key = JSON.stringify(question);
    /** @type {Asked} */
    const asked = previews.get(key) ?? { answer: controls.preview(question) };
    if (previews.has(key)) return asked;
    previews.set(key, asked);
    asked.answer.then(
      (known) => {
        asked.known = known;
        controls.redraw();
      },
      // Asked again at the next drawing, not in a loop from this one.
      () => previews.delete(key),
    );
    return asked;
  }

  /** @param {Held} card */
  toggle({ id }) {
    if (!this.chosenIds.delete(id)) this.chosenIds.add(id);
    this.choseEarly = false;
    this.controls.redraw();
  }

  /**
   * Of some cards, only these are chosen from now on.
   * @param {Held[]} among
   * @param {Held[]} wanted
   */
  choose(among, wanted) {
    for (const { id } of among) this.chosenIds.delete(id);
    for (const { id } of wanted) this.chosenIds.add(id);
    this.choseEarly = false;
    this.controls.redraw();
  }

  letGo() {
    this.choose(this.hand, []);
  }

  /** @type {Controls["play"]} */
  play(move, doubt) {
    this.sentIds = new Set(this.chosenIds);
    return this.controls.play(move, doubt);
  }

  /**
   * @param {Move | null} move What is set out from now on.
   * @param {Held[]} [used] Of twins, these are the ones that leave the hand.
   */
  setOut(move, used = this.chosen) {
    const staged = move?.groups?.length ? move : null;
    const names = without(cardsIn(staged), staged?.verb === "take" ? [this.top] : []);
    const likeliestFirst = new Set([
      ...this.hand.filter(({ id }) => this.stagedIds.has(id)),
      ...used,
      ...this.hand,
    ]);
    Object.assign(this, { staged, stagedIds: idsFor([...likeliestFirst], names) });
    if (!staged) this.points = 0;
    for (const { id } of used) this.chosenIds.delete(id);
    this.controls.redraw();
  }

  /**
   * @param {Group} group
   * @param {Group[]} others What is set out in its place.
   */
  replace(group, ...others) {
    const groups = this.groups.flatMap((each) => (each === group ? others : [each]));
    this.setOut(this.staged && { ...this.staged, groups }, []);
  }

  /** @param {Group} group */
  takeBack(group) {
    const holdsTop = this.taking && group === this.groups.find(({ cards }) => cards.includes(this.top));
    if (!holdsTop) return this.replace(group);
    // The top discard stays out, to be tried with other cards.
    return group.cards.length > 1
      ? this.replace(group, { ...group, cards: [this.top], name: undefined, other: undefined })
      : this.setOut(null);
  }

  /** @param {() => unknown} tap */
  inOrder(tap) {
    this.taps = this.taps.then(tap).then(() => {}, this.controls.explain);
    return this.taps;
  }

  /**
   * Does what the preview says that a tap does with the cards that are chosen now.
   * @param {(preview: Preview) => Outcome | null | undefined} outcomeIn
   * @param {() => void} [show] Shows what was tapped.
   */
  act(outcomeIn, show) {
    const { chosen, step, controls } = this;
    return this.inOrder(async () => {
      // An impatient second tap finds its cards set out already.
      if (chosen.some(({ id }) => this.stagedIds.has(id))) return;
      const outcome = outcomeIn(await this.ask(chosen).answer);
      if (step !== this.step) return;
      if (outcome?.stage) this.setOut(outcome.stage, chosen);
      // Not awaited: a tap that queued behind a slow move would be a second move.
      if (outcome?.play) this.play(outcome.play);
      if (outcome?.show) show?.();
      if (outcome?.explain)
        controls.explain(
          Object.assign(new Refusal(outcome.code ?? "", outcome.explain), { move: outcome.refused }),
        );
    });
  }

  draw() {
    return this.controls.play({ verb: "draw" });
  }

  /** Draws, and sets out whatever then fits. */
  async drawAndSetOut() {
    if (!(await this.draw()) || !this.playing) return;
    this.letGo();
    return this.act(({ meld }) => (meld.stage ? meld : null));
  }

  meld() {
    return this.act((preview) => preview.meld);
  }

  take() {
    return this.act((preview) => preview.take);
  }

  /**
   * @param {string} place
   * @param {() => void} [show] Shows its cards, where the tap can do nothing else.
   */
  tapMeld(place, show) {
    if (!this.playing && !isOffered(this.table, "take")) return show?.();
    return this.act((preview) => preview.melds[place], show);
  }

  /**
   * The chosen cards join a group that is set out. With none chosen, it goes back to the hand.
   * @param {Group} group
   */
  tapGroup(group) {
    const index = this.groups.indexOf(group);
    return this.chosen.length ? this.act((preview) => preview.groups[index]) : this.takeBack(group);
  }

  tapPile() {
    // Out of turn, a draw is refused with the reason.
    if (!this.drawing) return this.playing ? this.discard(true) : this.draw();
    return this.taking ? this.lay() : this.take();
  }

  lay() {
    return this.inOrder(() => {
      if (this.staged) this.controls.play(this.staged);
    });
  }

  /** The chosen card is thrown once what is set out has been laid, unless that brought new cards. */
  async layAndDiscard() {
    const { staged, toThrow, inHand, controls } = this;
    if (!staged || !toThrow) return controls.explain("First tap the card that you will discard.");
    const { chosen } = this;
    if (!(await controls.play(staged)) || !this.playing || this.hand.length > inHand.length) return;
    // Laying a twin may have let the choice go.
    this.chosenIds = idsFor(this.hand, cardNames(chosen));
    return this.discard();
  }

  /** @param {boolean} [onThePile] It lies beside the stock, so a tap there may be a slip. */
  discard(onThePile) {
    const { chosen, toThrow, controls, table } = this;
    if (this.staged) return controls.explain("Lay your melds down or take them back before you discard.");
    if (!toThrow) return controls.explain("Tap just one card of your hand, then discard it.");
    const unsure =
      (chosen.length > (onThePile ? 1 : 2) &&
        `It is one of ${countedRank(cardNames(chosen))} that you chose.`) ||
      (onThePile && this.choseEarly && "You chose it before you drew.");
    return this.play({ verb: "discard", cards: [toThrow.name] }, async () => {
      const preview = await this.ask([toThrow]).answer.catch(() => null);
      return preview?.doubt ? this.doubtInWords(table, preview.doubt) : unsure || "";
    });
  }
}

/** @param {Held[]} cards */
export function cardNames(cards) {
  return cards.map(({ name }) => name);
}

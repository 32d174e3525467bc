import { createHash } from 'node:crypto';
import { laneLabel } from '../../../engine/model.ts';
import { Fault, reasonOf } from '../../../faults.ts';
import { html, type HtmlPart } from '../../../html.ts';
import { type Message, render, say, sentences } from '../../../messages/message.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import { wakeLanes } from '../../actions/applying.ts';
import { type HistoryEntry, lastHistoryId, readActions } from '../../history.ts';
import { keyOf, NotFound, type Summary, targetOf } from '../../items.ts';
import type { Page } from '../page.ts';
import { notice, shorten, targetPath } from '../parts.ts';
import { type Answer, type Route, type Visit, wholeNumber } from '../route.ts';

/** A change, as it is shown before it is made. */
export interface Offer {
  title: string;
  /** What it will change. */
  body: HtmlPart;
  /** Absent if there is nothing to change. */
  button: string | false;
  /** A second button, for only the items that `effects` let the operator tick. */
  tickedButton?: string | false;
  /** The button works only while this is as it was shown. */
  seen: unknown;
  /** Making the change leaves `seen` as it is, so only the record can tell a second tap from a first. */
  repeatable?: true;
  /** Whether an entry of the history is this change. */
  isRecord(entry: HistoryEntry): boolean;
  /** Resolves to why a part of it was not made. */
  apply(): Promise<Message | void>;
  /** The page that shows what came of it. */
  resultPath(first: HistoryEntry): string;
}

type MakeOffer = (visit: Visit) => Promise<Offer>;
type MakePage = (visit: Visit, banner: HtmlPart) => Promise<Page>;

/** The change cannot be made as things stand. Any other error is the whole page's. */
const isRefusal = (error: unknown): error is Fault =>
  error instanceof Fault && error.kind === 'item' && !(error instanceof NotFound);

const fingerprint = ({ seen }: Offer) =>
  createHash('sha256').update(JSON.stringify(seen)).digest('base64url');

/** Without `action`, it posts to the page's own address. */
export async function offerForm({ app, company }: Visit, offer: Offer, action?: string): Promise<HtmlPart> {
  if (!offer.button) return offer.body;
  const after = await lastHistoryId(app, company);
  return html`${offer.body}<form method="post"${offer.tickedButton && html` id="ticks"`}${action && html` action="${action}"`}><input type="hidden" name="plan" value="${fingerprint(offer)}"><input type="hidden" name="after" value="${after}"><button>${offer.button}</button>${offer.tickedButton && html`<button class="plain" name="ticked">${offer.tickedButton}</button>`}</form>`;
}

/** The page that shows a change, and the route that its form posts to. */
export function offerRoutes(path: string, make: MakeOffer): Route[] {
  async function page(visit: Visit, banner?: HtmlPart): Promise<Page> {
    try {
      const offer = await make(visit);
      return { title: offer.title, body: html`${banner}<section>${await offerForm(visit, offer)}</section>` };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const body = notice(error.reason, visit.company.language, true);
      return { title: visit.words('action.cannot'), body, status: 409 };
    }
  }
  return [
    { method: 'GET', path, answer: (visit) => page(visit) },
    { method: 'POST', path, answer: (visit) => accept(visit, make, page) },
  ];
}

const underWay = new Map<string, Promise<Answer>>();

/** A second tap that comes while the first is being answered gets the same answer. */
export function answerOnce(visit: Visit, name: string, answer: (visit: Visit) => Promise<Answer>) {
  const { user, company, params, query, form } = visit;
  const key = JSON.stringify([name, user.name, company.id, params, String(query), String(form)]);
  const shared = underWay.get(key) ?? answer(visit).finally(() => underWay.delete(key));
  underWay.set(key, shared);
  return shared;
}

/** Makes a posted change. `page` shows what went wrong. */
export function accept(visit: Visit, make: MakeOffer, page: MakePage) {
  return answerOnce(visit, make.name, async () => {
    const result = await change(visit, make);
    if (typeof result === 'string') return result;
    return { ...(await page(visit, notice(result, visit.company.language, true))), status: 409 };
  });
}

/** Resolves to the path of the result, or to what went wrong. The history decides which. */
async function change(visit: Visit, make: MakeOffer): Promise<string | Message> {
  const { app, company, form } = visit;
  const afterId = wholeNumber(form.get('after')) ?? (await lastHistoryId(app, company));
  const offer = await make(visit).catch((error: unknown) => {
    if (isRefusal(error)) return error;
    throw error;
  });
  if (offer instanceof Fault) return offer.reason;
  const recorded = async () =>
    (await readActions(app, company, { afterId })).entries.find((entry) => offer.isRecord(entry));

  const earlier = await recorded();
  const asShown = offer.button && form.get('plan') === fingerprint(offer);
  if (earlier && (!asShown || offer.repeatable)) return offer.resultPath(earlier);
  if (!asShown) return say('action.outdated');

  let failure: Message | undefined;
  const refusal = await offer.apply().catch((error: unknown) => void (failure = reasonOf(error)));
  const entry = await recorded().catch((error: unknown) => {
    throw new Fault('passing', sentences(say('action.unknown'), reasonOf(error)));
  });
  if (!entry) return refusal ?? failure ?? say('action.outdated');
  if (failure) await wakeLanes(app, company);
  return refusal ?? offer.resultPath(entry);
}

export const nameOf = ({ lane, pkid, scheduledAt }: Pick<Summary, 'lane' | 'pkid' | 'scheduledAt'>) =>
  say('console.item-name', { lane: laneLabel(lane), pkid, at: showWallTime(scheduledAt) });

const LISTED = 200;

/** Items, each with what will become of it. */
export function effects<Listed extends Pick<Summary, 'lane' | 'pkid' | 'scheduledAt' | 'subject'>>(
  { company, words }: Visit,
  items: Listed[],
  effect: (item: Listed) => Message | undefined,
  tickable = false,
): HtmlPart {
  const { language } = company;
  const tick = (item: Listed) =>
    html`<input type="checkbox" form="ticks" name="item" value="${keyOf(item)}" aria-label="${render(nameOf(item), language)}">`;
  const rows = items
    .slice(0, LISTED)
    .map(
      (item) =>
        html`<li>${tickable && tick(item)}<a href="${targetPath(company, targetOf(item))}">${render(nameOf(item), language)}</a> <bdi>${shorten(item.subject, 80)}</bdi><div class="muted">${render(effect(item) ?? '', language)}</div></li>`,
    );
  const more = items.length - rows.length;
  return (
    rows.length > 0 &&
    html`<ul class="${tickable && 'ticks'}">${rows}</ul>${more > 0 && html`<p>${words('action.and-more', { count: more })}</p>`}`
  );
}

import { html, type HtmlPart } from '../../../html.ts';
import { type Message, say, sentences } from '../../../messages/message.ts';
import { showWallTime } from '../../../platform/time/wall-time.ts';
import { applySkip, isSkippable, planSkip, skipEffect } from '../../actions/skip.ts';
import type { HistoryEntry } from '../../history.ts';
import { isAskedFor, keyOf, readTarget, type Target } from '../../items.ts';
import { mayAct } from '../access.ts';
import { notice, targetPath } from '../parts.ts';
import { targetIn, type Visit } from '../route.ts';
import { effects, nameOf, type Offer, offerForm } from './offer.ts';
import { previewForm } from './preview.ts';
import { targetRetry } from './retry.ts';

const RESULTS_SHOWN = 5;

/** What came of the last action on an event or a mail, and what the user can do with it, for the top of its page. */
export async function targetActions(visit: Visit, target: Target): Promise<HtmlPart> {
  const { app, company, user, words } = visit;
  if (!mayAct(user)) return false;
  const { items, history } = await readTarget(app, company, target);
  const results = lastResults(history).map(({ message, bad }) => notice(message, company.language, bad));

  const path = targetPath(company, target);
  const retry = await targetRetry(visit, target, items, false);
  const again = !retry.body && (await targetRetry(visit, target, items, true));
  const drafts = target.kind === 'event' && items.some((item) => item.event && isAskedFor(item));
  const pending = items.some((item) => !item.mail && isSkippable(item));
  const links = [
    pending && html`<a href="${path}/skip">${words('action.skip')}</a>`,
    drafts && html`<a href="${path}/test">${words('action.test')}</a>`,
    items.some(({ mail }) => mail?.attachments) && html`<a href="${path}/files">${words('action.files')}</a>`,
  ].filter(Boolean);
  const others = [
    links.length > 0 && html`<p class="links">${links}</p>`,
    drafts && previewForm(visit),
    again &&
      again.button &&
      html`<details><summary>${again.title}</summary>${await offerForm(visit, again, `${path}?again`)}</details>`,
  ].filter(Boolean);
  return html`${results}${retry.body && html`<section><h2>${retry.title}</h2>${await offerForm(visit, retry, path)}</section>`}${others.length > 0 && html`<section>${others}</section>`}`;
}

/** The retry that a form of `targetActions` posts. */
export async function postedRetry(visit: Visit): Promise<Offer> {
  const target = targetIn(visit);
  const { items } = await readTarget(visit.app, visit.company, target);
  return targetRetry(visit, target, items, visit.query.has('again'));
}

/** For each item whose latest run somebody retried or skipped: what the history says came of it. Failures first. */
function lastResults(history: HistoryEntry[]): { message: Message; bad: boolean }[] {
  const results = [...Map.groupBy(history, keyOf).values()].flatMap((entries) => {
    const index = entries.findLastIndex(({ state }) => state === 'retried' || state === 'skipped');
    const action = entries[index];
    if (!action?.reason || action.lane === 'company') return [];
    const later = entries.slice(index + 1);
    const end = later.find(({ state }) => state === 'done' || state === 'failed');
    if (action.state === 'skipped' ? later.length > 0 : end && end !== later.at(-1)) return [];

    const item = nameOf({ ...action, lane: action.lane });
    const what = say('action.recorded', { item, at: showWallTime(action.at), reason: action.reason });
    if (action.state === 'skipped') return { message: what, bad: false };
    if (!end) return { message: sentences(what, say('action.not-ended'), later.at(-1)?.reason), bad: false };
    const at = showWallTime(end.at);
    return end.state === 'done'
      ? { message: sentences(what, say('action.succeeded', { at })), bad: false }
      : { message: sentences(what, say('action.failed-again', { at }), end.reason), bad: true };
  });
  return results
    .toReversed()
    .toSorted((a, b) => Number(b.bad) - Number(a.bad))
    .slice(0, RESULTS_SHOWN);
}

export async function skipOffer(visit: Visit): Promise<Offer> {
  const { app, company, words, user } = visit;
  const target = targetIn(visit);
  const plan = await planSkip(app, company, target.pkid);
  return {
    title: words('action.skip'),
    body: effects(visit, plan, skipEffect) || html`<p>${words('skip.nothing')}</p>`,
    button: plan.length > 0 && words('action.confirm-skip'),
    seen: plan.map(({ lane, scheduledAt, series }) => [lane, scheduledAt, series]),
    isRecord: ({ state, lane, pkid }) =>
      state === 'skipped' && pkid === target.pkid && (lane === 'notify' || lane === 'autopilot'),
    apply: async () =>
      (await applySkip(app, company, plan, user)).missed.length > 0 ? say('skip.missed') : undefined,
    resultPath: () => targetPath(company, target),
  };
}

import { html, type HtmlPart } from '../../../html.ts';
import { say, sentences } from '../../../messages/message.ts';
import { toWallTime } from '../../../platform/time/wall-time.ts';
import { applyRetry, planRetry, type RetryRequest } from '../../actions/retry.ts';
import { readActions } from '../../history.ts';
import { type Item, keyOf, type Target } from '../../items.ts';
import { companyPath, targetPath } from '../parts.ts';
import { timeIn, type Visit, wholeNumber } from '../route.ts';
import { effects, nameOf, type Offer } from './offer.ts';

async function retryOffer(visit: Visit, request: RetryRequest) {
  const { app, company, words, user, form } = visit;
  const { changes, refusals } = await planRetry(app, company, request);
  const tickable = !('pkid' in request) && changes.length > 1;
  const ticked = new Set(form.getAll('item'));
  // Enter on a tick box presses the first button, so ticks count with either.
  const chosen =
    form.has('ticked') || ticked.size > 0 ? changes.filter((change) => ticked.has(keyOf(change))) : changes;
  return {
    count: changes.length,
    tickedButton: tickable && words('action.retry-ticked'),
    body:
      changes.length + refusals.length > 0 &&
      html`${effects(visit, changes, ({ effect }) => effect.message, tickable)}${refusals.length > 0 && html`<p class="bad">${words('action.not-retryable')}</p>${effects(visit, refusals, ({ obstacle }) => obstacle.message)}`}`,
    seen: changes.map(({ lane, pkid, remedy, seen }) => [lane, pkid, remedy, seen]),
    async apply() {
      if (chosen.length === 0) return say('action.none-ticked');
      const { applied, missed } = await applyRetry(app, company, chosen, user);
      const reasons = missed
        .slice(0, 10)
        .map((change) =>
          say('console.not-retried', { item: nameOf(change), reason: change.obstacle.message }),
        );
      const counts = { done: applied.length, left: missed.length };
      return sentences(counts.done > 0 && counts.left > 0 && say('action.partly', counts), ...reasons);
    },
  };
}

export async function targetRetry(
  visit: Visit,
  target: Target,
  items: Item[],
  again: boolean,
): Promise<Offer> {
  const { company, words } = visit;
  const { count, ...offer } = await retryOffer(visit, { ...target, again });
  return {
    ...offer,
    title: words(again ? 'console.again' : 'console.retry'),
    button: count > 0 && words(again ? 'console.confirm-again' : 'console.retry'),
    isRecord: (entry) => entry.state === 'retried' && items.some((item) => keyOf(item) === keyOf(entry)),
    resultPath: () => targetPath(company, target),
  };
}

/** The failures of a day, or the work whose worker is gone. */
export async function manyRetries(visit: Visit): Promise<Offer> {
  const { app, company, words, user, query, form } = visit;
  const day = timeIn(query, 'day') ?? toWallTime(app.clock.now(), company.timeZone);
  const zombies = query.has('zombies');
  const request: RetryRequest = zombies ? { kind: 'zombies' } : { kind: 'day', day };
  const { count, body, ...offer } = await retryOffer(visit, request);
  const path = `${companyPath(company)}/retry`;
  const choice = zombies
    ? html`<p><a href="${path}">${words('action.retry-day')}</a></p>`
    : html`<form action="${path}"><label>${words('action.day')} <input class="wide" type="date" name="day" value="${day.slice(0, 10)}" required></label><button class="plain">${words('action.list')}</button></form><p><a href="${path}?zombies">${words('action.retry-zombies')}</a></p>`;
  return {
    ...offer,
    title: words(zombies ? 'action.retry-zombies' : 'action.retry-day'),
    body: html`${await retriedSince(visit)}${choice}<h2>${words('action.to-retry')}</h2>${body || html`<p>${words('action.nothing-to-retry')}</p>`}`,
    button: count > 0 && words('action.retry-all', { count }),
    isRecord: (entry) =>
      entry.state === 'retried' &&
      entry.reason?.values?.operator === user.name &&
      (!form.has('item') || form.getAll('item').includes(keyOf(entry))),
    resultPath: ({ id }) => `${path}?${zombies ? 'zombies' : `day=${day.slice(0, 10)}`}&from=${id}`,
  };
}

/** What was retried, from the history. `from` only says where to begin, so an address cannot claim a result. */
async function retriedSince(visit: Visit): Promise<HtmlPart> {
  const { app, company, words, query } = visit;
  const from = wholeNumber(query.get('from'));
  if (from === undefined) return false;
  const { entries } = await readActions(app, company, { afterId: from - 1 });
  const retried = entries.flatMap(({ lane, state, ...entry }) =>
    state === 'retried' && lane !== 'company' ? { ...entry, lane } : [],
  );
  const heading = words('action.retried-count', { count: retried.length });
  return retried.length > 0 && html`<h2>${heading}</h2>${effects(visit, retried, ({ reason }) => reason)}`;
}

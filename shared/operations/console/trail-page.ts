import { type Html, html, type HtmlPart } from '../../html.ts';
import { showWallTime } from '../../platform/time/wall-time.ts';
import { methodOf, readTrailAndItems, type TrailStep } from '../explain/trail.ts';
import type { Item } from '../items.ts';
import { readTroubles } from '../troubles.ts';
import { mayAct } from './access.ts';
import { targetActions } from './actions/target.ts';
import { subjectFor, tell } from './hide-figures.ts';
import { stateOfEntry, timesOf } from './lists.ts';
import type { Page } from './page.ts';
import { badge, companyPath, facts, shorten, table, targetPath } from './parts.ts';
import { paging, targetIn, type Visit } from './route.ts';
import { troubleTable } from './troubles.ts';

export async function trailPage(visit: Visit, banner?: HtmlPart): Promise<Page> {
  const { app, company, user, words } = visit;
  const target = targetIn(visit);
  const page = paging(visit, 'page', 10);
  const [{ trail, items }, troubles, actions] = await Promise.all([
    readTrailAndItems(app, company, target),
    readTroubles(app, company, page, target),
    targetActions(visit, target),
  ]);
  const { kind, pkid, subject, event, 參數顯示, eventPkid, steps, olderMails } = trail;
  const origin =
    eventPkid === undefined
      ? words('console.no-event')
      : html`<a href="${targetPath(company, { kind: 'event', pkid: eventPkid })}">${words('console.event')} #${eventPkid} <bdi>${items[0]?.mail?.event_subject}</bdi></a>`;
  const about = facts({
    執行方法: methodOf(trail),
    // Thresholds and conditions are figures too.
    ...(mayAct(user) && { 參數: shorten(event?.參數 ?? '', 600), 參數顯示 }),
    [words('console.origin')]: kind === 'mail' && origin,
  });
  const path = companyPath(company);
  return {
    title: `${words(`console.${kind}`)} #${pkid} ${shorten(subjectFor(visit, { lane: kind, subject }), 120)}`,
    body: html`${banner}${about}
${troubles.total > 0 && html`<section id="troubles"><h2>${words('console.troubles')}</h2>${troubleTable(visit, troubles, targetPath(company, target))}${page.links(troubles.total > page.skip + page.size)}</section>`}
${actions}${items.map((item, index) => steps[index] && stepSection(visit, steps[index], item))}
${kind === 'event' && html`<p class="paging"><a href="${path}/history?event=${pkid}">${words('console.whole-history')}</a>${olderMails > 0 && html`<a href="${path}/search?kind=mail&amp;q=%23${pkid}">${words('console.older-mails', { count: olderMails })}</a>`}</p>`}`,
  };
}

function stepSection(visit: Visit, step: TrailStep, item: Item): Html {
  const { company, user, words } = visit;
  const { lane, pkid, subject, recipients, attachments, findings, history, delivery } = step;
  const isMail = lane === 'mail';
  const { expectedAt, endedAt, state: known } = timesOf(visit, item);
  // Mailgun's logs tell of a bounce before our record does.
  const missing = delivery?.recipients.some(({ state }) => state === 'bounced' || state === 'deferred');
  const attempts = history
    .toReversed()
    .map((entry) => [
      showWallTime(entry.at),
      badge(stateOfEntry(entry), company),
      entry.attempt > 0 &&
        entry.state !== 'bounced' &&
        words('console.nth-attempt', { attempt: entry.attempt }),
      html`${entry.reason && tell(visit, entry.reason)}<small>${words('console.scheduled-for', { at: showWallTime(entry.dueAt) })}</small>`,
    ]);
  const deliveries = (delivery?.recipients ?? []).map(({ at, state, recipient, detail }) => [
    showWallTime(at),
    badge(state, company),
    html`${recipient}${state !== 'delivered' && detail && html`<small>${detail}</small>`}`,
  ]);
  // The calendar may have been edited since, so its 通知帳號 says nothing of whom a mail went to.
  const addressed = lane === 'notify' ? words('console.current-recipients') : words('console.addressed-to');
  return html`<section class="step"><div class="heading"><h2>${words(`lane.${lane}`)}${isMail && html` <a href="${targetPath(company, { kind: 'mail', pkid })}">#${pkid}</a>`}</h2>${badge(known === 'done' && missing ? 'warned' : known, company)}</div>
<ul>${findings.map(({ trouble, message }) => html`<li class="${trouble && 'bad'}">${tell(visit, message)}</li>`)}</ul>
${facts({
  [words('console.scheduled')]: showWallTime(expectedAt),
  [words('console.ended')]: showWallTime(endedAt),
  [words('console.subject')]: isMail && shorten(subjectFor(visit, { lane, subject }), 200),
  [addressed]: shorten(recipients ?? '', 600),
  [words('console.attachments')]:
    mayAct(user) && attachments.length > 0 && attachments.map((name) => html`<div>${name}</div>`),
})}
${delivery && html`<div class="delivery"><h3>${words('console.delivery')}</h3>${deliveries.length > 0 && table([words('console.time'), words('console.result'), words('console.recipients')], deliveries)}${delivery.gap && html`<p>${tell(visit, delivery.gap.message)}</p>`}</div>`}
${attempts.length > 0 && html`<h3>${words('console.history')}</h3>${table([words('console.time'), words('console.result'), words('console.attempt'), words('console.reason')], attempts)}`}</section>`;
}

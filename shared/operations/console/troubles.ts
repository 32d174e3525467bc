import { laneLabel, laneNames } from '../../engine/model.ts';
import { html, type HtmlPart } from '../../html.ts';
import { say } from '../../messages/message.ts';
import { parseWallTime, showWallTime } from '../../platform/time/wall-time.ts';
import { markSeen, type Troubles } from '../troubles.ts';
import { mayAct } from './access.ts';
import { itemLink, listTable } from './lists.ts';
import { companyPath, targetPath } from './parts.ts';
import { noSuchPage, targetIn, type Visit, wholeNumber } from './route.ts';

/** Each with a button that marks it as seen, and then leads back to `path`. */
export function troubleTable(visit: Visit, { listed, newest }: Troubles, path: string): HtmlPart {
  const { words } = visit;
  const rows = listed.map((row) => {
    const { lane, pkid, state, reason = say('why.no-record', { status: 'F' }) } = row;
    const time = showWallTime(row.due_at);
    const item = itemLink(visit, {
      ...row,
      eventPkid: row.event_pkid,
      eventSubject: row.event_subject,
      reason,
    });
    const label = words('console.mark-one', { lane: laneLabel(lane), pkid, at: time });
    const link = html`<div class="with-button"><div>${item}</div>${seenForm(visit, path, { newest, lane, pkid, at: row.scheduled_at }, words('console.mark-seen'), label)}</div>`;
    return { time, lane, state: state === 'done' ? 'warned' : state, link };
  });
  return listTable(visit, rows);
}

export function seenForm(
  { user }: Visit,
  path: string,
  fields: Record<string, string | number>,
  text: string,
  label = text,
): HtmlPart {
  const inputs = Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return (
    mayAct(user) &&
    html`<form method="post" action="${path}/seen">${inputs}<button class="quiet" aria-label="${label}">${text}</button></form>`
  );
}

export async function postSeen(visit: Visit): Promise<string> {
  const { app, company, user, form, params } = visit;
  const newest = wholeNumber(form.get('newest'));
  const lane = laneNames.find((name) => name === form.get('lane'));
  const [pkid, at] = [Number(form.get('pkid')), parseWallTime(form.get('at') ?? '')];
  const occurrence = lane && at && Number.isSafeInteger(pkid) ? { lane, pkid, scheduled_at: at } : undefined;
  if (newest === undefined || !(occurrence ?? form.has('all'))) throw noSuchPage();
  const back = params.kind ? targetPath(company, targetIn(visit)) : companyPath(company);
  await markSeen(app, company, user.name, newest, occurrence);
  return back;
}

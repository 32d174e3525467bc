import { LATE_AFTER } from '../../engine/lateness.ts';
import type { LaneName } from '../../engine/model.ts';
import { type Html, html, type HtmlPart } from '../../html.ts';
import { type Message, sentences } from '../../messages/message.ts';
import {
  between,
  isPlaceholder,
  showWallTime,
  toWallTime,
  type WallTime,
} from '../../platform/time/wall-time.ts';
import { unmetConditions } from '../explain/conditions.ts';
import type { HistoryEntry } from '../history.ts';
import { type Item, summarise, targetOf } from '../items.ts';
import { type Named, type Reader, subjectFor, tell } from './hide-figures.ts';
import { badge, shorten, table, targetPath } from './parts.ts';

interface Linked extends Named {
  lane: LaneName;
  pkid: number;
  eventPkid?: number | undefined;
  reason?: Message | undefined;
}

/** A mail has numbers of its own, so it is shown under the event that queued it. */
export function itemLink(reader: Reader, item: Linked): Html {
  const { company, words } = reader;
  const { pkid, eventPkid, eventSubject = '', reason } = item;
  const link = (href: string, number: string, subject: string) =>
    html`<a href="${href}">${number} <bdi>${shorten(subject, 80)}</bdi></a>`;
  const target = targetOf(item);
  const isMail = target.kind === 'mail';
  const number = `${isMail ? `${words('console.mail')} ` : ''}#${pkid}`;
  const own = link(targetPath(company, target), number, subjectFor(reader, item));
  const links =
    isMail && eventPkid !== undefined
      ? html`${link(targetPath(company, { kind: 'event', pkid: eventPkid }), `#${eventPkid}`, eventSubject)}<small>${own}</small>`
      : own;
  return html`${links}${reason && html`<small>${shorten(tell(reader, reason), 400)}</small>`}`;
}

/** Green is for what reached everybody on time. */
function howDone(lane: string, dueAt: WallTime, doneAt: WallTime, warnings = 0): string {
  if (warnings > 0) return 'warned';
  if (!isPlaceholder(dueAt) && between(dueAt, doneAt) > LATE_AFTER) return 'late';
  // That a task ended says nothing of its mail.
  return lane === 'autopilot' ? 'finished' : 'done';
}

export function stateOfEntry({ lane, state, dueAt, at, warnings }: HistoryEntry): string {
  return state === 'done' ? howDone(lane, dueAt, at, warnings) : state;
}

/** When an item was expected and when it ended, if we did it. */
export function timesOf({ company }: Reader, { lane, run, phase, scheduledAt, mail }: Item) {
  const ours = run && (mail ?? run.scheduled_at === scheduledAt) ? run : undefined;
  const ended = ours && (phase === 'done' || phase === 'failed');
  const expectedAt = ours?.expected_at ?? scheduledAt;
  const endedAt = ended ? toWallTime(ours.updated_at, company.timeZone) : undefined;
  const done = expectedAt && endedAt ? howDone(lane, expectedAt, endedAt, ours?.warnings) : 'finished';
  return { expectedAt, endedAt, state: phase === 'done' ? done : phase };
}

export function itemTable(reader: Reader, items: Item[]): Html {
  const rows = items.map((item) => {
    const { expectedAt, endedAt, state } = timesOf(reader, item);
    const unmet = state === 'excluded' || state === 'shared' ? unmetConditions(item) : [];
    const time = html`${showWallTime(expectedAt)}${endedAt && html`<small>${reader.words('console.ended-at', { at: showWallTime(endedAt) })}</small>`}`;
    const link = itemLink(reader, {
      ...item,
      eventPkid: item.mail?.event_pkid,
      eventSubject: item.mail?.event_subject,
      reason: sentences(summarise(item).reason, ...unmet.map(({ message }) => message)),
    });
    return { time, lane: item.lane, state, link };
  });
  return listTable(reader, rows);
}

type ListRow = { time: HtmlPart; lane: LaneName; state: string; link: Html };

export function listTable({ company, words }: Reader, rows: ListRow[]): Html {
  if (rows.length === 0) return html`<p class="muted">${words('console.no-items')}</p>`;
  return table(
    [words('console.scheduled'), words('console.kind'), words('console.status'), words('console.item')],
    rows.map(({ time, lane, state, link }) => [time, words(`lane.${lane}`), badge(state, company), link]),
  );
}

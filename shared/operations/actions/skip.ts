import type { App } from '../../app.ts';
import type { LaneName, SeriesStep } from '../../engine/model.ts';
import { backoff } from '../../engine/settlement.ts';
import { seriesColumns } from '../../engine/store.ts';
import { Fault } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { reasonFields } from '../../platform/sql/reasons.ts';
import { jsonText, onlyRow } from '../../platform/sql/rows.ts';
import { shift, showWallTime, toUtcText } from '../../platform/time/wall-time.ts';
import { type Item, readTarget, type Summary, summarise } from '../items.ts';
import { placeOf } from '../series.ts';
import { type Operator, wakeLanes } from './applying.ts';

type Services = Pick<App, 'sql' | 'clock' | 'store' | 'settings' | 'wakeUps'>;

export interface Skippable extends Summary {
  /** Of a recurring event: the occurrence that would run, and the next. */
  series: Omit<SeriesStep, 'notes'> | undefined;
}

export const isSkippable = ({ phase }: Item) => ['upcoming', 'due', 'waiting', 'blocked'].includes(phase);

/** The lanes of an event's next occurrence. It changes nothing. Throws if its 重複 is bad, since a skip would end the series. */
export async function planSkip(app: Services, company: Company, pkid: number): Promise<Skippable[]> {
  const { items } = await readTarget(app, company, { kind: 'event', pkid }, 0);
  if (items.some(({ phase }) => ['running', 'zombie', 'unwritten'].includes(phase)))
    throw new Fault('item', say('skip.under-way', { pkid }));
  const pending = items.flatMap((item) => {
    const { phase, scheduledAt, run } = item;
    if (!scheduledAt || !isSkippable(item)) return [];
    const begun = run && (phase === 'waiting' || phase === 'blocked');
    const place = placeOf(company, item, scheduledAt, begun ? run.started_at : app.clock.now());
    if (!place) return { ...summarise(item), series: undefined };
    const { current, next, lead, dateOnly } = place;
    return { ...summarise(item), series: { current, next, lead, dateOnly } };
  });
  // A reminder that has gone already is waiting for the occurrence after the task's.
  const following = pending.find(({ lane }) => lane === 'autopilot')?.series?.next;
  return pending.filter(
    ({ lane, series }) =>
      lane === 'autopilot' || !series || !following || shift(series.current, series.lead) < following,
  );
}

export function skipEffect({ series }: Skippable): Message {
  return series
    ? say('skip.goes-on', { at: showWallTime(series.current), next: showWallTime(series.next) })
    : say('skip.ends');
}

/** Resolves to the items that were skipped, and those that had begun or moved since the plan. */
export async function applySkip(app: Services, company: Company, plan: Skippable[], operator: Operator) {
  const reason = say('skip.recorded', { operator: operator.name });
  const skipped: Skippable[] = [];
  for (const item of plan) if (await skipBatch(app, company, item.lane, [item], reason)) skipped.push(item);
  await wakeLanes(app, company);
  return { skipped, missed: plan.filter((item) => !skipped.includes(item)) };
}

/** Resolves to how many were still pending. */
export async function skipBatch(
  { sql, store, clock, settings }: Services,
  company: Company,
  lane: LaneName,
  batch: Skippable[],
  reason: Message,
) {
  const now = clock.now();
  const items = batch.map(({ pkid, scheduledAt, series, subject }) => ({
    pkid,
    scheduled_at: scheduledAt,
    rearm_at: series?.next,
    ...seriesColumns(series),
    ...reasonFields(
      series && series.current !== scheduledAt
        ? say('work.skipped-series', { reason, first: showWallTime(scheduledAt) })
        : reason,
    ),
    subject: jsonText(subject, 200),
  }));
  const [answer] = await sql.call(company, 'OPS_SKIP', {
    lane,
    now: toUtcText(now),
    items: JSON.stringify(items),
  });
  await store.mirror(company, lane, now, now + backoff(1, settings.Scheduler));
  return onlyRow(answer).skipped;
}

import type { App } from '../../app.ts';
import type { LaneName } from '../../engine/model.ts';
import { reasonOf } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { sqlReason } from '../../platform/sql/own-errors.ts';
import type { RowOf } from '../../platform/sql/procedures/all.ts';
import { reasonParameters } from '../../platform/sql/reasons.ts';
import { jsonText } from '../../platform/sql/rows.ts';
import { toUtcText } from '../../platform/time/wall-time.ts';
import { type Explanation, trouble } from '../explain/explanation.ts';
import { batchesOf } from './batches.ts';
import type { Operator } from './operator.ts';
import { readActions } from './recorded-actions.ts';
import type { Change, Refusal } from './retry-plan.ts';
import { wakeLanes } from './wake.ts';

/** Applies the changes of a plan, records who did, and wakes their lanes. `delay` is why they do not start at once. */
export async function applyRetry(
  app: Pick<App, 'sql' | 'clock' | 'store' | 'wakeUps'>,
  company: Company,
  changes: Change[],
  operator: Operator,
) {
  const applied: Change[] = [];
  const missed: Refusal[] = [];
  const refused = (reason: Message) => trouble(say('retry.refused'), reason);

  function settle(batch: Change[], made: { pkid?: number }[], obstacle: Explanation): void {
    const pkids = new Set(made.map(({ pkid }) => pkid));
    for (const change of batch) {
      if (pkids.has(change.pkid)) applied.push(change);
      else missed.push({ ...change, obstacle });
    }
  }

  async function apply(lane: LaneName, batch: Change[]): Promise<void> {
    const items = batch.map(({ pkid, remedy, seen, subject }) => ({
      pkid,
      remedy,
      ...seen,
      subject: jsonText(subject, 200),
    }));
    const now = app.clock.now();
    let rows: RowOf<'OPS_RETRY'>[];
    try {
      [rows] = await app.sql.call(company, 'OPS_RETRY', {
        lane,
        now: toUtcText(now),
        ...reasonParameters(say('work.retried-by', { operator: operator.name })),
        items: JSON.stringify(items),
      });
    } catch (error) {
      // Perhaps only the answer was lost.
      const record = await readActions(app, company, { since: now }).catch(() => undefined);
      const made = record?.entries.filter((entry) => entry.state === 'retried' && entry.lane === lane);
      return settle(batch, made ?? [], refused(sentences(reasonOf(error), !record && say('action.unknown'))));
    }
    const { refusal, refusal_number } = rows[0] ?? {};
    if (refusal === undefined) return settle(batch, rows, trouble(say('retry.changed')));
    if (batch.length === 1) return settle(batch, [], refused(sqlReason(refusal_number, refusal)));
    // An event that is locked, or that a trigger refuses, must hold back no other.
    const half = batch.length >> 1;
    await apply(lane, batch.slice(0, half));
    await apply(lane, batch.slice(half));
  }

  for (const [lane, batch] of batchesOf(changes)) {
    await apply(lane, batch);
    operator.progress?.(applied.length + missed.length, changes.length);
  }
  return { applied, missed, delay: applied.length > 0 ? await wakeLanes(app, company) : undefined };
}

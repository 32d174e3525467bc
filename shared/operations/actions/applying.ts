import type { App } from '../../app.ts';
import type { LaneName } from '../../engine/model.ts';
import { reasonOf } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { chunks } from '../../platform/text.ts';
import { paused } from '../explain/explain.ts';
import { type Explanation, remark } from '../explain/explanation.ts';

/** Who acts, for the audit trail, and where to report the progress of a long job. */
export interface Operator {
  name: string;
  progress?: (done: number, total: number) => void;
}

/** Well under the 5,000 row locks at which SQL Server locks a whole table. */
const BATCH = 1000;

/** Items in batches of one lane each, in pkid order, which keeps each write to a narrow range of the calendar. */
export function* batchesOf<T extends { lane: LaneName; pkid: number }>(items: T[]) {
  for (const [lane, ofLane] of Map.groupBy(items, (item) => item.lane)) {
    ofLane.sort((a, b) => a.pkid - b.pkid);
    for (const batch of chunks(ofLane, BATCH)) yield [lane, batch] as const;
  }
}

/** Starts what has just become due. Resolves to why it will not start at once, if it will not. */
export async function wakeLanes(
  { store, wakeUps, clock }: Pick<App, 'store' | 'wakeUps' | 'clock'>,
  company: Company,
): Promise<Explanation | undefined> {
  try {
    const status = await store.peek(company, clock.now());
    await wakeUps.plan(company, status);
    return status.paused ? paused(company) : undefined;
  } catch (error) {
    return remark(say('why.not-woken'), reasonOf(error));
  }
}

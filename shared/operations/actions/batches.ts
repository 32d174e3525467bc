import type { LaneName } from '../../engine/model.ts';
import { chunks } from '../../platform/text.ts';

/** Well under the 5,000 row locks at which SQL Server locks a whole table. */
const BATCH = 1000;

/** Items in batches of one lane each, in pkid order, which keeps each write to a narrow range of the calendar. */
export function* batchesOf<T extends { lane: LaneName; pkid: number }>(items: T[]) {
  for (const [lane, ofLane] of Map.groupBy(items, (item) => item.lane)) {
    ofLane.sort((a, b) => a.pkid - b.pkid);
    for (const batch of chunks(ofLane, BATCH)) yield [lane, batch] as const;
  }
}

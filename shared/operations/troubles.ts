import type { App } from '../app.ts';
import type { LaneName } from '../engine/model.ts';
import { say } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import { reasonParameters } from '../platform/sql/reasons.ts';
import { DAY } from '../platform/time/clock.ts';
import { toUtcText, toWallTime, type WallTime } from '../platform/time/wall-time.ts';
import type { Target } from './items.ts';
import { STATUS_DAYS } from './status.ts';

type Services = Pick<App, 'sql' | 'clock'>;

export type Troubles = Awaited<ReturnType<typeof readTroubles>>;

/** A calendar may hold years of the Windows worker's F, which nobody is going to retry. */
const othersFailuresFrom = (now: number, { timeZone }: Company) =>
  toWallTime(now - STATUS_DAYS * DAY, timeZone);

/** What went wrong and has been neither mended nor seen, and how much of the company's work was late in the last day. */
export async function readTroubles(
  { sql, clock }: Services,
  company: Company,
  { skip, size } = { skip: 0, size: 1 },
  target?: Target,
) {
  const now = clock.now();
  const [listed, [counts]] = await sql.call(company, 'OPS_TROUBLES', {
    from: othersFailuresFrom(now, company),
    late_since: toUtcText(now - DAY),
    skip,
    max: size,
    ...(target && { [`${target.kind}_pkid`]: target.pkid }),
  });
  return { listed, ...(counts ?? { total: 0, failed: 0, newest: 0, late: 0 }) };
}

/** Closes the troubles of one occurrence, or all. `newest` is from `readTroubles`, so what came since stays open. */
export async function markSeen(
  { sql, clock }: Services,
  company: Company,
  operator: string,
  newest: number,
  occurrence?: { lane: LaneName; pkid: number; scheduled_at: WallTime },
): Promise<void> {
  await sql.call(company, 'OPS_SEEN', {
    now: toUtcText(clock.now()),
    from: othersFailuresFrom(clock.now(), company),
    newest,
    ...reasonParameters(say('work.seen', { operator })),
    ...occurrence,
  });
}

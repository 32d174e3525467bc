import { CronExpressionParser } from 'cron-parser';
import type { App } from '../app.ts';
import { startOfDay } from '../calendar/days.ts';
import { laneLabel } from '../engine/model.ts';
import { describeRestore } from '../engine/progress.ts';
import type { CompanyStatus, LaneStatus } from '../engine/store.ts';
import { describeUnusable } from '../engine/unusable.ts';
import { describeStall, judge, type Stall, stallsOf } from '../engine/watch/stalls.ts';
import { readUnfinished } from '../engine/watch/unfinished.ts';
import { reasonOf } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import { DAY } from '../platform/time/clock.ts';
import { shift, toWallTime } from '../platform/time/wall-time.ts';
import { isSqlOnly } from '../settings/settings.ts';
import type { PerCompany } from './each-company.ts';
import { readItems, summarise, summariseFailure } from './items.ts';
import { readSharing } from './sharing/owners.ts';

type Services = Pick<App, 'sql' | 'clock' | 'store' | 'settings' | 'stateBlob'>;

/** How many days of failures are counted, today included, and how far the list of work looks ahead. */
export const STATUS_DAYS = 7;

export interface LastTick {
  at?: number | undefined;
  /** Two ticks in a row have not come. */
  overdue: boolean;
  unreadable?: Message;
}

export async function lastTick({ stateBlob, settings, clock }: Services): Promise<LastTick> {
  if (isSqlOnly(settings)) return { overdue: false, unreadable: say('sql-only.absent') };
  try {
    const { lastTickAt: at } = await stateBlob.load();
    const ticks = CronExpressionParser.parse(settings.Scheduler.Schedule, {
      currentDate: clock.now(),
      tz: 'UTC',
    });
    ticks.prev();
    return { at, overdue: at === undefined || at < ticks.prev().getTime() };
  } catch (error) {
    return { overdue: false, unreadable: reasonOf(error) };
  }
}

export type CompanySummary = Awaited<ReturnType<typeof companyStatus>>;

/** Counts, and the latest `maxFailures` failures. */
export async function companyStatus(app: Services, company: Company, maxFailures = 1) {
  const now = app.clock.now();
  const to = shift(startOfDay(toWallTime(now, company.timeZone)), DAY);
  const [status, failed] = await Promise.all([
    app.store.peek(company, now, 1),
    readItems(app, company, { scope: 'failed', from: shift(to, -STATUS_DAYS * DAY), to, max: maxFailures }),
  ]);
  const { paused, lanes, restore, unusable } = status;
  const all = [...lanes.values()];
  const sum = (count: (lane: LaneStatus) => number) => all.reduce((total, lane) => total + count(lane), 0);
  const blocked = all.flatMap(({ blockedReason }) => blockedReason ?? []);
  const oldest = Math.min(...all.map(({ overdueSince = Infinity }) => overdueSince));
  const sharing = status.sharing && (await readSharing(app, company));
  return {
    paused,
    sharing,
    due: sum(({ due }) => due),
    running: sum(({ running }) => running),
    waiting: sum(({ waiting }) => waiting),
    failed: failed.total,
    overdueSince: oldest === Infinity ? undefined : toWallTime(oldest, company.timeZone),
    blocked: [...new Map(blocked.map((reason) => [JSON.stringify(reason), reason])).values()],
    stalls: await currentStalls(app, company, status),
    /** A restore, an overwritten sharing, and events that can neither run nor be marked. */
    problems: [
      ...(restore ? [describeRestore(company, restore)] : []),
      ...unusable.map(describeUnusable),
      ...(sharing?.overwritten ? [sentences(say('share.overwritten'), say('share.share-again'))] : []),
    ],
    failures: failed.items.map(summariseFailure).reverse(),
  };
}

/** What the next tick would report. If the state blob cannot be read, work counts as late from its own time. */
async function currentStalls(app: Services, company: Company, status: CompanyStatus): Promise<Stall[]> {
  const unfinished = await readUnfinished(app, company, status);
  if (unfinished.length === 0) return [];
  const state = await app.stateBlob.load().catch(() => undefined);
  const now = app.clock.now();
  return stallsOf(judge(unfinished, state?.looks[company.id], now, app.settings.Scheduler), now);
}

/** What is under way, due or coming, oldest first. */
export async function openWork(app: Services, company: Company, max: number) {
  const to = shift(toWallTime(app.clock.now(), company.timeZone), STATUS_DAYS * DAY);
  const { items, total } = await readItems(app, company, { scope: 'open', to, max });
  return { items: items.map(summarise), total };
}

/** What holds a company's work up, a line for each cause. */
export function holdUps(summary: Pick<CompanySummary, 'problems' | 'blocked' | 'stalls'>): Message[] {
  const stalls = summary.stalls.map((stall) =>
    say('status.stall', { lane: laneLabel(stall.lane), stall: describeStall(stall) }),
  );
  return [...summary.problems, ...summary.blocked, ...stalls];
}

export function stateOf(outcome: PerCompany<Pick<CompanySummary, 'paused' | 'blocked' | 'stalls'>>) {
  if ('error' in outcome) return 'unreachable';
  const { paused, blocked, stalls } = outcome.result;
  if (paused) return 'paused';
  return blocked.length > 0 ? 'blocked' : stalls.length > 0 ? 'stalled' : 'active';
}

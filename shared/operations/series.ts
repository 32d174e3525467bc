import { Parameters } from '../calendar/parameters.ts';
import { placeInSeries, type SeriesPlace } from '../calendar/series.ts';
import { leadFrom } from '../engine/store.ts';
import { Fault } from '../faults.ts';
import type { Company } from '../platform/company.ts';
import type { WallTime } from '../platform/time/wall-time.ts';
import { timeForTask } from '../tasks/autopilot-lane.ts';
import type { EventColumns, Item } from './items.ts';

/** The event as its lane gets it with a claim. */
export function claimedRow({ 內容, 通知帳號, 是否自動執行, 預定時間, 單據別, 執行方法, 參數 }: EventColumns) {
  return { 內容, 通知帳號, 是否自動執行, 預定時間: 預定時間 ?? null, 單據別, 執行方法, 參數 };
}

/** Where the event's pending run would stand in its series if it began at `startedAt`. Throws if its 重複 is bad. */
export function placeOf(
  company: Company,
  { lane, event, run, workingDays }: Item,
  scheduledAt: WallTime,
  startedAt: number,
): SeriesPlace | undefined {
  if (!event || (lane !== 'notify' && lane !== 'autopilot')) return undefined;
  if (workingDays instanceof Fault) throw workingDays;
  const ofThisSeries = run?.rearm_at === scheduledAt || run?.scheduled_at === scheduledAt;
  const lead = ofThisSeries ? leadFrom(run.lead_minutes) : undefined;
  return placeInSeries(lane, { company, scheduledAt, startedAt, lead, row: claimedRow(event) }, workingDays);
}

/** The time that a mail is drafted for, when an occurrence that was `planned` goes at `current`. */
export function timeOfRun({ lane, event }: Item, current: WallTime, planned: WallTime): WallTime {
  if (lane !== 'autopilot' || !event || current === planned) return current;
  return timeForTask({ current, planned }, new Parameters(event.參數));
}

/** `placeOf` for callers to whom a bad 重複 is the same as none. The run itself reports it. */
export function placeOrNone(company: Company, item: Item, scheduledAt: WallTime, startedAt: number) {
  try {
    return placeOf(company, item, scheduledAt, startedAt);
  } catch (error) {
    if (error instanceof Fault && error.kind === 'channel') throw error;
    return undefined;
  }
}

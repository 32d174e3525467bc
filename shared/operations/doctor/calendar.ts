import type { App } from '../../app.ts';
import { isForeign } from '../../calendar/methods.ts';
import { unknownYear } from '../../calendar/occurrence.ts';
import { usesWorkingDays } from '../../calendar/recurrence.ts';
import { readWorkingDays } from '../../calendar/working-days.ts';
import { describeUnusable, toUnusable } from '../../engine/unusable.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { RowOf } from '../../platform/sql/procedures/all.ts';
import { DAY } from '../../platform/time/clock.ts';
import { shift, showWallTime, toWallTime } from '../../platform/time/wall-time.ts';
import { check, error, type Finding, someOf, warning } from './finding.ts';

/** How many tasks are checked. Events that ask for the same thing count as one. */
const MAX_TASKS = 5000;
/** Long enough to notice, during the month after, that a monthly report was the last. */
const REPORTS_LOOK_BACK = 35 * DAY;
const SIGNS_LOOK_BACK = DAY;

/** Events that ask for the same thing. `pkid` is one of them. */
export type TaskEvents = RowOf<'DOCTOR_CALENDAR'>;
export type Calendar = Awaited<ReturnType<typeof readCalendar>>;

/** `doctor` calls this before an upgrade too, so `DOCTOR_CALENDAR` keeps the parameters and columns of 0.1.0. */
export async function readCalendar(
  { sql, clock, settings }: Pick<App, 'sql' | 'clock' | 'settings'>,
  company: Company,
) {
  const now = toWallTime(clock.now(), company.timeZone);
  const [tasks, reports, signs, unusable] = await sql.call(company, 'DOCTOR_CALENDAR', {
    now,
    reports_since: shift(now, -REPORTS_LOOK_BACK),
    signs_since: shift(now, -SIGNS_LOOK_BACK),
    max: MAX_TASKS + 1,
  });
  const isOurs = (event: Pick<TaskEvents, '單據別' | '執行方法'>) =>
    !isForeign(event, settings.Scheduler.ForeignMethods);
  const open = tasks.slice(0, MAX_TASKS);
  return {
    tasks: open.filter(isOurs),
    foreignTasks: open.filter((task) => !isOurs(task)),
    complete: tasks.length <= MAX_TASKS,
    endedReports: reports.filter(isOurs),
    unusable: unusable.map(toUnusable),
    signs: signs.filter(isOurs),
  };
}

/** `Events 3, 8 and 40 more` */
export function nameEvents(tasks: Pick<TaskEvents, 'pkid' | 'events'>[]): Message {
  const total = tasks.reduce((sum, { events }) => sum + events, 0);
  const pkids = tasks.map(({ pkid }) => pkid);
  return say('doctor.events', { total, pkids: someOf(pkids, total) });
}

export function unusableEvents({ unusable }: Calendar): Finding[] {
  return unusable.map((event) => error('unusable-event', describeUnusable(event), event.fix));
}

/** While the company is paused, the Windows worker may well be meant to run. */
export function otherWorker({ signs }: Calendar, paused: boolean): Finding[] {
  const [latest] = signs;
  if (!latest) return [];
  const events = [...new Set(signs.map(({ pkid }) => pkid))].map((pkid) => ({ pkid, events: 1 }));
  return [
    (paused ? warning : error)(
      'other-worker',
      say('doctor.other-worker', { events: nameEvents(events), time: showWallTime(latest.marked_at) }),
      paused ? say('doctor.disable-worker-first') : say('doctor.disable-worker'),
    ),
  ];
}

/** Whether the working days can be read, and will last, if a task needs them. */
export async function examineWorkingDays(
  app: Pick<App, 'sql' | 'clock'>,
  company: Company,
  tasks: TaskEvents[],
): Promise<Finding[]> {
  if (!tasks.some(({ 參數 }) => usesWorkingDays(參數))) return [];
  return check('working-days', say('holidays.correct-view'), async () => {
    const now = toWallTime(app.clock.now(), company.timeZone);
    const problem = unknownYear(await readWorkingDays(app.sql, company), now, now);
    return problem ? [warning('working-days', problem, say('holidays.how-to-add'))] : [];
  });
}

export const tooManyTasks = warning(
  'too-many-tasks',
  say('doctor.too-many-tasks', { most: MAX_TASKS }),
  say('doctor.disable-events'),
);

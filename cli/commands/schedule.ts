import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { withWeekday } from '../../shared/calendar/days.ts';
import { Fault } from '../../shared/faults.ts';
import { say } from '../../shared/messages/message.ts';
import type { Item } from '../../shared/operations/items.ts';
import type { CalendarEntry } from '../../shared/operations/schedule/ics.ts';
import type { ComingSeries } from '../../shared/operations/schedule/schedule.ts';
import { DAY } from '../../shared/platform/time/clock.ts';
import { shift, toInstant, toWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import { type CommonOptions, companyCommand, wallTimeOption, wholeNumber } from '../options.ts';
import type { Session } from '../session.ts';
import { clip, table } from '../text.ts';

interface ScheduleOptions extends CommonOptions {
  from?: WallTime;
  days?: number;
  ics?: string;
}

/** A typed rule has no event. */
type Listed = ComingSeries & Partial<Pick<Item, 'lane' | 'pkid' | 'subject'>>;

const [COMPANY_DAYS, RUNS_SHOWN, MOST_DAYS] = [14, 12, 3660];
/** Of the government's calendar, for a rule that is shown without a company. */
const TAIPEI = 'Asia/Taipei';

export function scheduleCommand(session: Session) {
  const { words } = session;
  return companyCommand(session, 'schedule', 'one')
    .argument('[pkid-or-rule...]', words('cli.option.schedule-what'))
    .option('--days <number>', words('cli.option.schedule-days'), wholeNumber)
    .option('--from <time>', words('cli.option.schedule-from'), wallTimeOption)
    .option('--ics <file>', words('cli.option.schedule-ics'))
    .action((given: string[], options: ScheduleOptions) =>
      showSchedule(session, given.join(' ').trim(), options),
    );
}

async function showSchedule(session: Session, typed: string, options: ScheduleOptions): Promise<void> {
  const { show, words, sentence } = session;
  const pkid = /^\d+$/.test(typed.normalize('NFKC')) ? wholeNumber(typed) : undefined;
  const isRule = typed !== '' && pkid === undefined;
  const { days = typed ? undefined : COMPANY_DAYS } = options;
  if (options.from && !isRule) throw new Fault('item', say('schedule.from-needs-rule'));
  if (days !== undefined && (days < 1 || days > MOST_DAYS))
    throw new Fault('item', say('schedule.bad-days', { most: MOST_DAYS }));
  const { asParameters, readSchedule, scheduleOfRule, inTimeOrder } =
    await import('../../shared/operations/schedule/schedule.ts');
  const { readWorkingDays, shippedDays } = await import('../../shared/calendar/working-days.ts');
  const { usesWorkingDays } = await import('../../shared/calendar/recurrence.ts');
  const horizon = (from: WallTime) => (days ? { until: shift(from, days * DAY) } : { count: RUNS_SHOWN });

  function lines({ events }: { events: Listed[] }): string[] {
    const rows = inTimeOrder(events).map(({ at, runs, cause, series: { lane, pkid, subject = '' } }) => [
      show(withWeekday(at)),
      ...(lane && pkid !== undefined ? [words(`lane.${lane}`), pkid, clip(subject, 36)] : []),
      `${runs ? '' : '✗ '}${show(cause ?? '')}`,
    ]);
    const about = events.flatMap(({ pkid, subject = '', reading, remarks, problem }) => {
      const label = pkid === undefined ? typed : words('cli.event', { pkid, subject: clip(subject, 36) });
      return [reading ?? [], remarks, problem ?? []]
        .flat()
        .map((text) => words('cli.labelled', { label, text }));
    });
    return [...new Set(about), ...(rows.length > 0 ? table(rows) : [sentence('schedule.nothing')])];
  }

  async function writeIcs(events: Listed[], owner: string, timeZone: string, now: number): Promise<void> {
    if (!options.ics) return;
    const { toIcs } = await import('../../shared/operations/schedule/ics.ts');
    const entries = inTimeOrder(events)
      .filter(({ runs }) => runs)
      .map(({ at, planned, cause, series: { lane, pkid, subject = typed, reading } }): CalendarEntry => ({
        id: [owner, lane ?? [], pkid ?? [], planned.replace(/\D/g, '')].flat().join('-'),
        start: toInstant(at, timeZone),
        summary: lane ? words('cli.labelled', { label: say(`lane.${lane}`), text: subject }) : subject,
        description: [reading ?? [], cause ?? []].flat().map(show).join('\n'),
      }));
    await writeFile(options.ics, toIcs(entries, now));
    session.log(options, sentence('schedule.written', { count: entries.length, path: resolve(options.ics) }));
  }

  // A rule can be tried before anything is set up.
  if (isRule && !(options.company ?? options.settings ?? options.app ?? options.sql)) {
    const from = options.from ?? toWallTime(Date.now(), TAIPEI);
    const events = [scheduleOfRule(typed, from, shippedDays, horizon(from))];
    if (options.json) session.printJson({ events });
    else session.print(...lines({ events }));
    if (usesWorkingDays(asParameters(typed))) session.log(options, sentence('schedule.government-only'));
    return writeIcs(events, encodeURIComponent(typed), TAIPEI, Date.now());
  }

  await session.withApp(options, async (app, companies) => {
    const outcomes = await session.each(companies, async (company): Promise<{ events: Listed[] }> => {
      const from = options.from ?? toWallTime(app.clock.now(), company.timeZone);
      if (isRule) {
        const workingDays = await readWorkingDays(app.sql, company);
        return { events: [scheduleOfRule(typed, from, workingDays, horizon(from))] };
      }
      const coming = await readSchedule(app, company, { pkid, ...horizon(from) });
      return {
        events: coming.map(({ item: { lane, pkid, subject }, ...rest }) => ({
          lane,
          pkid,
          subject,
          ...rest,
        })),
      };
    });
    session.report(options, outcomes, { lines, ok: ({ events }) => events.every(({ problem }) => !problem) });
    for (const { company, ...outcome } of outcomes) {
      const owner = company.id + (isRule ? encodeURIComponent(typed) : '');
      if ('result' in outcome)
        await writeIcs(outcome.result.events, owner, company.timeZone, app.clock.now());
    }
  });
}

import type { App } from '../../app.ts';
import type { Restore } from '../../engine/progress.ts';
import { Fault } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { SECOND } from '../../platform/time/clock.ts';
import {
  between,
  shift,
  showWallTime,
  toUtcText,
  toWallTime,
  type WallTime,
} from '../../platform/time/wall-time.ts';
import { isForeignTask, type Item, keyOf, readItems, summarise } from '../items.ts';
import { placeOrNone } from '../series.ts';
import { batchesOf, type Operator, wakeLanes } from './applying.ts';
import { setPaused } from './pause.ts';
import { skipBatch, type Skippable } from './skip.ts';

type Services = Pick<App, 'sql' | 'clock' | 'store' | 'settings' | 'wakeUps'>;

export interface OldWork extends Skippable {
  /** `done`: the history says so. `perhaps`: it was due before the restore, and what became of it is lost. */
  repeat: 'done' | 'perhaps' | undefined;
}

export type ResumePlan = Awaited<ReturnType<typeof planResume>>;

/**
 * The work whose time has passed. It is `stale` if it is older than `since`. The rest `repeats` if it was done before
 * the restore, or may have been, and otherwise is `going`.
 */
export async function planResume(app: Services, company: Company, since?: WallTime) {
  const now = app.clock.now();
  const to = toWallTime(now, company.timeZone);
  if (since !== undefined && since > to)
    throw new Fault(
      'item',
      say('resume.since-in-future', { since: showWallTime(since), now: showWallTime(to) }),
    );
  const { paused, restore, unusable } = await app.store.peek(company, now, 1);
  const repeated = new Set(
    unusable.filter(({ flaw }) => flaw === 'repeated').map(({ pkid }) => Number(pkid)),
  );
  const { items } = await readItems(app, company, { scope: 'open', to });
  const repeatOf = restore && (await repeatTest(app, company, restore));
  // What a restored auto database shows as running has no worker.
  const orphaned = restore?.roles.includes('auto');
  const old = items
    .filter(({ phase }) => (phase !== 'running' || orphaned) && phase !== 'unwritten')
    // Until its first tick, a new install does not know which methods are another worker's.
    .filter((item) => !isForeignTask(item, app))
    .filter(({ event, pkid }) => !event || !repeated.has(pkid))
    .map((item) => {
      const { scheduledAt = to } = item;
      const series = placeOrNone(company, item, scheduledAt, now);
      // With 錯過=全部補 the next occurrence may be before the cut-off too.
      if (series && since !== undefined && series.next < since)
        series.next = series.recurrence.next(shift(since, -1), series.lead);
      return { ...summarise(item), series, repeat: repeatOf?.(item, series?.current ?? scheduledAt) };
    });
  const {
    going = [],
    stale = [],
    repeats = [],
  } = Object.groupBy(old, ({ series, repeat, scheduledAt = to }) => {
    if (since !== undefined && (series?.current ?? scheduledAt) < since) return 'stale';
    return repeat ? 'repeats' : 'going';
  });
  return { paused, since, going, stale, restore, repeats };
}

export const repeatChoices = ['skip', 'send'] as const;
export type RepeatChoice = (typeof repeatChoices)[number];

type Effect = (item: OldWork) => Message | undefined;

/** The plan's three lists, each with what will become of an item in it. */
export function resumeLists(plan: ResumePlan, choice: RepeatChoice | undefined, skipEffect: Effect) {
  const runsOnce: Effect = ({ series }) =>
    series && say('cli.resume.runs-once', { time: showWallTime(series.current) });
  const wasDone: Effect = ({ repeat }) =>
    say(repeat === 'done' ? 'cli.resume.was-done' : 'cli.resume.maybe-done');
  return [
    { heading: say('cli.resume.to-skip'), items: plan.stale, effect: skipEffect },
    { heading: say('cli.resume.to-go'), items: plan.going, effect: runsOnce },
    { heading: say(`cli.resume.repeats-${choice ?? 'open'}`), items: plan.repeats, effect: wasDone },
  ];
}

/** Skips the plan's stale work, and its repeats if so chosen, and only then lets the company run. */
export async function applyResume(
  app: Services,
  company: Company,
  { since, stale, restore, repeats }: ResumePlan,
  operator: Operator,
  choice?: RepeatChoice,
) {
  const { sql, store, clock } = app;
  if (repeats.length > 0 && !choice)
    throw new Fault('item', say('resume.choose-repeats', { count: repeats.length }));
  if (restore) await store.pauseIfRestored(company, clock.now());

  const cutOff = since === undefined ? '' : showWallTime(since);
  const by = { operator: operator.name };
  const unwanted = choice === 'skip' ? repeats : [];
  const { done = [], perhaps = [] } = Object.groupBy(unwanted, ({ repeat }) => repeat ?? 'perhaps');
  let skipped = 0;
  for (const [items, reason] of [
    [stale, say('work.skipped-stale', { ...by, since: cutOff })],
    [done, say('work.skipped-done', by)],
    [perhaps, say('work.skipped-perhaps-done', by)],
  ] as const) {
    for (const [lane, batch] of batchesOf(items)) {
      skipped += await skipBatch(app, company, lane, batch, reason);
      operator.progress?.(skipped, stale.length + unwanted.length);
    }
  }
  // Plan again: work that changed since, or was locked then, has not been shown to the operator.
  if (since !== undefined || restore) {
    const left = await planResume(app, company, since);
    const missed = left.stale.length + (choice === 'send' ? 0 : left.repeats.length);
    if (missed > 0) throw new Fault('passing', say('resume.more-to-skip', { count: missed }));
  }
  if (restore)
    await sql.call(company, 'OPS_ACCEPT_RESTORE', {
      now: toUtcText(clock.now()),
      seen_writes: store.seen.of(company).writes,
    });
  const options = [cutOff && `--since ${cutOff}`, restore && choice && `--repeats ${choice}`]
    .filter(Boolean)
    .join(' ');
  const resumed = options ? say('work.resumed-with', { ...by, options }) : say('work.resumed-by', by);
  await setPaused(app, company, false, resumed);
  return { skipped, delay: await wakeLanes(app, company) };
}

/** Resolves to a test of whether running an item for `time` would repeat what was done before the restore. */
async function repeatTest({ sql, clock }: Services, company: Company, { roles, reachedAt }: Restore) {
  const [rows] = await sql.call(company, 'OPS_DONE_BEFORE', {});
  const doneFor = new Map(rows.map((row) => [keyOf(row), row.scheduled_at]));
  const reached = toWallTime(reachedAt ?? clock.now(), company.timeZone);
  const [calendarLost, historyLost] = [roles.includes('company'), roles.includes('auto')];

  return ({ lane, pkid, status, mail, run }: Item, time: WallTime): OldWork['repeat'] => {
    const done = doneFor.get(keyOf({ lane, pkid }));
    if (calendarLost && done !== undefined && between(done, time) < SECOND) return 'done';
    // If the calendar was not restored, an event with a blank status has truly not run.
    if (historyLost)
      return time <= reached && (calendarLost || mail || status === 'R') ? 'perhaps' : undefined;
    // The restore erased its R, so it would start as a new run, without first checking Mailgun's logs.
    return calendarLost && !mail && status !== 'R' && run?.uncertain_at !== undefined ? 'perhaps' : undefined;
  };
}

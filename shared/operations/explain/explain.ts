import type { App } from '../../app.ts';
import { withWeekday } from '../../calendar/days.ts';
import { Parameters } from '../../calendar/parameters.ts';
import { Recurrence } from '../../calendar/recurrence.ts';
import { laneHold } from '../../engine/drain.ts';
import { describeRestore } from '../../engine/progress.ts';
import type { CompanyStatus } from '../../engine/store.ts';
import { Fault, reasonOf } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import { requireRecipients } from '../../platform/addresses/recipients.ts';
import type { Company } from '../../platform/company.ts';
import { MINUTE } from '../../platform/time/clock.ts';
import { isPlaceholder, showWallTime, toWallTime } from '../../platform/time/wall-time.ts';
import { type Item, occurrenceOf, type Phase, summarise, wasSkipped } from '../items.ts';
import { placeOrNone } from '../series.ts';
import type { LastTick } from '../status.ts';
import { unmetConditions } from './conditions.ts';
import { type Explanation, orBlank, remark, trouble } from './explanation.ts';

export interface ItemContext {
  app: Pick<App, 'clock' | 'settings' | 'tasks'>;
  company: Company;
  status: CompanyStatus;
  tick: LastTick;
}

const pendingPhases = new Set<Phase>(['upcoming', 'due', 'zombie', 'waiting', 'blocked']);

/** Explains an item's phase, and names whatever else stands in its way. */
export function explain(item: Item, context: ItemContext): Explanation[] {
  const unusable = item.event && context.status.unusable.find(({ pkid }) => pkid === String(item.pkid));
  if (unusable)
    return [{ code: 'unusable', trouble: true, message: sentences(unusable.problem, unusable.fix) }];
  const past = [...ofPhase(item, context), ...ofLastOccurrence(item)];
  if (!pendingPhases.has(item.phase)) return past;
  return [
    ...past,
    ...ofComingOccurrence(item, context),
    ...foreseen(item, context),
    ...ofScheduler(item, context),
  ];
}

const showInstant = (instant: number, { timeZone }: Company) => showWallTime(toWallTime(instant, timeZone));

function ofPhase(item: Item, { app, company }: ItemContext): Explanation[] {
  const { run, status } = item;
  const due = showWallTime(item.dueAt ?? '');
  const { reason } = summarise(item);
  const ended =
    run && run.scheduled_at === item.scheduledAt ? showInstant(run.updated_at, company) : undefined;
  const unrecorded = say('why.no-record', { status });
  const unmet = () => unmetConditions(item);

  switch (item.phase) {
    case 'upcoming':
      return [remark(say('why.not-yet', { due }))];
    case 'due':
      return [remark(say('why.due', { due }))];
    case 'zombie':
      return [trouble(say('why.zombie', { status, due, at: showWallTime(item.event?.執行開始時間) }))];
    case 'running':
      return [whileRunning(run?.heartbeat_at ?? app.clock.now(), app, company)];
    case 'waiting':
      return [trouble(say('why.waiting', { due }), reason)];
    case 'blocked':
      return [trouble(say('why.blocked', { due }), reason)];
    case 'unwritten':
      return [unwritten(item)];
    case 'done':
      return run?.state === 'done' && ended
        ? [remark(say('why.done', { at: ended }), reason)]
        : [remark(unrecorded)];
    case 'skipped':
      return [trouble(say('why.skipped'), reason), ...unmet()];
    case 'failed':
      return [
        run?.state === 'failed' && ended
          ? trouble(say('why.failed', { at: ended }), reason)
          : trouble(unrecorded),
        remark(say('why.needs-retry')),
        ...unmet(),
      ];
    case 'shared':
    case 'excluded':
      return excluded(status, unmet());
  }
}

function whileRunning(heardAt: number, { clock, settings }: ItemContext['app'], company: Company) {
  if (clock.now() - heardAt < 2 * laneHold(settings.Scheduler)) return remark(say('why.running'));
  const heard = showInstant(heardAt, company);
  const freed = showInstant(heardAt + settings.Scheduler.ZombieTimeoutMinutes * MINUTE, company);
  return trouble(say('why.silent', { heard, freed }));
}

function unwritten({ run, status }: Item): Explanation {
  const outcome = run?.state === 'done' ? 'Y' : run?.state === 'failed' ? 'F' : undefined;
  const statuses = { wanted: orBlank(outcome ?? ''), shown: orBlank(status) };
  if (run?.mirror_error) return trouble(say('why.write-refused', statuses), run.mirror_error);
  return remark(say(run?.mirror_at === undefined ? 'why.overwritten' : 'why.write-pending', statuses));
}

function excluded(status: string, unmet: Explanation[]): Explanation[] {
  if (!['', 'N', 'R', 'X'].includes(status))
    return [trouble(say('why.unknown-status', { status })), ...unmet];
  if (unmet.length > 0) return unmet;
  return [trouble(say('why.locked'))];
}

/** Problems in the event that its run would meet, found without running it. */
function foreseen({ lane, event }: Item, { app, company }: ItemContext): Explanation[] {
  if (!event) return [];
  let problem: Message | undefined;
  try {
    if (lane === 'notify') problem = requireRecipients(event.通知帳號, '通知帳號').warning;
    else problem = sentences(...app.tasks.check(event, new Parameters(event.參數)));
    Recurrence.of(event.參數, company.timeZone);
  } catch (error) {
    problem = reasonOf(error);
  }
  return problem ? [trouble(say('why.foreseen'), problem)] : [];
}

function ofScheduler({ lane, phase }: Item, { company, status, tick }: ItemContext): Explanation[] {
  const { blockedReason, running } = status.lanes.get(lane) ?? {};
  return [
    status.paused && paused(company),
    status.restore !== undefined && {
      code: 'restored',
      trouble: true,
      message: describeRestore(company, status.restore),
    },
    tickProblem(tick, company.timeZone),
    phase === 'due' && blockedReason !== undefined && trouble(say('why.lane-blocked'), blockedReason),
    phase === 'due' && lane === 'autopilot' && Boolean(running) && remark(say('why.in-line')),
  ].filter((finding) => finding !== false);
}

export function paused({ id }: Company): Explanation {
  return trouble(say('why.paused', { id }));
}

export function tickProblem({ at, overdue, unreadable }: LastTick, timeZone: string): Explanation | false {
  if (unreadable) return remark(say('why.tick-unknown'), unreadable);
  if (!overdue) return false;
  if (at === undefined) return trouble(say('why.no-tick.ever'));
  return trouble(say('why.no-tick', { at: showWallTime(toWallTime(at, timeZone)) }));
}

function ofLastOccurrence({ run, phase, scheduledAt }: Item): Explanation[] {
  if (!run?.rearm_at || (run.scheduled_at === scheduledAt && phase !== 'unwritten')) return [];
  const first = showWallTime(run.scheduled_at);
  const at = showWallTime(occurrenceOf(run));
  const last =
    run.state === 'failed' && !wasSkipped(run)
      ? trouble(say('why.occurrence-failed', { at }), run.reason)
      : remark(say(wasSkipped(run) ? 'why.occurrence-skipped' : 'why.occurrence-done', { at }), run.reason);
  if (first === at || wasSkipped(run) || isPlaceholder(run.scheduled_at)) return [last];
  return [last, remark(say('why.occurrences-missed', { first }))];
}

/** What a pending event's run would tell the administrators of its series, if it began now. */
function ofComingOccurrence(item: Item, { app, company }: ItemContext): Explanation[] {
  const { scheduledAt, run } = item;
  if (scheduledAt === undefined) return [];
  if (item.workingDays instanceof Fault) return [trouble(say('why.foreseen'), item.workingDays.reason)];
  const startedAt = run?.scheduled_at === scheduledAt ? run.started_at : app.clock.now();
  const place = placeOrNone(company, item, scheduledAt, startedAt);
  if (!place) return [];
  const at = showWallTime(place.current);
  const { recurrence, passedOver, next } = place;
  const remarks = place
    .notes()
    .flatMap(({ state, reason, tellAdmins }) =>
      state === 'schedule'
        ? { code: tellAdmins ? 'check-schedule' : 'moved', trouble: false, message: reason }
        : [],
    );
  return [
    ...(showWallTime(scheduledAt) === at || passedOver ? [] : [remark(say('why.occurrence-later', { at }))]),
    ...(passedOver ? [remark(say('why.passed-over'), passedOver)] : []),
    ...remarks,
    remark(say('why.repeats', { reading: recurrence.reading, next: withWeekday(next) })),
  ];
}

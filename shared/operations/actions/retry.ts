import type { App } from '../../app.ts';
import { startOfDay } from '../../calendar/days.ts';
import type { LaneName } from '../../engine/model.ts';
import { reasonOf } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { sqlReason } from '../../platform/sql/own-errors.ts';
import type { RowOf } from '../../platform/sql/procedures/all.ts';
import { reasonParameters } from '../../platform/sql/reasons.ts';
import { jsonText } from '../../platform/sql/rows.ts';
import { DAY, MINUTE } from '../../platform/time/clock.ts';
import {
  shift,
  showWallTime,
  toInstant,
  toUtcText,
  toWallTime,
  type WallTime,
} from '../../platform/time/wall-time.ts';
import { unmetConditions } from '../explain/conditions.ts';
import { type Explanation, remark, trouble } from '../explain/explanation.ts';
import { readActions } from '../history.ts';
import {
  type Item,
  latestRunOf,
  occurrenceOf,
  readItems,
  readTarget,
  summarise,
  summariseOccurrence,
  type Summary,
  type Target,
} from '../items.ts';
import { placeOrNone } from '../series.ts';
import { batchesOf, type Operator, wakeLanes } from './applying.ts';

type Services = Pick<App, 'sql' | 'clock' | 'settings'>;

export type RetryRequest =
  /** `again`: also what has succeeded. */
  | (Target & { again?: boolean | undefined })
  /** Without a day, the company's today. */
  | { kind: 'day'; day?: WallTime | undefined }
  | { kind: 'zombies' };

export interface Change extends Summary {
  /** `OPS_RETRY` describes them. */
  remedy: 'reset' | 'rewind' | 'hurry' | 'free';
  effect: Explanation;
  /** The change applies only while these still hold. */
  seen: { run_id: string; status: string; scheduled_at: WallTime | undefined; heard_at: string | undefined };
}

type Refusal = Summary & { obstacle: Explanation };
export type RetryPlan = Awaited<ReturnType<typeof planRetry>>;

/** The Windows worker has no heartbeat, but Task Scheduler ends it after this long. */
const WINDOWS_WORKER_LIMIT = 4 * MINUTE;

/** What a retry would change. It changes nothing itself. */
export async function planRetry(app: Services, company: Company, request: RetryRequest) {
  const items = await itemsOf(app, company, request);
  const repeated = 'again' in request && request.again ? mainItem(items) : undefined;
  const decisions = items.flatMap((item) => {
    const decision = decide(app, company, item, item === repeated);
    return decision ? { item, decision } : [];
  });

  // A task that runs again queues its mail afresh, so resending the old one too would double it.
  const tasks = new Map(
    decisions.flatMap(({ decision }) =>
      decision.lane === 'autopilot' && 'remedy' in decision ? [[decision.pkid, decision]] : [],
    ),
  );
  const superseded = ({ mail }: Item) => {
    const task = mail?.event_pkid === undefined ? undefined : tasks.get(mail.event_pkid);
    return task?.remedy === 'reset' || (task?.remedy === 'rewind' && task.seen.run_id === mail?.task_run_id);
  };
  const wanted = decisions.filter(({ item }) => !superseded(item)).map(({ decision }) => decision);
  return {
    changes: wanted.filter((decision) => 'remedy' in decision),
    refusals: wanted.filter((decision) => 'obstacle' in decision),
  };
}

async function itemsOf(app: Services, company: Company, request: RetryRequest): Promise<Item[]> {
  const now = toWallTime(app.clock.now(), company.timeZone);
  if (request.kind === 'day') {
    const from = startOfDay(request.day ?? now);
    return (await readItems(app, company, { scope: 'failed', from, to: shift(from, DAY) })).items;
  }
  if (request.kind === 'zombies') {
    const { items } = await readItems(app, company, { scope: 'open', to: now });
    return items.filter(
      ({ phase, status }) =>
        phase === 'zombie' || phase === 'running' || (phase === 'due' && isMarked(status)),
    );
  }
  const { items } = await readTarget(app, company, request);
  const latestRun = latestRunOf(items);
  return items.filter(({ mail }) => !mail || mail.task_run_id === latestRun);
}

const isMarked = (status: string) => status === 'R' || status === 'X';

/** What "again" means: an event's task, or else its notification, or the mail that was named. */
function mainItem(items: Item[]): Item | undefined {
  return (
    items.find(({ lane, event }) => lane === 'autopilot' && event?.是否自動執行 === 'Y') ??
    items.find(({ lane }) => lane === 'notify') ??
    items.find(({ lane }) => lane === 'mail')
  );
}

function decide(app: Services, company: Company, item: Item, again: boolean): Change | Refusal | undefined {
  const { run, phase, status, scheduledAt } = item;
  const movedOn =
    run?.rearm_at !== undefined && run.scheduled_at !== scheduledAt && !['Y', 'F'].includes(status);
  const rewinding = movedOn && (run.state === 'failed' || again);
  const summary = rewinding ? summariseOccurrence(item, run) : summarise(item);
  const refuse = (obstacle: Explanation): Refusal => ({ ...summary, obstacle });
  const change = (remedy: Change['remedy'], effect: Explanation, heard_at?: string): Change | Refusal => {
    const [unmet] = remedy === 'free' ? [] : unmetConditions(item);
    const seen = { run_id: run?.run_id ?? '', status, scheduled_at: scheduledAt, heard_at };
    return unmet ? refuse(unmet) : { ...summary, remedy, effect, seen };
  };
  const now = app.clock.now();

  if (rewinding) {
    if (!scheduledAt || run.rearm_at !== scheduledAt || !placeOrNone(company, item, scheduledAt, now))
      return refuse(trouble(say('retry.series-changed')));
    const at = occurrenceOf(run);
    const rewound = { ...item, run: { ...run, scheduled_at: at } };
    const passedOver = placeOrNone(company, rewound, at, run.started_at)?.passedOver;
    if (passedOver) return refuse(remark(say('retry.passed-over'), passedOver));
    return change('rewind', remark(say('retry.occurrence-again', { next: showWallTime(scheduledAt) })));
  }
  switch (phase) {
    case 'failed':
    case 'skipped':
      return change('reset', remark(say('retry.new-run')));
    case 'done':
      return again ? change('reset', repeated(item)) : undefined;
    case 'waiting':
    case 'blocked':
      return change('hurry', remark(say('retry.attempt-now')));
    case 'due':
    case 'zombie': {
      if (!isMarked(status) || run?.state === 'waiting') return undefined;
      const markedAt = item.event?.執行開始時間;
      const mayBeAlive =
        phase === 'zombie' && markedAt && now - toInstant(markedAt, company.timeZone) < WINDOWS_WORKER_LIMIT;
      return mayBeAlive
        ? refuse(remark(say('retry.freshly-marked')))
        : change('reset', remark(say('retry.new-run')), markedAt);
    }
    case 'running': {
      // From half the timeout on, a worker starts nothing more.
      const heardAt = run?.heartbeat_at ?? now;
      const silent = now - heardAt >= (app.settings.Scheduler.ZombieTimeoutMinutes * MINUTE) / 2;
      return silent
        ? change('free', remark(say('retry.freed')), toUtcText(heardAt))
        : refuse(remark(say('retry.alive')));
    }
    case 'unwritten':
      return run?.state === 'failed' || again ? refuse(trouble(say('retry.unwritten'))) : undefined;
    default:
      return undefined;
  }
}

function repeated({ lane, event }: Item): Explanation {
  if (lane !== 'autopilot') return remark(say('retry.sent-again'));
  const owed = event?.通知 === 'Y' && ['', 'N'].includes(event.已通知);
  return remark(say(owed ? 'retry.run-again.notifying' : 'retry.run-again'));
}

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

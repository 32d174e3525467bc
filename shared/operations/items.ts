import type { App } from '../app.ts';
import { isForeign } from '../calendar/methods.ts';
import { usesWorkingDays } from '../calendar/recurrence.ts';
import { readWorkingDays, type WorkingDays } from '../calendar/working-days.ts';
import { type LaneName, laneNames } from '../engine/model.ts';
import { Fault } from '../faults.ts';
import { type Message, say } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import type { RowOf } from '../platform/sql/procedures/all.ts';
import { toWallTime, type WallTime } from '../platform/time/wall-time.ts';
import { toHistoryEntry } from './history.ts';

type Services = Pick<App, 'sql' | 'clock'>;

type ItemRow = RowOf<'OPS_ITEMS'>;
export type EventColumns = NonNullable<ItemRow['event']>;
export type RunRecord = NonNullable<ItemRow['run']>;

/**
 * - `zombie`: marked as running by somebody else, and not yet for long enough to be taken.
 * - `unwritten`: it has ended, but the calendar or the mail queue does not say so yet.
 * - `shared`: it would run, but is the Windows worker's, or not ours yet.
 * - `excluded`: `skd.open_items` leaves it out, although it has not ended.
 */
export type Phase =
  | 'upcoming'
  | 'due'
  | 'zombie'
  | 'running'
  | 'waiting'
  | 'blocked'
  | 'unwritten'
  | 'done'
  | 'failed'
  | 'skipped'
  | 'shared'
  | 'excluded';

/** One lane of an event, a queued mail, or its publication. */
export interface Item {
  lane: LaneName;
  pkid: number;
  subject: string;
  phase: Phase;
  /** As the calendar or the mail queue has it. */
  status: string;
  scheduledAt: WallTime | undefined;
  /** The verdict of `skd.pending_work`. */
  dueAt: WallTime | undefined;
  event: EventColumns | undefined;
  mail: ItemRow['mail'];
  run: RunRecord | undefined;
  /** Its company's, or why they cannot be read. Only if its series uses them. */
  workingDays?: WorkingDays | Fault;
}

/** An event, or a row of the mail queue. */
export interface Target {
  kind: 'event' | 'mail';
  pkid: number;
}

type Query = { max?: number } & (
  | { scope: 'open'; to: WallTime }
  | { scope: 'held' }
  | { scope: 'listed'; keys: string }
  | { scope: 'failed' | 'left-out'; from: WallTime; to: WallTime }
  | { scope: Target['kind']; pkid: number }
);

const ALL = 2_147_483_647;

/** `OPS_ITEMS`, which describes the scopes. `total` counts the items, or an event's mails, before `max`. */
export async function readItems({ sql, clock }: Services, company: Company, query: Query) {
  const [rows, history] = await sql.call(company, 'OPS_ITEMS', { max: ALL, ...query });
  const now = toWallTime(clock.now(), company.timeZone);
  const items = rows.map((row) => toItem(row, now)).sort(inOrder);
  const needing = items.filter(({ event }) => event && usesWorkingDays(event.參數));
  if (needing.length > 0) {
    const workingDays = await readWorkingDays(sql, company).catch((fault: Fault) => fault);
    for (const item of needing) item.workingDays = workingDays;
  }
  return {
    items,
    total: rows.find(({ total }) => total)?.total ?? 0,
    history: history.map((row) => toHistoryEntry(row, company)).reverse(),
  };
}

/** The items of one event or mail. Throws if there is no trace of it. */
export async function readTarget(app: Services, company: Company, { kind, pkid }: Target, max = ALL) {
  const found = await readItems(app, company, { scope: kind, pkid, max });
  if (found.history.length > 0 || found.items.some(({ event, mail }) => event ?? mail)) return found;
  throw new NotFound('item', say(`lookup.no-${kind}`, { pkid }));
}

export class NotFound extends Fault {
  override readonly name = 'NotFound';
}

function inOrder(a: Item, b: Item): number {
  const [first = '', second = ''] = [a.scheduledAt, b.scheduledAt];
  if (first !== second) return first < second ? -1 : 1;
  return a.pkid - b.pkid || laneNames.indexOf(a.lane) - laneNames.indexOf(b.lane);
}

function toItem(row: ItemRow, now: WallTime): Item {
  const { lane, pkid, due_at: dueAt, step, event, mail, run } = row;
  const [status = '', scheduledAt] = {
    notify: [event?.已通知, event?.通知時間],
    autopilot: [event?.已完成, event?.預定時間],
    mail: [mail?.status, mail?.queued_at],
    publish: [mail?.publication_status, mail?.queued_at],
  }[lane];

  function phase(): Phase {
    if (run?.state === 'running') return 'running';
    if (step === 'continue' && (run?.state === 'waiting' || run?.state === 'blocked')) return run.state;
    if (step === 'restore' || (step === undefined && run?.mirror_at !== undefined)) return 'unwritten';
    if (dueAt !== undefined) {
      if (dueAt <= now) return 'due';
      return step === 'start' && scheduledAt !== undefined && scheduledAt <= now ? 'zombie' : 'upcoming';
    }
    if (status === 'F') return wasSkipped(run) ? 'skipped' : 'failed';
    if (event?.unmet.join() === 'shared') return 'shared';
    return status === 'Y' ? 'done' : 'excluded';
  }

  const subject = event?.主旨 ?? mail?.subject ?? '';
  return { lane, pkid, subject, phase: phase(), status, scheduledAt, dueAt, event, mail, run };
}

export function occurrenceOf(run: RunRecord): WallTime {
  return run.occurrence_at ?? run.scheduled_at;
}

export function wasSkipped(run: RunRecord | undefined): boolean {
  return run?.state === 'failed' && run.memo === 'skipped';
}

/** Whether the event uses this lane at all. */
export function isAskedFor({ lane, event }: Item): boolean {
  return (lane === 'notify' ? event?.通知 : event?.是否自動執行) === 'Y';
}

/** Whether it is a task that `Scheduler__ForeignMethods` leaves to another worker. */
export function isForeignTask({ lane, event }: Item, { settings }: Pick<App, 'settings'>): boolean {
  return lane === 'autopilot' && event !== undefined && isForeign(event, settings.Scheduler.ForeignMethods);
}

/** The run that queued the newest of these mails. A test belongs to no run. */
export function latestRunOf(items: Item[]): string | undefined {
  return items.findLast(({ mail }) => mail?.task_run_id)?.mail?.task_run_id;
}

/** An item's name among those of its company. */
export const keyOf = ({ lane, pkid }: { lane: string; pkid: number }) => `${lane} ${pkid}`;

export function targetOf({ lane, pkid }: Pick<Item, 'lane' | 'pkid'>): Target {
  return { kind: lane === 'notify' || lane === 'autopilot' ? 'event' : 'mail', pkid };
}

/** An item in a list. */
export type Summary = Pick<Item, 'lane' | 'pkid' | 'subject' | 'phase' | 'scheduledAt' | 'dueAt'> & {
  reason: Message | undefined;
};

export function summarise({ lane, pkid, subject, phase, scheduledAt, dueAt, run }: Item): Summary {
  // Work that is about to start may still have the run before it.
  const ofThisRun = run?.scheduled_at === scheduledAt && phase !== 'due' && phase !== 'zombie';
  const reason = run?.mirror_error ?? (ofThisRun ? run?.reason : undefined);
  return { lane, pkid, subject, phase, scheduledAt, dueAt, reason };
}

/** A recurring event as the occurrence that `run` was for, not as its next. */
export function summariseOccurrence(item: Item, run: RunRecord): Summary {
  const phase = run.state === 'failed' ? 'failed' : 'done';
  return { ...summarise(item), phase, scheduledAt: occurrenceOf(run), reason: run.reason };
}

/** For the scope `failed`. */
export function summariseFailure(item: Item): Summary {
  const { run } = item;
  return run?.state === 'failed' && run.rearm_at !== undefined
    ? summariseOccurrence(item, run)
    : summarise(item);
}

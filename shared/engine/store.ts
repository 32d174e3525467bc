import { messageOf } from '../faults.ts';
import type { Company } from '../platform/company.ts';
import type { SqlClient } from '../platform/sql/client.ts';
import type { Row } from '../platform/sql/connection.ts';
import { SqlFault } from '../platform/sql/errors.ts';
import type { RowOf } from '../platform/sql/procedures/all.ts';
import { reasonFields } from '../platform/sql/reasons.ts';
import { jsonText, onlyRow } from '../platform/sql/rows.ts';
import { MINUTE, SECOND } from '../platform/time/clock.ts';
import { toInstant, toUtcText, utcOffsetMinutes } from '../platform/time/wall-time.ts';
import type { Settings } from '../settings/settings.ts';
import { recordParameters } from './mail-record.ts';
import type { Claim, LaneName, SeriesStep } from './model.ts';
import type { Restore, SeenProgress } from './progress.ts';
import type { Settlement } from './settlement.ts';
import { type UnusableEvent, toUnusable } from './unusable.ts';

export type LaneStatus = ReturnType<typeof toLaneStatus>;

export interface CompanyStatus {
  paused: boolean;
  lanes: Map<LaneName, LaneStatus>;
  notices: Notice[];
  /** Until an operator resumes. The company is paused meanwhile. */
  restore: Restore | undefined;
  /** Looked for only along with notices. */
  unusable: UnusableEvent[];
  /** A due event is hidden from the lanes by another session's lock. Looked for only along with notices. */
  anyLocked: boolean;
  /** Undefined unless the calendar is shared with the Windows worker. */
  sharing?: RowOf<'WORK_PEEK'>['sharing'];
}

/** A lane's new, moved or reset items: the earliest time among them, and the lowest pkid. */
export interface NewWork {
  lane: LaneName;
  dueAt: number;
  pkid: number;
}

export interface Exchange {
  lane: LaneName;
  token: string;
  batch: number;
  settlements: Settlement[];
  claiming: boolean;
  take: number;
  takeSuspect: boolean;
  singly: boolean;
  rivalSilentSince: number;
  expiredRetryAt: number;
}

export type ExchangeAnswer = RowOf<'WORK_EXCHANGE'> & { claims: Claim[] };

/** Something in the history that the administrators have not been told. */
export type Notice = RowOf<'WORK_PEEK', 1>;

/** Each refused write costs one more call, which delays the drain. */
const MAX_REFUSALS = 5;

/** In bytes. A larger mail body is read when its turn comes, so a claim of 256 mails holds at most 33 MB. */
const LARGEST_CLAIMED_BODY = 128_000;

export type WorkStore = ReturnType<typeof createWorkStore>;

/**
 * The `WORK_*` procedures. Every call can be repeated safely.
 * `readNewParameters` gives owners to a shared calendar's new events, and resolves to whether there were any.
 */
export function createWorkStore(
  sql: SqlClient,
  { ZombieTimeoutMinutes, ForeignMethods }: Settings['Scheduler'],
  seen: SeenProgress,
  readNewParameters: (company: Company) => Promise<boolean>,
) {
  function seenParameters(company: Company) {
    const { writes, at } = seen.of(company);
    return { seen_writes: writes, seen_at: at === undefined ? undefined : toUtcText(at) };
  }

  function commonParameters(company: Company, now: number) {
    const settings = {
      utc_offset_minutes: utcOffsetMinutes(now, company.timeZone),
      zombie_seconds: Math.ceil(ZombieTimeoutMinutes * 60),
      foreign_methods: ForeignMethods.length > 0 ? `|${ForeignMethods.join('|').toUpperCase()}|` : '',
    };
    return { now: toUtcText(now), settings: JSON.stringify(settings), ...seenParameters(company) };
  }

  return {
    seen,

    /** Changes nothing, unless the tick asks to `configure`: to store the app's settings, and act on a restore. */
    async peek(
      company: Company,
      now: number,
      maxNotices = 0,
      { configure = false } = {},
    ): Promise<CompanyStatus> {
      const parameters = { ...commonParameters(company, now), max_notices: maxNotices, configure };
      const asking = sql.call(company, 'WORK_PEEK', parameters);
      const [[lanes, notices, progress, unusable]] = await Promise.all([asking, seen.load(company)]);
      const { restore, ...reached } = onlyRow(progress);
      // Storage knows of more progress than SQL has or was told of, which may be a restore. SQL judges that.
      if (seen.of(company).writes > Math.max(reached.writes, parameters.seen_writes))
        return this.peek(company, now, maxNotices, { configure });
      seen.note(company, reached);
      if (configure) await seen.save(company);
      const sharing = lanes[0]?.sharing;
      if (configure && sharing && (await readNewParameters(company)))
        return this.peek(company, now, maxNotices);
      return {
        sharing,
        paused: restore !== undefined || lanes.some(({ paused }) => paused),
        restore,
        anyLocked: lanes.some(({ any_locked }) => any_locked),
        unusable: unusable.map(toUnusable),
        lanes: new Map(lanes.map((row) => [row.lane, toLaneStatus(row, company.timeZone)])),
        notices,
      };
    },

    /** What falls due within `ahead` milliseconds, in the lanes that no drain is working on. */
    async look(company: Company, now: number, ahead: number): Promise<NewWork[]> {
      const [lanes] = await sql.call(company, 'WORK_LOOK', {
        now: toUtcText(now),
        ahead: Math.ceil(ahead / SECOND),
      });
      return lanes.map(({ due_at, ...row }) => ({ ...row, dueAt: toInstant(due_at, company.timeZone) }));
    },

    async exchange(company: Company, now: number, exchange: Exchange): Promise<ExchangeAnswer> {
      const [answer, claims, items] = await sql.call(company, 'WORK_EXCHANGE', {
        ...commonParameters(company, now),
        lane: exchange.lane,
        token: exchange.token,
        batch: exchange.batch,
        outcomes: JSON.stringify(exchange.settlements.map(toOutcomeRow)),
        notes: JSON.stringify(toNoteRows(exchange.settlements)),
        ...recordParameters(exchange.lane, exchange.settlements),
        claiming: exchange.claiming,
        take: exchange.take,
        largest_body: LARGEST_CLAIMED_BODY,
        take_suspect: exchange.takeSuspect,
        singly: exchange.singly,
        rival_silent_since: toUtcText(exchange.rivalSilentSince),
        expired_retry_at: toUtcText(exchange.expiredRetryAt),
      });
      const itemsByPkid = new Map(items.map((row) => [Number(row.pkid), row]));
      return { ...onlyRow(answer), claims: claims.map((row) => toClaim(row, itemsByPkid)) };
    },

    /** Resolves to the items that could not be written and will be tried again at `retryAt`. */
    async mirror(company: Company, lane: LaneName, now: number, retryAt: number) {
      const parameters = { lane, now: toUtcText(now), retry_at: toUtcText(retryAt) };
      let last_error: string | undefined;
      for (let refusals = 0; ; refusals += 1) {
        try {
          const [refused] = await sql.call(company, 'WORK_MIRROR', { ...parameters, last_error });
          return refused;
        } catch (error) {
          const refused = error instanceof SqlFault && error.number !== undefined && error.kind !== 'channel';
          if (!refused || refusals === MAX_REFUSALS) throw error;
          last_error = messageOf(error.cause).slice(0, 2000);
        }
      }
    },

    async pauseIfRestored(company: Company, now: number): Promise<void> {
      await sql.call(company, 'WORK_GUARD', { now: toUtcText(now), ...seenParameters(company), pause: true });
    },

    async markReported(company: Company, noticeIds: number[]): Promise<void> {
      await sql.call(company, 'WORK_REPORTED', { ids: JSON.stringify(noticeIds) });
    },
  };
}

function earliest(...instants: (number | undefined)[]): number | undefined {
  const known = instants.filter((value) => value !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

function toLaneStatus(row: RowOf<'WORK_PEEK'>, timeZone: string) {
  const [dueAt, waitingSince] = [row.due_at, row.oldest_waiting_at].map((wall) =>
    wall === undefined ? undefined : toInstant(wall, timeZone),
  );
  return {
    /** When a drain next has something to do. A paused company claims nothing, but owed statuses are written. */
    wakeAt: row.paused ? row.mirror_at : earliest(dueAt, row.retry_at, row.mirror_at, row.expires_at),
    /** Since when the oldest unfinished item has been due. */
    overdueSince: earliest(row.due > 0 ? dueAt : undefined, waitingSince),
    due: row.due,
    running: row.running,
    waiting: row.waiting,
    /** A status has yet to be copied to the calendar or the mail queue. */
    unwritten: row.mirror_at !== undefined,
    blockedReason: row.reason,
  };
}

export function leadFrom(minutes: number | undefined): number | undefined {
  return minutes && minutes * MINUTE;
}

function toClaim(claimed: RowOf<'WORK_EXCHANGE', 1>, items: Map<number, Row>): Claim {
  const { run_id, scheduled_at, started_at, uncertain_at, memo, lead_minutes, ...claim } = claimed;
  const row = items.get(claim.pkid);
  return {
    ...claim,
    runId: run_id,
    scheduledAt: scheduled_at,
    startedAt: started_at,
    uncertainAt: uncertain_at,
    memo,
    lead: leadFrom(lead_minutes),
    subject: String(row?.subject ?? ''),
    row,
  };
}

function toOutcomeRow({ claim, retryAt, uncertainAt, reason, memo, series, ...settlement }: Settlement) {
  return {
    pkid: claim.pkid,
    state: settlement.state,
    attempt: claim.attempts + 1,
    attempts: settlement.attempts,
    ended_at: toUtcText(settlement.endedAt),
    retry_at: retryAt && toUtcText(retryAt),
    uncertain_at: uncertainAt && toUtcText(uncertainAt),
    rearm_at: settlement.rearmAt,
    ...seriesColumns(series),
    // A lead also tells a run that its series set its time, so it is stored only with the next time.
    ...(!settlement.rearmAt && { lead_minutes: undefined }),
    subject: jsonText(claim.subject, 200),
    ...(reason && reasonFields(reason)),
    memo: memo && jsonText(memo, 400),
    recorded: Number(settlement.recorded),
    unreported: Number(settlement.tellAdmins),
  };
}

/** What `skd.work` keeps of a recurring event's run. */
export function seriesColumns(series: Omit<SeriesStep, 'notes'> | undefined) {
  return (
    series && {
      occurrence_at: series.current,
      lead_minutes: series.lead / MINUTE,
      date_only: Number(series.dateOnly),
    }
  );
}

function toNoteRows(settlements: Settlement[]) {
  return settlements
    .flatMap(({ claim, notes = [] }) => notes.map((note) => ({ claim, ...note })))
    .map(({ claim, state, scheduledAt, reason, tellAdmins, onceFor }, place) => ({
      place,
      pkid: claim.pkid,
      state,
      scheduled_at: scheduledAt,
      subject: jsonText(claim.subject, 200),
      ...reasonFields(reason),
      unreported: Number(tellAdmins),
      once_for: onceFor && jsonText(onceFor, 400),
    }));
}

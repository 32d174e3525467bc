import { Fault, reasonOf, toMessage } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { reasonJson } from '../platform/sql/reasons.ts';
import { MINUTE, SECOND } from '../platform/time/clock.ts';
import { toWallTime, type WallTime } from '../platform/time/wall-time.ts';
import type { Settings } from '../settings/settings.ts';
import { lateRemark } from './lateness.ts';
import type { MailFacts } from './mail-record.ts';
import { type Claim, type HistoryNote, type Outcome, Released, type SeriesStep } from './model.ts';

type RetryPolicy = Pick<Settings['Scheduler'], 'MaxAttempts' | 'RetrySeconds'>;

/** What is stored when an attempt ends. */
export interface Settlement {
  claim: Claim;
  state: 'done' | 'failed' | 'waiting' | 'blocked' | 'released';
  endedAt: number;
  attempts: number;
  reason: Message | undefined;
  memo: string | undefined;
  uncertainAt: number | undefined;
  retryAt?: number;
  series?: SeriesStep | undefined;
  rearmAt?: WallTime | undefined;
  notes?: HistoryNote[] | undefined;
  mail?: MailFacts;
  /** Whether it goes in the history. Waiting again for the same reason does not. */
  recorded: boolean;
  tellAdmins: boolean;
}

const LONGEST_BACKOFF = 30 * MINUTE;

export function backoff(attempts: number, { RetrySeconds }: RetryPolicy): number {
  return Math.min(RetrySeconds * SECOND * 2 ** (attempts - 1), LONGEST_BACKOFF);
}

export function givingUp(attempts: number, reason: Message | undefined): Message {
  return say('work.gave-up', { attempts, reason: reason ?? '' });
}

export function outcomeOfError(error: unknown, now: number, policy: RetryPolicy): Outcome {
  if (error instanceof Released) return { type: 'released' };
  const reason = reasonOf(error);
  switch (error instanceof Fault ? error.kind : 'item') {
    case 'passing':
      return { type: 'retry', reason };
    case 'channel':
      return { type: 'wait', reason, until: now + backoff(2, policy), blocked: true };
    case 'item':
      return { type: 'failed', reason };
  }
}

export function settle(claim: Claim, outcome: Outcome, now: number, policy: RetryPolicy): Settlement {
  const reason = 'reason' in outcome && outcome.reason ? toMessage(outcome.reason) : undefined;
  const common = {
    claim,
    endedAt: now,
    attempts: claim.attempts,
    reason,
    memo: outcome.memo ?? claim.memo,
    uncertainAt: 'uncertain' in outcome && outcome.uncertain ? now : claim.uncertainAt,
    recorded: true,
    tellAdmins: false,
  };
  switch (outcome.type) {
    case 'done':
      return { ...common, state: 'done', tellAdmins: outcome.tellAdmins ?? false };
    case 'failed':
      return { ...common, state: 'failed', tellAdmins: true };
    case 'skipped':
      // As OPS_SKIP stores it.
      return { ...common, state: 'failed', memo: 'skipped', recorded: false };
    case 'released':
      return { ...common, state: 'released', reason: claim.reason, retryAt: now, recorded: false };
    case 'wait': {
      const state = outcome.blocked ? 'blocked' : 'waiting';
      const recorded = (reason && reasonJson(reason)) !== (claim.reason && reasonJson(claim.reason));
      return { ...common, state, retryAt: outcome.until, recorded };
    }
    case 'retry': {
      const attempts = claim.attempts + 1;
      // A last attempt that may have worked is looked into before the work is called failed.
      if (attempts >= policy.MaxAttempts && !outcome.uncertain)
        return { ...common, state: 'failed', attempts, reason: givingUp(attempts, reason), tellAdmins: true };
      return { ...common, state: 'waiting', attempts, retryAt: now + backoff(attempts, policy) };
    }
  }
}

export function hasEnded({ state }: Settlement): boolean {
  return state === 'done' || state === 'failed';
}

/** Adds what only a calendar event has: its place in a series, and a time that it can be late for. */
export function ofEvent(
  settlement: Settlement,
  series: SeriesStep | undefined,
  timeZone: string,
): Settlement {
  if (!hasEnded(settlement)) return { ...settlement, series };
  const { claim, state, reason, endedAt } = settlement;
  const late =
    state === 'done' && lateRemark(series?.current ?? claim.scheduledAt, toWallTime(endedAt, timeZone));
  return {
    ...settlement,
    reason: sentences(late, reason),
    series,
    rearmAt: series?.next,
    notes: series?.notes(),
  };
}

import { z } from 'zod';
import { laneNames } from '../../lanes.ts';
import { mirrorError, reasonColumns, withReason } from '../reasons.ts';
import { anyRow, bit, instant, integer, optional, textOrBlank } from '../rows.ts';
import type { Signature } from './signature.ts';

const laneRow = z
  .object({
    any_locked: optional(bit),
    sharing: optional(z.enum(['starting', 'shared', 'overwritten'])),
    paused: bit,
    lane: z.enum(laneNames),
    due_at: optional(z.string()),
    due: integer,
    running: integer,
    waiting: integer,
    retry_at: optional(instant),
    oldest_waiting_at: optional(z.string()),
    ...reasonColumns,
    mirror_at: optional(instant),
    expires_at: optional(instant),
  })
  .transform(withReason);

const noticeRow = z
  .object({
    id: integer,
    lane: z.enum(laneNames),
    pkid: integer,
    state: z.string(),
    scheduled_at: z.string(),
    subject: textOrBlank,
    ...reasonColumns,
  })
  .transform(withReason);

const answerRow = z.object({
  state: z.enum(['claiming', 'finishing', 'closed', 'expired', 'busy']),
  paused: bit,
  unmirrored: integer,
});

const claimRow = z
  .object({
    pkid: integer,
    run_id: z.string(),
    scheduled_at: z.string(),
    started_at: instant,
    attempts: integer,
    suspect: bit,
    uncertain_at: optional(instant),
    ...reasonColumns,
    memo: optional(z.string()),
    lead_minutes: optional(integer),
  })
  .transform(withReason);

const progressRow = z
  .object({
    writes: integer,
    written_at: optional(instant),
    restored: optional(z.string()),
    reached_at: optional(instant),
  })
  .transform(({ writes, written_at, restored, reached_at }) => ({
    writes,
    at: written_at,
    restore: restored
      ? {
          roles: z.array(z.enum(['company', 'auto', 'log'])).parse(restored.split(' ')),
          reachedAt: reached_at,
        }
      : undefined,
  }));

const unfinishedRow = z
  .object({
    lane: z.enum(laneNames),
    /** As text, since a `bigint` may not fit a number. */
    pkid: z.string(),
    phase: z.enum(['pending', 'locked', 'running', 'waiting', 'blocked', 'unwritten']),
    scheduled_at: z.string(),
    due_at: z.string(),
    attempts: optional(integer),
    updated_at: optional(instant),
    heartbeat_at: optional(instant),
    mirror_error: optional(mirrorError),
    ...reasonColumns,
  })
  .transform(withReason);

/** The columns of a calendar event that come with its claim. */
export const eventRow = z.object({
  內容: textOrBlank,
  通知帳號: textOrBlank,
  是否自動執行: textOrBlank,
  預定時間: optional(z.string()),
  單據別: textOrBlank,
  執行方法: textOrBlank,
  參數: textOrBlank,
});

/** A row of `OPS_UNUSABLE`. Its pkid is text, since it may be no number. */
export const unusableRow = z.object({
  pkid: z.string().nullable(),
  flaw: z.enum(['repeated', 'key', 'time', 'marked']),
  subject: textOrBlank,
});

const pruning = { parameters: { before: 'datetime2' }, results: [z.object({ deleted: integer })] } as const;

export const workProcedures = {
  WORK_PEEK: {
    database: 'auto',
    parameters: {
      now: 'datetime2',
      settings: 'nvarchar',
      max_notices: 'int',
      seen_writes: 'bigint?',
      seen_at: 'datetime2?',
      configure: 'bit?',
    },
    results: [laneRow, noticeRow, progressRow, unusableRow],
  },
  WORK_LOOK: {
    database: 'auto',
    parameters: { now: 'datetime2', ahead: 'int' },
    results: [z.object({ lane: z.enum(laneNames), due_at: z.string(), pkid: integer })],
  },
  // The last set has the claimed events or mails. Each lane reads its own, so that a bad row fails only its item.
  WORK_EXCHANGE: {
    database: 'auto',
    parameters: {
      lane: 'varchar',
      token: 'varchar',
      batch: 'int',
      now: 'datetime2',
      settings: 'nvarchar',
      outcomes: 'nvarchar',
      claiming: 'bit',
      take: 'int',
      take_suspect: 'bit',
      singly: 'bit',
      rival_silent_since: 'datetime2',
      expired_retry_at: 'datetime2',
      notes: 'nvarchar?',
      mails: 'nvarchar?',
      recipients: 'nvarchar?',
      files: 'nvarchar?',
      largest_body: 'int?',
      seen_writes: 'bigint?',
      seen_at: 'datetime2?',
    },
    results: [answerRow, claimRow, anyRow],
  },
  WORK_MIRROR: {
    database: 'auto',
    parameters: { lane: 'varchar', now: 'datetime2', retry_at: 'datetime2', last_error: 'nvarchar?' },
    results: [z.object({ pkid: integer, error: mirrorError })],
    lastResultOnly: true,
  },
  WORK_GUARD: {
    database: 'auto',
    parameters: { now: 'datetime2', seen_writes: 'bigint', seen_at: 'datetime2?', pause: 'bit?' },
    results: [],
  },
  WORK_REPORTED: { database: 'auto', parameters: { ids: 'nvarchar' }, results: [] },
  WORK_BOUNCED: { database: 'auto', parameters: { now: 'datetime2', bounces: 'nvarchar' }, results: [] },
  WORK_UNFINISHED: {
    database: 'auto',
    parameters: { wall: 'datetime2', max: 'int' },
    results: [unfinishedRow],
  },
  TWORK_SKD_MAILQUEUE_ENQUEUE: {
    database: 'auto',
    parameters: {
      recipients: 'nvarchar',
      subject: 'nvarchar',
      html_body: 'nvarchar?',
      text_body: 'nvarchar?',
      attachments: 'nvarchar?',
      publication: 'nvarchar?',
      task: 'nvarchar?',
      copy_for: 'nvarchar?',
      reply_to: 'nvarchar?',
      topic: 'nvarchar?',
    },
    results: [],
  },
  TWORK_SKD_MAILQUEUE_BODY: {
    database: 'auto',
    parameters: { pkid: 'bigint' },
    results: [z.object({ html_body: textOrBlank, text_body: textOrBlank })],
  },
  WORK_PRUNE: { database: 'auto', ...pruning },
  ALERT_PRUNE: { database: 'auto', ...pruning },
  SKD_PRUNE: { database: 'log', ...pruning },
} as const satisfies Record<string, Signature>;

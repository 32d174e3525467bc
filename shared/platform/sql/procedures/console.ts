import { z } from 'zod';
import { laneNames } from '../../lanes.ts';
import { reasonColumns, withReason } from '../reasons.ts';
import { integer, optional, textOrBlank } from '../rows.ts';
import type { Signature } from './signature.ts';

const key = z.object({ lane: z.enum(laneNames), pkid: integer });

const troubleRow = key
  .extend({
    scheduled_at: z.string(),
    due_at: z.string(),
    state: z.enum(['failed', 'bounced', 'missed', 'done']),
    subject: textOrBlank,
    event_pkid: optional(integer),
    event_subject: optional(z.string()),
    ...reasonColumns,
  })
  .transform(withReason);

export const consoleProcedures = {
  OPS_TROUBLES: {
    database: 'auto',
    parameters: {
      from: 'datetime2',
      late_since: 'datetime2',
      skip: 'int',
      max: 'int',
      event_pkid: 'bigint?',
      mail_pkid: 'bigint?',
    },
    results: [troubleRow, z.object({ total: integer, failed: integer, newest: integer, late: integer })],
  },
  OPS_SEEN: {
    database: 'auto',
    parameters: {
      now: 'datetime2',
      from: 'datetime2',
      newest: 'bigint',
      reason: 'nvarchar',
      reason_json: 'nvarchar',
      lane: 'varchar?',
      pkid: 'bigint?',
      scheduled_at: 'datetime2?',
    },
    results: [],
  },
  OPS_RECORD_USE: {
    database: 'auto',
    parameters: { now: 'datetime2', reason: 'nvarchar', reason_json: 'nvarchar' },
    results: [],
  },
  OPS_SEARCH: {
    database: 'auto',
    parameters: {
      lane: 'varchar',
      like: 'nvarchar?',
      from: 'datetime',
      to: 'datetime',
      any_age: 'bit',
      figures: 'bit',
      max: 'int',
      pkid: 'bigint?',
      state: 'varchar?',
    },
    results: [z.object({ pkid: integer, at: textOrBlank, exact: integer })],
  },
} as const satisfies Record<string, Signature>;

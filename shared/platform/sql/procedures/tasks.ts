import Big from 'big.js';
import { z } from 'zod';
import { bit, integer, optional, textOrBlank } from '../rows.ts';
import type { Signature } from './signature.ts';

const registrationRow = z.object({
  procedure_name: z.string(),
  schema_name: z.string(),
  kind: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['findings', 'self-mailing'])),
  uses_old_queue: bit,
  title: textOrBlank,
  criterion: textOrBlank,
  default_threshold: optional(z.string()),
  result_table: textOrBlank,
});

const ruleRow = z.object({
  rule_name: textOrBlank,
  enabled: textOrBlank,
  threshold: textOrBlank,
  recipients: textOrBlank,
  window_hours: textOrBlank,
});

const lastAlertRow = z.object({
  scheduled_at: z.string(),
  fingerprint: z.string(),
  finding_count: integer,
  findings: optional(z.string()),
  text_body: textOrBlank,
});

const amount = z.string().transform((text) => new Big(text));

const periodRow = z.object({ period: textOrBlank, inflow: amount, outflow: amount, without_amount: integer });

const configurationRow = z.object({ name: textOrBlank, layout: textOrBlank, visible: bit });

const filesInUseRow = z.object({ attachments: z.string(), unfinished: bit, body_length: integer });

const findings = {
  database: 'auto',
  parameters: { as_of: 'datetime', threshold: 'decimal', all: 'bit?' },
  results: [],
} as const;

/** Those with no `results` either return nothing, or return rows of a site's own shape, which go to a `RowSink`. */
export const taskProcedures = {
  PROC_PARAM_LIST: { database: 'log', parameters: {}, results: [registrationRow] },
  DARB_LOG_SYS_SKD_EXEC: {
    database: 'log',
    parameters: {
      procedure: 'nvarchar',
      srvdbid: 'int?',
      task: 'nvarchar?',
      as_of: 'datetime?',
      threshold: 'decimal?',
      preview: 'bit?',
    },
    results: [],
  },
  TWORK_AUTO_AR_OVERDUE: findings,
  TWORK_AUTO_CHECK_DUE: findings,
  TWORK_AUTO_SAFETYSTOCK: findings,
  ALERT_RULES: { database: 'auto', parameters: {}, results: [ruleRow] },
  ALERT_OF_RUN: {
    database: 'auto',
    parameters: { run_id: 'varchar' },
    results: [z.object({ mail_pkid: integer })],
  },
  ALERT_LAST: {
    database: 'auto',
    parameters: { rule_name: 'nvarchar', audience: 'varchar' },
    results: [lastAlertRow],
  },
  ALERT_RECORD: {
    database: 'auto',
    parameters: {
      task: 'nvarchar',
      rule_name: 'nvarchar',
      audience: 'varchar',
      scheduled_at: 'datetime',
      fingerprint: 'varchar',
      finding_count: 'int',
      findings: 'nvarchar',
      recipients: 'nvarchar',
      subject: 'nvarchar',
      html_body: 'nvarchar',
      text_body: 'nvarchar',
      attachments: 'nvarchar',
      publication: 'nvarchar',
      reply_to: 'nvarchar?',
      topic: 'nvarchar?',
      copy_for: 'nvarchar?',
      split_by: 'nvarchar?',
    },
    results: [],
  },
  ALERT_ATTACHMENTS: { database: 'auto', parameters: {}, results: [z.object({ attachments: z.string() })] },
  ALERT_CASH_FLOW: { database: 'auto', parameters: {}, results: [periodRow] },
  ALERT_CASH_FLOW_GAPS: { database: 'auto', parameters: { before: 'datetime' }, results: [] },
  CUSTOMDASH_UNMAPPED: { database: 'company', parameters: {}, results: [z.object({ name: z.string() })] },
  erp_customdash_config: {
    database: 'company',
    parameters: { pkid: 'int', user: 'nvarchar' },
    results: [configurationRow],
  },
  erp_customdash_sign_in: {
    database: 'company',
    parameters: { user: 'nvarchar', password: 'nvarchar' },
    results: [z.object({ accepted: bit.default(false) })],
    lastResultOnly: true,
  },
  REPORT_QUEUED: {
    database: 'auto',
    parameters: { event_pkid: 'bigint', run_id: 'varchar' },
    results: [z.object({ pkid: integer })],
  },
  REPORT_FILES_IN_USE: {
    database: 'auto',
    parameters: { sent_since: 'datetime2' },
    results: [filesInUseRow],
  },
  REPORT_PUBLICATION_ADVANCE: {
    database: 'auto',
    parameters: { config_pkid: 'int', scheduled_at: 'datetime2', mail_pkid: 'bigint' },
    results: [z.object({ mail_pkid: integer })],
  },
} as const satisfies Record<string, Signature>;

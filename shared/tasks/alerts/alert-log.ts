import { createHash } from 'node:crypto';
import { enqueueParameters } from '../../mail/queue/queued-mail.ts';
import type { SqlClient } from '../../platform/sql/client.ts';
import type { WallTime } from '../../platform/time/wall-time.ts';
import type { TaskInput, TaskRun } from '../task.ts';
import type { DueAlert } from './alert.ts';
import { fingerprintOf, packList, type StoredList, unpackList } from './stored-list.ts';

/** What suppression looks back at: one rule, and one set of recipients. */
export interface Audience {
  rule: string;
  recipients: string[];
  /** Under 分送, each value of the column has its own, even where two go to one address. */
  copy?: { column: string; name: string };
}

export interface LastMail {
  scheduledAt: WallTime;
  fingerprint: string;
  count: number;
  /** Blank once the mail has been pruned. */
  text: string;
  /** Unpacks its list. Undefined if a later mail replaced that, and then failed. */
  openList(): Promise<StoredList | undefined>;
}

function audienceParameters({ rule, recipients, copy }: Audience) {
  const addresses = recipients.map((address) => address.toLowerCase()).toSorted();
  const whose = copy ? JSON.stringify([copy.column, copy.name]) : '';
  return {
    rule_name: rule,
    audience: createHash('sha256')
      .update(addresses.join() + whose)
      .digest('hex'),
  };
}

/** The audience's last mail that has not failed. */
export async function lastMail(
  sql: SqlClient,
  { company, signal }: TaskInput,
  audience: Audience,
): Promise<LastMail | undefined> {
  const [[row]] = await sql.call(company, 'ALERT_LAST', audienceParameters(audience), { signal });
  if (!row) return undefined;
  const { scheduled_at, fingerprint, finding_count, findings, text_body } = row;
  return {
    scheduledAt: scheduled_at,
    fingerprint,
    count: finding_count,
    text: text_body,
    openList: async () => (findings === undefined ? undefined : unpackList(findings)),
  };
}

/** Queues the mail and logs it, in one transaction. */
export async function recordAlert(sql: SqlClient, run: TaskRun, { audience, record, mail }: DueAlert) {
  const parameters = {
    ...audienceParameters(audience),
    ...enqueueParameters(mail),
    task: run.sqlContext,
    split_by: audience.copy?.column,
    scheduled_at: run.scheduledAt,
    fingerprint: fingerprintOf(record.rows),
    finding_count: record.rows.length,
    findings: await packList(record),
  };
  await sql.call(run.company, 'ALERT_RECORD', parameters, { signal: run.signal });
}

import { createHash } from 'node:crypto';
import { Temporal } from 'temporal-polyfill';
import type { App } from '../app.ts';
import { startOfDay } from '../calendar/days.ts';
import type { MailedFile } from '../engine/mail-record.ts';
import { Fault } from '../faults.ts';
import { say } from '../messages/message.ts';
import { everyone, parseRecipients } from '../platform/addresses/recipients.ts';
import type { Company } from '../platform/company.ts';
import type { RowOf } from '../platform/sql/procedures/all.ts';
import { DAY } from '../platform/time/clock.ts';
import { shift, toInstant, toUtcText, toWallTime, type WallTime } from '../platform/time/wall-time.ts';
import { readDate, wholeMonth } from '../tasks/reports/period.ts';

/** A mail must meet every filter that is given. */
export interface AuditFilter {
  /** One address, as typed. */
  recipient?: string | undefined;
  /** A report's 配置pkid, or the whole name of a report or an alert. */
  report?: string | undefined;
  event?: number | undefined;
  /** The first and the last day, in the company's zone. */
  from?: WallTime | undefined;
  to?: WallTime | undefined;
  /** The run of a notification or a queued mail; or a task's, for every mail that it queued. */
  runId?: string | undefined;
  /** From `identifyFile`. A file of the same name whose checksum is not on record is found too. */
  file?: FileIdentity | undefined;
}

type FileIdentity = Awaited<ReturnType<typeof identifyFile>>;
type RecipientRow = RowOf<'RECORD_SEARCH', 1>;

export interface RecordedRecipient {
  address: string;
  header?: RecipientRow['header'];
  /** `accepted`: by Mailgun, and no bounce was heard of. `invalid`: no address. `refused`: its domain is not allowed. */
  state: RecipientRow['state'] | 'bounced';
  bouncedAt?: WallTime;
  /** What the receiving server said of a bounce. */
  detail?: string;
}

export type RecordedMail = ReturnType<typeof toMail>;

const AUDIT_PAGE = 50;

/** One page of the lasting record, the newest first. `next` is the `after` of the next page, if there is one. */
export async function searchRecord(
  { sql }: Pick<App, 'sql'>,
  company: Company,
  filter: AuditFilter,
  { after, size = AUDIT_PAGE }: { after?: number | undefined; size?: number } = {},
) {
  const [rows, ...details] = await sql.call(company, 'RECORD_SEARCH', {
    ...filterParameters(filter, company),
    after_id: after,
    max: size + 1,
  });
  const byMail = <Row extends { record_id: number }>(list: Row[]) => {
    const groups = Map.groupBy(list, ({ record_id }) => record_id);
    return (id: number) => (groups.get(id) ?? []).map(({ record_id: _, ...row }) => row);
  };
  const [recipientsOf, filesOf, bouncesOf] = [byMail(details[0]), byMail(details[1]), byMail(details[2])];
  const mails = rows.slice(0, size).map((row) => {
    const recipients = new Map<string, RecordedRecipient>(
      recipientsOf(row.id).map((one) => [one.address, one]),
    );
    for (const { address, heard_at, detail } of bouncesOf(row.id)) {
      const bouncedAt = toWallTime(heard_at, company.timeZone);
      recipients.set(address, { ...recipients.get(address), address, state: 'bounced', bouncedAt, detail });
    }
    return toMail(row, [...recipients.values()], filesOf(row.id), company);
  });
  return { mails, next: rows.length > size ? mails.at(-1)?.id : undefined };
}

export async function* recordPages(app: Pick<App, 'sql'>, company: Company, filter: AuditFilter) {
  let after: number | undefined;
  do {
    const page = await searchRecord(app, company, filter, { after, size: 1000 });
    yield page.mails;
    after = page.next;
  } while (after !== undefined);
}

/** Every mail that meets the filter. For a `runId`: whom that run's mail went to, and what became of each copy. */
export async function readRecord(app: Pick<App, 'sql'>, company: Company, filter: AuditFilter) {
  return (await Array.fromAsync(recordPages(app, company, filter))).flat();
}

/** A day or a whole month, typed as for a report's 月份. */
export function readDays(typed: string): { first: WallTime; last: WallTime } {
  const { date, hasDay } = readDate(typed) ?? {};
  if (!date) throw new Fault('item', say('audit.not-a-day', { typed }));
  const last = hasDay ? date : wholeMonth(Temporal.PlainYearMonth.from(date)).asOf;
  return { first: `${date}T00:00:00.000`, last: `${last}T00:00:00.000` };
}

export async function identifyFile(name: string, content: AsyncIterable<Uint8Array> | Iterable<Uint8Array>) {
  const hash = createHash('sha256');
  for await (const chunk of content) hash.update(chunk);
  return { name, sha256: hash.digest('hex') };
}

/** Of the mails that a search for `file` found. `unproven`: by its name alone, or in a mail that may not have gone. */
export function fileVerdict(mails: RecordedMail[], file: FileIdentity): 'sent' | 'unproven' | 'not-sent' {
  const gone = mails.filter(({ state }) => state !== 'failed');
  if (gone.some(({ state, files }) => state === 'sent' && files.some(({ sha256 }) => sha256 === file.sha256)))
    return 'sent';
  return gone.length > 0 ? 'unproven' : 'not-sent';
}

function toMail(
  row: RowOf<'RECORD_SEARCH'>,
  recipients: RecordedRecipient[],
  files: MailedFile[],
  { timeZone }: Company,
) {
  const { ended_at, run_id, scheduled_at, event_pkid, task_run_id, report_pkid, copy_for, ...mail } = row;
  return {
    ...mail,
    at: toWallTime(ended_at, timeZone),
    scheduledAt: scheduled_at,
    runId: run_id,
    taskRunId: task_run_id,
    event: event_pkid,
    report: report_pkid,
    copyFor: copy_for,
    /** From `send`, which alone queues an event's mail outside a run. */
    test: row.lane === 'mail' && event_pkid !== undefined && task_run_id === undefined,
    recipients,
    files,
  };
}

function filterParameters(
  { recipient, report, event, from, to, runId, file }: AuditFilter,
  company: Company,
) {
  if (from && to && startOfDay(from) > to) throw new Fault('item', say('audit.days-reversed'));
  const utc = (day: WallTime) => toUtcText(toInstant(startOfDay(day), company.timeZone));
  const number = /^\d{1,15}$/.exec(report?.normalize('NFKC').trim() ?? '')?.[0];
  return {
    since: from && utc(from),
    until: to && to < '9999' ? utc(shift(to, DAY)) : undefined,
    address: recipient === undefined ? undefined : oneAddress(recipient),
    event_pkid: event,
    report_pkid: number === undefined ? undefined : Number(number),
    name: number === undefined ? report?.trim() : undefined,
    run_id: runId,
    sha256: file?.sha256,
    file_name: file?.name,
  };
}

/** A part of an address would find nothing, which would read as "never sent". */
function oneAddress(typed: string): string {
  const [address, ...others] = everyone(parseRecipients(typed));
  if (!address || others.length > 0) throw new Fault('item', say('audit.one-address', { typed }));
  return address.toLowerCase();
}

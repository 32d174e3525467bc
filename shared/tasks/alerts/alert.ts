import { setImmediate } from 'node:timers/promises';
import { foldName } from '../../calendar/methods.ts';
import type { Outcome } from '../../engine/model.ts';
import type { QueuedMail } from '../../mail/queue/queued-mail.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import {
  everyone,
  markedAddresses,
  parseRecipients,
  requireRecipients,
} from '../../platform/addresses/recipients.ts';
import { HOUR } from '../../platform/time/clock.ts';
import { between, showWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { type Envelope, inEnvelope, withCopies } from '../envelope.ts';
import { copyEnding, Distribution, type MailPart } from '../split/distribution.ts';
import type { Person, RowCounts } from '../split/people.ts';
import { previewKeeper } from '../split/preview-folder.ts';
import type { TaskInput, TaskPreview, TaskRun, TaskServices } from '../task.ts';
import { type Audience, type LastMail, lastMail, recordAlert } from './alert-log.ts';
import { takeAlertTurn, type WaitForMemory } from './alert-turn.ts';
import { type FullList, removeExpiredLists, storeList, withWorkbook } from './attachment.ts';
import type { AlertMail } from './page.ts';
import { readRules, type Rule, ruleFor } from './rule.ts';
import type { ListRecord } from './stored-list.ts';

export interface ComposedAlert {
  mail: AlertMail;
  /** For the run's history. */
  summary: Message;
  /** For the administrators. */
  warning?: Message | undefined;
  attachment?: FullList | undefined;
}

/** What a run found, set against what its recipients were last told. */
export interface Assessment {
  record: ListRecord;
  /** Whether there is anything that they have not been told. */
  hasNews: boolean;
  /** What the history says of a run with no news, if not that the findings are the same. */
  withoutNews?: Message | undefined;
  compose: (ending?: MailPart) => ComposedAlert | Promise<ComposedAlert>;
  /** Only a list can be split. */
  split?: (column: string) => AlertSplit;
}

/** A run's findings, ready to be assessed for each person. */
interface AlertSplit {
  counts: RowCounts;
  assess(person: Person, last: LastMail | undefined): Promise<Assessment>;
}

/** A mail to queue, and what to log of it. */
export interface DueAlert {
  audience: Audience;
  record: ListRecord;
  mail: QueuedMail;
  attachment: FullList | undefined;
}

/** What one alert does itself. Rules, recipients, suppression and enqueueing are the same for all. */
export interface Alert {
  rule: string;
  /** What its readers call it. */
  title: string;
  envelope: Envelope;
  /** In place of the rule's 抑制視窗小時. */
  windowHours?: number;
  /** The 分送 column. */
  splitBy?: string | undefined;
  assess(rule: Rule, last: LastMail | undefined, waitForMemory: WaitForMemory): Promise<Assessment>;
}

export async function runAlert(services: TaskServices, run: TaskRun, alert: Alert): Promise<Outcome> {
  const [earlier] = await services.sql.call(run.company, 'ALERT_OF_RUN', { run_id: run.runId });
  if (earlier.length > 0) return { type: 'done', reason: say('task.queued-earlier') };
  let storedAny = false;
  const { reason, warned } = await decide(services, run, alert, async (due) => {
    const attachments = due.attachment ? [await storeList(services, run, due.attachment)] : [];
    storedAny ||= attachments.length > 0;
    run.begin();
    await recordAlert(services.sql, run, { ...due, mail: { ...due.mail, attachments } });
  });
  if (storedAny) await removeExpiredLists(services, run.company);
  return { type: 'done', reason, tellAdmins: warned };
}

export async function previewAlert(
  services: TaskServices,
  input: TaskInput,
  alert: Alert,
  directory: string,
): Promise<TaskPreview> {
  const { kept, keep } = previewKeeper(directory);
  const { reason: note } = await decide(services, input, alert, ({ mail, attachment }) =>
    attachment
      ? withWorkbook(input, attachment, (path) => keep(mail, [{ path, name: attachment.fileName }]))
      : keep(mail, []),
  );
  return { note, ...kept };
}

/** Delivers each copy that is due, and then the whole. */
async function decide(
  services: TaskServices,
  input: TaskInput & Partial<TaskRun>,
  alert: Alert,
  send: (due: DueAlert) => Promise<void>,
): Promise<{ reason: Message; warned: boolean }> {
  const deliver = (due: DueAlert) =>
    send({
      ...due,
      mail: inEnvelope(due.mail, alert.envelope, input, { name: alert.title, person: due.mail.copyFor }),
    });
  const silent = (reason: Message) => ({ reason, warned: false });
  const rule = ruleFor(alert.rule, await readRules(services.sql, input.company));
  if (!rule) return silent(say('alert.rule-off', { rule: alert.rule }));
  // A rule whose recipients are all bad does not fall back: its findings may not be for the event's readers.
  const own = rule.recipients
    ? requireRecipients(rule.recipients, say('alert.rule-recipients', { rule: alert.rule }))
    : requireRecipients(input.recipients, say('alert.event-recipients', { rule: alert.rule }));
  const list = withCopies(markedAddresses(own.addressees).join(', '), alert.envelope);
  const { addressees, warning: aboutCopies } = requireRecipients(list, say('envelope.copies'));
  const warning = sentences(own.warning, aboutCopies);

  const audience = { rule: alert.rule, recipients: everyone(addressees) };
  const last = await lastMail(services.sql, input, audience);
  // The copies' lists are held beside the whole's, and are together as large.
  const lists = alert.splitBy ? 2 : 1;
  // Memory is reserved once the size of the findings is known, and kept until every mail is delivered.
  using held = new DisposableStack();
  const assessment = await alert.assess(rule, last, async (size) => {
    const giveUp = AbortSignal.any([services.stopping, input.signal]);
    const today = { ...size, rows: size.rows * lists };
    const turn = takeAlertTurn(input.company.id, giveUp, today, (last?.count ?? 0) * lists);
    held.use(await (input.pauseDeadline?.(turn) ?? turn));
  });
  const silenceOf = (assessed: Assessment, before: LastMail | undefined) =>
    reasonForSilence(assessed, input, before, alert.windowHours ?? rule.windowHours);

  const split = alert.splitBy ? assessment.split?.(alert.splitBy) : undefined;
  const distribution =
    split && (await sendCopies(services, { input, rule: alert.rule, split, deliver, silenceOf }));
  const problems = distribution?.problems();
  if (distribution && input.test?.copy) return silent(problems ?? distribution.summary());
  // The whole goes with any copy, since it says who got what.
  const silence = silenceOf(assessment, last);
  if (silence && !distribution?.has('sent')) {
    return { reason: sentences(silence, problems), warned: Boolean(distribution?.has('failed')) };
  }

  const ending = distribution?.ending(input.company.language);
  const { mail, summary, attachment, warning: aboutList } = await assessment.compose(ending);
  const recipients = markedAddresses(addressees).join(', ');
  await deliver({ audience, record: assessment.record, mail: { ...mail, recipients }, attachment });
  return {
    reason: sentences(summary, distribution?.summary(), problems, aboutList, warning),
    warned: Boolean(problems ?? aboutList ?? warning),
  };
}

interface CopyOrder {
  input: TaskInput & { runId?: string };
  rule: string;
  split: AlertSplit;
  silenceOf(assessment: Assessment, last: LastMail | undefined): Message | undefined;
  deliver(due: DueAlert): Promise<void>;
}

/** Sets each person's rows against what that person was last told, and delivers the copies that have news. */
async function sendCopies(services: TaskServices, order: CopyOrder): Promise<Distribution> {
  const { sql } = services;
  const { input, rule, split } = order;
  const { company, test } = input;
  const column = foldName(split.counts.column);
  // Somebody whose last row has gone is told so.
  const [earlier] = await sql.call(company, 'ALERT_COPIES', { rule_name: rule, split_by: column });
  const told = earlier.map(({ copy_for }) => copy_for);
  const distribution = await Distribution.plan(services, input, split.counts, told);

  const due = [];
  for (const person of distribution.waiting) {
    const audience: Audience = {
      rule,
      recipients: everyone(parseRecipients(person.recipients)),
      copy: { column, name: person.name },
    };
    const last = await lastMail(sql, input, audience);
    const assessment = await split.assess(person, last);
    if (!order.silenceOf(assessment, last)) due.push({ person, audience, assessment });
    else if (person.rows > 0) distribution.record(person, 'silent');
  }

  for (const { person, audience, assessment } of due) {
    try {
      if (!test || test.copy) {
        const ending = copyEnding(split.counts.column, person, company.language);
        const { mail, attachment } = await assessment.compose(ending);
        const addressed = { ...mail, recipients: person.recipients, copyFor: person.name };
        await order.deliver({ audience, record: assessment.record, mail: addressed, attachment });
      }
      distribution.record(person, 'sent');
    } catch (error) {
      input.signal.throwIfAborted();
      distribution.fail(person, error);
    }
    // Other mail goes meanwhile.
    await setImmediate();
  }
  return distribution;
}

/** An ERP that generates tomorrow's event may give it other seconds than today's. */
const toMinute = (time: WallTime) => `${time.slice(0, 16)}:00`;

/** Why a run sends no mail; undefined if it sends one. */
function reasonForSilence(
  { record, hasNews, withoutNews }: Assessment,
  { scheduledAt, test }: TaskInput,
  last: LastMail | undefined,
  windowHours: number,
): Message | undefined {
  if (hasNews || (test && record.rows.length > 0)) return undefined;
  if (!last || record.rows.length === 0) return withoutNews ?? say('alert.nothing-found');
  const apart = Math.abs(between(toMinute(last.scheduledAt), toMinute(scheduledAt)));
  if (apart >= windowHours * HOUR) return undefined;
  const at = showWallTime(last.scheduledAt);
  if (withoutNews) return withoutNews;
  return Number.isFinite(windowHours)
    ? say('alert.suppressed-within', { at, windowHours })
    : say('alert.suppressed', { at });
}

import { setImmediate } from 'node:timers/promises';
import { foldName } from '../../calendar/methods.ts';
import type { Message } from '../../messages/message.ts';
import { everyone, parseRecipients } from '../../platform/addresses/recipients.ts';
import { copyEnding, Distribution } from '../split/distribution.ts';
import type { Person, RowCounts } from '../split/people.ts';
import type { TaskInput, TaskServices } from '../task.ts';
import { type Audience, type LastMail, lastMail } from './alert-log.ts';
import type { Assessment, DueAlert } from './alert.ts';

/** A run's findings, ready to be assessed for each person. */
export interface AlertSplit {
  counts: RowCounts;
  assess(person: Person, last: LastMail | undefined): Promise<Assessment>;
}

interface CopyOrder {
  input: TaskInput & { runId?: string };
  rule: string;
  split: AlertSplit;
  silenceOf(assessment: Assessment, last: LastMail | undefined): Message | undefined;
  deliver(due: DueAlert): Promise<void>;
}

/** Sets each person's rows against what that person was last told, and delivers the copies that have news. */
export async function sendCopies(services: TaskServices, order: CopyOrder): Promise<Distribution> {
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

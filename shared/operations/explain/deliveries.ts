import type { App } from '../../app.ts';
import { reasonOf } from '../../faults.ts';
import type { LogEntry } from '../../mail/mailgun.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { HOUR, MINUTE } from '../../platform/time/clock.ts';
import { toWallTime, type WallTime } from '../../platform/time/wall-time.ts';
import { readRecord, type RecordedRecipient } from '../audit.ts';
import type { RunRecord } from '../items.ts';
import { type Explanation, remark } from './explanation.ts';

interface RecipientDelivery {
  recipient: string;
  /** `accepted`: Mailgun has it. `deferred`: the recipient's server put it off, and Mailgun is still trying. */
  state: RecordedRecipient['state'] | 'deferred' | 'delivered';
  header?: RecordedRecipient['header'];
  at: WallTime;
  detail: string;
}

const rank = ({ state }: RecipientDelivery) =>
  ['accepted', 'deferred', 'delivered', 'bounced'].indexOf(state);

function stateOf({ event, bounced }: LogEntry): RecipientDelivery['state'] {
  if (event === 'failed') return bounced ? 'bounced' : 'deferred';
  return event === 'delivered' ? 'delivered' : 'accepted';
}

/** What became of a run's mail for each recipient. The lasting record says whom it went to, and the logs add to that. */
export async function readDelivery(
  { sql, mailer, mailgun, clock, settings }: Pick<App, 'sql' | 'mailer' | 'mailgun' | 'clock' | 'settings'>,
  company: Company,
  run: RunRecord,
) {
  const messageId = mailer.messageId(company.id, run.run_id);
  let logged: LogEntry[] = [];
  /** Why Mailgun's logs say nothing. */
  let gap: Explanation | undefined;
  try {
    logged = await mailgun.readLog({ messageId, since: run.started_at - HOUR });
    if (logged.length === 0)
      gap = whyNotLogged(run, clock.now() - run.updated_at < settings.MailGun.LogWaitMinutes * MINUTE);
  } catch (error) {
    gap = remark(say('why.logs-unreadable'), reasonOf(error));
  }

  const [mail] = await readRecord({ sql }, company, { runId: run.run_id });
  const stored = (mail?.recipients ?? []).map(({ address, header, state, bouncedAt, detail = '' }) => ({
    recipient: address,
    header,
    state,
    at: bouncedAt ?? mail?.at ?? '',
    detail,
  }));
  const steps = logged.map((entry) => ({
    recipient: entry.recipient,
    state: stateOf(entry),
    at: toWallTime(entry.at, company.timeZone),
    detail: entry.detail,
  }));
  const furthest = new Map<string, RecipientDelivery>();
  for (const step of [...stored, ...steps]) {
    const address = step.recipient.toLowerCase();
    const known = furthest.get(address);
    if (!known || rank(step) >= rank(known)) furthest.set(address, { ...known, ...step });
  }
  return { messageId, recipients: [...furthest.values()], gap };
}

function whyNotLogged({ state }: RunRecord, recent: boolean): Explanation {
  if (state !== 'done') return remark(say('why.logs-absent'));
  return remark(say(recent ? 'why.logs-late' : 'why.logs-aged-out'));
}

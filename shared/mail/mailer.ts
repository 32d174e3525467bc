import { createHash } from 'node:crypto';
import type { Attempt, Outcome } from '../engine/model.ts';
import { backoff } from '../engine/settlement.ts';
import { takeTurn } from '../engine/take-turn.ts';
import { type Reason, reasonOf } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import { isAllowed, withinDomains } from '../platform/addresses/domains.ts';
import { everyone, parseRecipients, requireRecipients } from '../platform/addresses/recipients.ts';
import type { Company } from '../platform/company.ts';
import { FairLimit } from '../platform/fair-limit.ts';
import type { Telemetry } from '../platform/telemetry/telemetry.ts';
import { type Clock, HOUR, MINUTE } from '../platform/time/clock.ts';
import type { Settings } from '../settings/settings.ts';
import { ChannelDown, createChannel, MailFailed } from './channel.ts';
import { type MailContent, type Mailgun, UnknownOutcome } from './mailgun.ts';
import { withLogo } from './pictures.ts';
import { asLogged, listRecipients } from './recipient-list.ts';
import { type LogAnswer, resolveUncertainty } from './uncertainty.ts';

/** One attempt at one mail. */
type MailAttempt = Pick<
  Attempt,
  'runId' | 'startedAt' | 'uncertainAt' | 'reason' | 'memo' | 'begin' | 'record'
> & {
  company: Pick<Company, 'id'> & Partial<Company>;
};

export interface Letter {
  /** As typed. */
  recipients: string;
  /** Where they were typed, for the reason if some are bad. */
  field: Reason;
  replyTo?: string | undefined;
  /** Called only if the mail really has to be sent. */
  compose(): MailContent | Promise<MailContent>;
}

/** Stands for the company in a Message-Id, which recipients can see. */
export function companyTag(companyId: string): string {
  return createHash('sha256').update(companyId).digest('hex').slice(0, 12);
}

/** Whom a letter goes to, with a warning about any entry that is left out. Fails the item if that is nobody. */
export function addressesOf(
  { recipients, field, replyTo = '' }: Omit<Letter, 'compose'>,
  allowedDomains: string[],
) {
  const typed = requireRecipients(recipients, field);
  const allowed = withinDomains(typed.addressees, everyone(parseRecipients(replyTo)), allowedDomains);
  return { ...allowed, warning: sentences(typed.warning, allowed.warning) };
}

export type Mailer = ReturnType<typeof createMailer>;

/** Sends each run's mail once. All mail goes through `deliver`. */
export function createMailer(
  mailgun: Mailgun,
  settings: Settings,
  clock: Clock,
  telemetry: Telemetry,
  stopping: AbortSignal,
) {
  const { Sender, Domain, AllowedDomains, Concurrency, LogWaitMinutes } = settings.MailGun;
  const policy = settings.Scheduler;
  const administrators = everyone(parseRecipients(settings.Scheduler.AlertRecipients.join(',')));
  const senderAllowed = parseRecipients(Sender).to.every((address) => isAllowed(address, AllowedDomains));
  const testAddresses = [senderAllowed ? Sender : `postmaster@${AllowedDomains[0]}`, ...administrators];

  // After a failed test the next address is tried, so that one refused address is not mistaken for an outage.
  let turn = 0;
  const sendTest = () =>
    mailgun.sendTest(testAddresses[turn % testAddresses.length] ?? '').catch((error: unknown) => {
      turn += 1;
      throw error;
    });
  const channel = createChannel(clock, telemetry, backoff(2, policy), sendTest);
  const requests = new FairLimit(Concurrency);

  function tryLater({ fault, alone }: MailFailed, startedAt: number): Outcome {
    const uncertain = fault instanceof UnknownOutcome;
    const reason = uncertain ? outcomeUnknown(fault) : fault.reason;
    if (alone) return { type: 'retry', reason, uncertain };
    // Each wait is as long as the mail has waited so far, within the bounds of any backoff.
    const now = clock.now();
    const wait = Math.min(Math.max(now - startedAt, backoff(1, policy)), backoff(Infinity, policy));
    return { type: 'wait', reason, until: now + wait, blocked: fault.kind === 'channel', uncertain };
  }

  function waitFor({ fault, until, tried }: ChannelDown): Outcome {
    const blocked = fault.kind === 'channel';
    const uncertain = tried && fault instanceof UnknownOutcome;
    return {
      type: 'wait',
      reason: uncertain ? outcomeUnknown(fault) : fault.reason,
      // This mail waits longer, so that another is tried first, in case only this one is being refused.
      until: tried && blocked ? until + backoff(1, policy) : until,
      laneUntil: until,
      blocked,
      uncertain,
    };
  }

  /** Resolves to the mail's recipients, if the logs have it. */
  async function lookUp(
    messageId: string,
    startedAt: number,
    uncertainAt: number,
  ): Promise<string[] | LogAnswer> {
    try {
      const { entries, since } = await mailgun.searchLog({ messageId, since: startedAt - HOUR });
      if (entries.length > 0) return entries.map(({ recipient }) => recipient);
      return since > uncertainAt - HOUR ? { unreadable: say('mailgun.logs-expired') } : 'absent';
    } catch (error) {
      return { unreadable: reasonOf(error) };
    }
  }

  return {
    messageId: (companyId: string, runId: string) => `${runId}.${companyTag(companyId)}@${Domain}`,

    /** `deliver` does this itself. A lane that may refuse a mail before that calls it first. */
    recordRecipients(attempt: MailAttempt, typed: string) {
      const recipients = listRecipients(typed, AllowedDomains);
      attempt.record?.({ recipients });
      return recipients;
    },

    async deliver(attempt: MailAttempt, letter: Letter): Promise<Outcome> {
      const listed = this.recordRecipients(attempt, letter.recipients);
      const { addressees, replyTo, warning } = addressesOf(letter, AllowedDomains);
      const { company, runId, uncertainAt } = attempt;
      const messageId = this.messageId(company.id, runId);
      const done = (remark: Message | undefined): Outcome => ({
        type: 'done',
        reason: sentences(warning, remark),
        tellAdmins: warning !== undefined,
      });

      let remark: Message | undefined;
      if (uncertainAt !== undefined) {
        // Read before the look-up: if the process is suspended in between, an old answer must not count as recent.
        const now = clock.now();
        const found = await requests.run(company.id, () => lookUp(messageId, attempt.startedAt, uncertainAt));
        if (Array.isArray(found)) attempt.record?.({ recipients: asLogged(listed, found) });
        const next = resolveUncertainty({
          answer: Array.isArray(found) ? 'accepted' : found,
          uncertainAt,
          reason: attempt.reason ?? '',
          memo: attempt.memo,
          now,
          logWait: LogWaitMinutes * MINUTE,
          lastSuccessAt: channel.lastSuccessAt(),
        });
        if (next.type === 'done') return done(say('mail.found-in-logs'));
        if (next.type !== 'send') return next;
        remark = next.remark;
      }

      attempt.begin();
      const written = await letter.compose();
      const content = { ...written, replyTo, html: written.html && withLogo(written.html, company) };
      try {
        using _turn = await takeTurn(requests, company.id, stopping);
        await channel.send(everyone(addressees).join(), () =>
          mailgun.send(messageId, addressees, content, () => attempt.begin()),
        );
        return done(remark);
      } catch (error) {
        if (error instanceof MailFailed) return tryLater(error, attempt.startedAt);
        if (error instanceof ChannelDown) return waitFor(error);
        throw error;
      }
    },
  };
}

function outcomeUnknown({ reason }: UnknownOutcome): Message {
  return say('mail.outcome-unknown', { cause: reason });
}

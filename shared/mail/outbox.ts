import { outcomeOfError } from '../engine/settlement.ts';
import type { WatchServices } from '../engine/watch/services.ts';
import type { Digest, WatchState } from '../engine/watch/state.ts';
import { toMessage } from '../faults.ts';
import { inEnglish } from '../messages/message.ts';
import type { Mailer } from './mailer.ts';

export type OutboxServices = Pick<WatchServices, 'settings' | 'clock' | 'telemetry' | 'stateBlob'> & {
  mailer: Mailer;
};

/** Sends digests straight to Mailgun, since SQL and its mail queue may be what is down. Saves `state` on the way. */
export async function sendOutbox(services: OutboxServices, state: WatchState): Promise<void> {
  for (const digest of state.outbox.filter(({ retryAt }) => retryAt <= services.clock.now())) {
    if (await send(services, state, digest)) state.outbox = state.outbox.filter((other) => other !== digest);
  }
}

/** Resolves to whether the digest is finished with. */
async function send(services: OutboxServices, state: WatchState, digest: Digest): Promise<boolean> {
  const { settings, clock, mailer, stateBlob, telemetry } = services;
  const { uncertainAt, memo } = digest;
  const attempt = { ...digest, uncertainAt, memo, reason: undefined, company: { id: '' }, begin() {} };
  const letter = {
    recipients: settings.Scheduler.AlertRecipients.join(','),
    field: 'Scheduler__AlertRecipients',
    async compose() {
      // Should the process die while sending, the next tick looks the digest up first.
      digest.uncertainAt = clock.now();
      await stateBlob.save(state);
      return digest.content;
    },
  };
  const outcome = await mailer
    .deliver(attempt, letter)
    .catch((error: unknown) => outcomeOfError(error, clock.now(), settings.Scheduler));

  if (outcome.type === 'done') {
    telemetry.log('INFO', `Digest sent: ${digest.content.subject}`);
    return true;
  }
  const why = 'reason' in outcome && outcome.reason ? `: ${inEnglish(toMessage(outcome.reason))}` : ' yet';
  telemetry.log('ERROR', `Digest not sent${why}`);
  digest.uncertainAt = 'uncertain' in outcome && outcome.uncertain ? clock.now() : uncertainAt;
  digest.memo = outcome.memo ?? memo;
  if (outcome.type === 'wait') digest.retryAt = outcome.until;
  return outcome.type === 'failed';
}

import { setTimeout as delay, setImmediate } from 'node:timers/promises';
import { type Company, serverOf } from '../platform/company.ts';
import { SECOND } from '../platform/time/clock.ts';
import { secretsInUse } from '../settings/settings.ts';
import { nextTick } from './wake-ups.ts';
import type { WatchServices } from './watch/services.ts';

/** The host takes no invocation until the app has started. */
const WAIT_AT_MOST = 2 * SECOND;
/** Enough for V8 to compile the code that writes a mail, which is several times slower until then. */
const REHEARSALS = 100;

/** Reads the secrets, connects and rehearses, so that the first mails wait for none of it. The tick reports what fails. */
export async function warmUp(
  { settings, secrets, store, clock }: Pick<WatchServices, 'settings' | 'secrets' | 'store' | 'clock'>,
  reachMailgun: () => Promise<unknown>,
  writeSampleMail: (company: Company, now: number) => unknown,
): Promise<void> {
  async function rehearse(company: Company): Promise<void> {
    nextTick(settings.Scheduler, clock.now());
    for (let round = 0; round < REHEARSALS; round += 1) {
      await writeSampleMail(company, clock.now());
      await setImmediate();
    }
  }

  const oneOnEachServer = new Map(settings.companies.map((company) => [serverOf(company), company]));
  const ready = Promise.allSettled([
    ...secretsInUse(settings).map((name) => secrets.get({ name })),
    reachMailgun(),
    ...settings.companies.slice(0, 1).map(rehearse),
    // A connection for the tick, and one for the drain that it starts.
    ...oneOnEachServer.values().flatMap((company) => [1, 2].map(() => store.peek(company, clock.now()))),
  ]);
  await Promise.race([ready, delay(WAIT_AT_MOST, undefined, { ref: false })]);
}

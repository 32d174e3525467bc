import type { App } from '../../app.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { reasonParameters } from '../../platform/sql/reasons.ts';
import { SECOND, sleep } from '../../platform/time/clock.ts';
import { toUtcText } from '../../platform/time/wall-time.ts';
import { readItems, type Summary, summarise } from '../items.ts';

type Services = Pick<App, 'sql' | 'clock' | 'store'>;

const POLL_INTERVAL = SECOND;

export async function setPaused(app: Services, company: Company, paused: boolean, reason: Message) {
  const now = toUtcText(app.clock.now());
  await app.sql.call(company, 'OPS_SET_PAUSED', { paused, now, ...reasonParameters(reason) });
}

/** What the Windows worker would repeat or never see: work that we have begun, and mail in our queue. */
export async function unfinished(app: Services, company: Company): Promise<Summary[]> {
  const { items } = await readItems(app, company, { scope: 'held' });
  return items
    .filter(({ mail, run, phase }) => mail ?? (phase !== 'due' || run?.uncertain_at !== undefined))
    .map(summarise);
}

export interface WaitOptions {
  ms: number;
  onWait(left: Summary[], paused: boolean): void;
}

/**
 * Resolves to what is left unfinished. A paused company retries and sends nothing, so with `wait` the pause
 * comes at the first moment when nothing is unfinished, or when the time is up.
 */
export async function pause(app: Services, company: Company, operator: string, wait?: WaitOptions) {
  const deadline = app.clock.now() + (wait?.ms ?? 0);
  async function waitWhile(paused: boolean, willEnd: (item: Summary) => boolean): Promise<Summary[]> {
    for (;;) {
      const left = await unfinished(app, company);
      if (!left.some(willEnd) || app.clock.now() >= deadline) return left;
      wait?.onWait(left, paused);
      await sleep(POLL_INTERVAL);
    }
  }

  if (wait && !(await app.store.peek(company, app.clock.now())).paused) await waitWhile(false, () => true);
  await setPaused(app, company, true, say('work.paused-by', { operator }));
  return { unfinished: await waitWhile(true, ({ phase }) => phase === 'running' || phase === 'unwritten') };
}

import { CronExpressionParser } from 'cron-parser';
import { createApp } from '../../shared/app.ts';
import { messageOf } from '../../shared/faults.ts';
import type { Company } from '../../shared/platform/company.ts';
import { type Level, logOnly } from '../../shared/platform/telemetry/telemetry.ts';
import { DAY, HOUR } from '../../shared/platform/time/clock.ts';
import { readSettings } from '../../shared/settings/settings.ts';
import type { Sandbox } from '../sandbox.ts';
import { recipientsOf } from '../services/mailgun/mail.ts';
import { startWakeUpQueue } from './wake-up-queue.ts';

/** Ticks and wake-ups. A series that repeats every minute would otherwise keep the demo busy for hours. */
export const MOST_INVOCATIONS = 50_000;
/** The longest time without a tick. It is over a day, since a tick prunes old records only after a whole day. */
const LONGEST_GAP = DAY + HOUR;

interface SimulationOptions {
  from: number;
  until: number;
  /** Called before the clock moves on, while the app is idle. */
  beforeJump: (to: number) => Promise<void>;
  onLog: (level: Level, message: string) => void;
}

/** The times at which the host's timer fires. */
export function timerSchedule(schedule: string) {
  const from = (currentDate: number) => CronExpressionParser.parse(schedule, { currentDate, tz: 'UTC' });
  return {
    after: (instant: number) => from(instant).next().getTime(),
    before: (instant: number) => from(instant).prev().getTime(),
  };
}

/**
 * Runs the app from one moment to another. The clock runs at its usual speed while the app works, and jumps while
 * it is idle. Resolves to whether it got to the end within `MOST_INVOCATIONS`.
 * The app runs in this process: in a host, each of a year's many calls would wait for another process.
 */
export async function simulate(sandbox: Sandbox, options: SimulationOptions): Promise<boolean> {
  const { from, until, beforeJump, onLog } = options;
  const { clock, mailgun } = sandbox;
  await using running = new AsyncDisposableStack();
  const { url, held } = running.adopt(await startWakeUpQueue(sandbox.certificate, clock), ({ close }) =>
    close(),
  );
  const settings = readSettings({ ...sandbox.settings(), AzureWebJobsStorage__queueServiceUri: url });
  const app = createApp(settings, logOnly(onLog), sandbox.hostServices);
  running.defer(() => app.close());
  const [company] = settings.companies as [Company];
  const ticks = timerSchedule(settings.Scheduler.Schedule);
  let lastTick = from;
  /** When something first happened that belongs in the administrators' digest. */
  let newsAt: number | undefined;
  let blocked = '';
  mailgun.onMail = (mail) => {
    if (recipientsOf(mail).some((address) => mailgun.bouncing.has(address))) newsAt ??= clock.now();
  };

  /** Skips the ticks that would have no work to start, no digest to send and nothing to prune. */
  async function nextTick(): Promise<number> {
    const { lanes, notices } = await app.store.peek(company, clock.now(), 1);
    const blockedBefore = blocked;
    blocked = [...lanes].flatMap(([lane, { blockedReason }]) => (blockedReason ? lane : [])).join();
    if (notices.length > 0 || blocked !== blockedBefore) newsAt ??= clock.now();

    const unannounced = [...lanes].flatMap(([lane, { wakeAt = Infinity }]) =>
      held.some((wakeUp) => wakeUp.lane === lane && wakeUp.at <= wakeAt) ? [] : wakeAt,
    );
    const forWork = ticks.before(Math.min(...unannounced, lastTick + LONGEST_GAP));
    const forNews = newsAt === undefined ? Infinity : ticks.after(newsAt);
    return Math.max(ticks.after(lastTick), Math.min(forWork, forNews));
  }

  // A later tick finds the work again.
  const logged = (error: unknown) => onLog('ERROR', messageOf(error));

  await clock.advance(from - clock.now());
  await app.tick();
  for (let invocations = 1; invocations < MOST_INVOCATIONS; invocations += 1) {
    const wakeAt = held[0]?.at ?? Infinity;
    if (wakeAt > clock.now()) {
      const tickAt = await nextTick();
      const next = Math.min(tickAt, wakeAt, until);
      await beforeJump(next);
      await clock.advance(Math.max(0, next - clock.now()));
      if (tickAt > until && wakeAt > until) return true;
      if (tickAt <= wakeAt) {
        [lastTick, newsAt] = [clock.now(), undefined];
        await app.tick().catch(logged);
        continue;
      }
    }
    const due = held.shift();
    if (due) await app.answer(JSON.parse(due.text)).catch(logged);
  }
  return false;
}

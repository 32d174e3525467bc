import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Temporal } from 'temporal-polyfill';
import { Fault, messageOf } from '../../shared/faults.ts';
import { type Message, say } from '../../shared/messages/message.ts';
import { type Clock, sleep } from '../../shared/platform/time/clock.ts';
import { showWallTime, toInstant, toWallTime, type WallTime } from '../../shared/platform/time/wall-time.ts';
import type { Host } from '../host/host.ts';
import { addSampleCompany } from '../sample/company.ts';
import { SANDBOX_ZONE, startSandbox } from '../sandbox.ts';
import { readDataFile } from './data-file.ts';
import { consoleSettings } from './easy-auth.ts';
import { startFront } from './front.ts';
import { explainLeftAlone } from './left-alone.ts';
import { keepIfReplaced, saveResults } from './results.ts';
import { Runs } from './runs.ts';
import { MOST_INVOCATIONS, simulate, timerSchedule } from './simulation.ts';
import { loadSiteData } from './site-data.ts';

export interface DemoOptions {
  data?: string | undefined;
  at?: WallTime | undefined;
  until?: WallTime | undefined;
  out: string;
  serve?: boolean | undefined;
  onLog: (line: Message | string) => void;
}

const MOST_EXPLAINED = 20;
const MOST_YEARS = 5;
/** Mailgun takes mail for this address and then bounces it. */
const BOUNCING = 'bounce@example.com';

/**
 * Runs the app on the sample company, for one tick or until a later time.
 * With `serve`, it then runs on until it is disposed of.
 */
export async function startDemo({ data: file, at = thisMinute(), until, out, serve, onLog }: DemoOptions) {
  checkTimes(at, until);
  const site = file === undefined ? undefined : await readDataFile(file);
  await mkdir(out, { recursive: true });
  const copy = file && (await keepIfReplaced(file, out));
  if (copy) onLog(say('demo.kept-copy', { file, copy }));

  await using starting = new AsyncDisposableStack();
  const sandbox = starting.adopt(await startSandbox({ direct: true }), ({ close }) => close());
  const { clock, mailgun } = sandbox;
  mailgun.bouncing.add(BOUNCING);
  const data = await addSampleCompany(sandbox, at, site?.events);
  if (site) await loadSiteData(sandbox, data, site);

  const runs = new Runs();
  const wallNow = () => toWallTime(clock.now(), SANDBOX_ZONE);
  let hadErrors = false;

  /** Resolves to the file that has the app's log, which is too long to print. */
  async function runUntil(end: WallTime): Promise<string> {
    const log: string[] = [];
    let month = at.slice(0, 7);
    const finished = await simulate(sandbox, {
      from: toInstant(at, SANDBOX_ZONE),
      until: toInstant(end, SANDBOX_ZONE),
      async beforeJump(to) {
        const next = toWallTime(to, SANDBOX_ZONE).slice(0, 7);
        if (next <= month) return;
        await runs.collect(data);
        onLog(say('demo.month-over', { month: month.replace('-', '/'), count: mailgun.received.length }));
        month = next;
      },
      onLog(level, message) {
        hadErrors ||= level === 'ERROR';
        log.push(`${showWallTime(wallNow())} [${level}] ${message}\n`);
      },
    });
    if (!finished) {
      hadErrors = true;
      onLog(say('demo.stopped', { time: showWallTime(wallNow()), most: MOST_INVOCATIONS }));
    }
    const logFile = join(out, 'demo.log');
    await writeFile(logFile, log.join(''));
    return logFile;
  }

  async function startHost(): Promise<Host> {
    const host = await sandbox.startHost({
      env: serve ? consoleSettings : {},
      onLog(level, line) {
        hadErrors ||= level === 'error' || line.startsWith('[ERROR]');
        onLog(line);
      },
    });
    // Ctrl+C reaches the host too, which may be gone already.
    starting.defer(() => (serve ? host.kill() : host.stop()));
    return host;
  }

  let host: Host | undefined;
  let logFile: string | undefined;
  if (until) logFile = await runUntil(until);
  else {
    host = await startHost();
    await clock.set(at);
    await host.fireTimer();
    await host.idle();
  }
  await runs.collect(data);
  const result = await saveResults(data, runs, mailgun.received, out, { dated: until !== undefined });
  const explained = await explainLeftAlone(sandbox, result.leftAlone.slice(0, MOST_EXPLAINED));

  let urls;
  if (serve) {
    host ??= await startHost();
    urls = starting.adopt(await startFront(host.httpUrl, mailgun.received), ({ close }) => close()).urls;
    const stopping = starting.adopt(new AbortController(), (controller) => controller.abort());
    void fireOnSchedule(host, clock, stopping.signal, onLog, { atOnce: until !== undefined });
  }
  const running = starting.move();
  return {
    result: { ...result, clean: result.clean && !hadErrors, logFile },
    explained,
    urls,
    [Symbol.asyncDispose]: () => running.disposeAsync(),
  };
}

function checkTimes(at: WallTime, until: WallTime | undefined): void {
  const refused = (reason: Message) => new Fault('item', reason);
  if (at < '1970' || at >= '3000') throw refused(say('demo.year-out-of-range', { at: showWallTime(at) }));
  if (!until) return;
  const times = { until: showWallTime(until), at: showWallTime(at) };
  if (until < at) throw refused(say('demo.until-too-early', times));
  if (Temporal.PlainDateTime.compare(until, Temporal.PlainDateTime.from(at).add({ years: MOST_YEARS })) > 0)
    throw refused(say('demo.until-too-late', { ...times, years: MOST_YEARS }));
}

async function fireOnSchedule(
  host: Host,
  clock: Clock,
  stopping: AbortSignal,
  onLog: DemoOptions['onLog'],
  { atOnce }: { atOnce: boolean },
) {
  const ticks = timerSchedule(host.functions.find(({ trigger }) => trigger.schedule)?.trigger.schedule ?? '');
  for (let next = atOnce ? 0 : ticks.after(clock.now()); ; next = ticks.after(Math.max(next, clock.now()))) {
    await sleep(next - clock.now(), stopping);
    if (stopping.aborted) return;
    await host.fireTimer().catch((error: unknown) => onLog(`[ERROR] ${messageOf(error)}`));
  }
}

function thisMinute(): WallTime {
  return `${toWallTime(Date.now(), SANDBOX_ZONE).slice(0, 16)}:00.000`;
}

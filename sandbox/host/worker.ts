import { pathToFileURL } from 'node:url';
import { messageOf } from '../../shared/faults.ts';
import { sleep } from '../../shared/platform/time/clock.ts';
import { sandboxCredential } from '../services/credential.ts';
import { Activity } from './activity.ts';
import { type AppFunction, supplyCore } from './core.ts';
import { readHostSettings } from './host-settings.ts';
import { serveHttp } from './http-listener.ts';
import type { Log, Started, WorkerMessage } from './protocol.ts';
import { queueListener } from './queue-listener.ts';

interface AppModule {
  useSurroundings(hostServices: object): unknown;
}

const IDLE_CHECK_MS = 50;
const TIMER_INPUT = { json: '{"Schedule":{"AdjustForDST":true},"ScheduleStatus":null,"IsPastDue":false}' };

const tellParent = (message: WorkerMessage) => process.send?.(message);
const log: Log = (level, message) => tellParent({ level, message });

const core = supplyCore(log);
const invocations = new Activity();
/** What the app does outside invocations. As in the real host, a shutdown does not wait for it. */
const background = new Activity();
const stopping = new AbortController();
let functions: AppFunction[] = [];
let listeners: ReturnType<typeof queueListener>[] = [];
let lastTick: Promise<unknown> = Promise.resolve();
let clockOffsetMs = 0;

const withTrigger = (type: string) => functions.filter(({ trigger }) => trigger.type === type);

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Of an app that throws before it registers a function, the real worker logs one line and reports success. */
async function load(mainFile: string): Promise<AppModule | undefined> {
  try {
    return (await import(pathToFileURL(mainFile).href)) as AppModule;
  } catch (error) {
    if (core.index().length > 0) throw error;
    log('error', `Worker was unable to load entry point: ${messageOf(error).split('\n')[0]}`);
    return undefined;
  }
}

const commands = {
  async start(appRoot: string, pollQueues: boolean): Promise<Started> {
    const { mainFile, queues, http } = await readHostSettings(appRoot);
    const cpuBefore = cpuMs();
    const app = await load(mainFile);
    const loadCpuMs = cpuMs() - cpuBefore;
    functions = core.index();
    await app?.useSurroundings({
      clock: { now: () => Date.now() + clockOffsetMs },
      credential: sandboxCredential,
      vaultOptions: { disableChallengeResourceVerification: true },
      onBackgroundJob: (job: Promise<void>) => void background.track(job),
    });
    await core.runHooks('appStart');

    const httpUrl = await serveHttp(withTrigger('httpTrigger'), http.routePrefix, invocations);
    const context = { settings: queues, invocations, log };
    if (pollQueues) listeners = withTrigger('queueTrigger').map((target) => queueListener(target, context));
    for (const listener of listeners) void listener.listen(stopping.signal);
    return { functions, httpUrl, loadCpuMs };
  },

  setClockOffset(ms: number) {
    clockOffsetMs = ms;
  },

  async fireTimer() {
    const timers = withTrigger('timerTrigger');
    if (timers.length === 0) throw new Error('The app has no timer function.');
    // Runs of a timer never overlap.
    const tick = lastTick.then(() => Promise.all(timers.map((timer) => timer.invoke(TIMER_INPUT))));
    lastTick = tick.catch(() => undefined);
    await invocations.track(tick);
  },

  async deliver(queue: string, text: string) {
    const target = withTrigger('queueTrigger').find(({ trigger }) => trigger.queueName === queue);
    if (!target) throw new Error(`The app has no function for the queue ${queue}.`);
    await invocations.track(target.invoke({ string: text }));
  },

  async idle() {
    for (;;) {
      const begun = invocations.begun + background.begun;
      await Promise.all([invocations.atMost(0), background.atMost(0)]);
      const waiting = await Promise.all(listeners.map((listener) => listener.hasVisibleMessage()));
      if (!waiting.includes(true) && invocations.begun + background.begun === begun) return;
      await sleep(IDLE_CHECK_MS);
    }
  },

  usage: () => ({ cpuMs: cpuMs(), peakRssBytes: process.resourceUsage().maxRSS * 1024 }),

  /** Resolves once no invocation is running. */
  async stopListening() {
    stopping.abort();
    await invocations.atMost(0);
  },

  terminate: () => core.runHooks('appTerminate'),
};

/** What the parent can ask of this process. */
export type Commands = typeof commands;
export type CommandMessage = { id: number; name: keyof Commands; args: unknown[] };

async function obey({ id, name, args }: CommandMessage): Promise<void> {
  try {
    const command = commands[name] as (...args: unknown[]) => unknown;
    tellParent({ id, result: await command(...args) });
  } catch (error) {
    tellParent({ id, error: messageOf(error) });
  }
}

process.on('message', (message) => void obey(message as CommandMessage));
process.on('disconnect', () => process.exit());

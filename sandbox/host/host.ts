import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { messageOf } from '../../shared/faults.ts';
import { entryPath } from '../../shared/platform/package-files.ts';
import { SECOND, sleep } from '../../shared/platform/time/clock.ts';
import type { Log, WorkerMessage } from './protocol.ts';
import type { CommandMessage, Commands } from './worker.ts';

export interface HostOptions {
  /** The folder that holds the app's package.json and host.json. */
  appRoot: string;
  /** The worker's whole environment. It inherits nothing, so no real setting can reach the sandbox. */
  env: Record<string, string>;
  clockOffsetMs: number;
  /** False for a caller that hands over each message itself, with `deliver`. */
  pollQueues?: boolean;
  /** Gets the app's log, and each line that the worker prints. */
  onLog: Log;
}

/** A call that needs the worker's answer rejects if the worker ends first, and waits while it is frozen. */
export type Host = Awaited<ReturnType<typeof startHost>>;

const INVOCATIONS_GRACE = 10 * SECOND;
const TERMINATE_GRACE = 5 * SECOND;

/** Runs a Functions app in a process of its own. Rejects if a function cannot be served, or an appStart hook fails. */
export async function startHost(options: HostOptions) {
  const { child, pid, ask, kill } = await spawnWorker(options);
  const started = await ask('setClockOffset', options.clockOffsetMs)
    .then(() => ask('start', resolve(options.appRoot), options.pollQueues ?? true))
    .catch(async (error: unknown) => {
      await kill();
      throw error;
    });
  return {
    ...started,
    pid,
    /** Runs the timer functions once, and rejects if one fails. */
    fireTimer: () => ask('fireTimer'),
    /** Runs a queue's function on one message, and rejects if it fails. */
    deliver: (queue: string, text: string) => ask('deliver', queue, text),
    /** Resolves once no invocation or background job is running and no queue has a visible message. */
    idle: () => ask('idle'),
    setClockOffset: (ms: number) => ask('setClockOffset', ms),
    usage: () => ask('usage'),
    /** Waits up to 10 s for invocations, which are told nothing. Then gives the appTerminate hooks 5 s, and ends the worker. */
    async stop() {
      if (!child.connected) return;
      const quiet = new AbortController();
      const stopWaiting = () => quiet.abort();
      ask('stopListening').then(stopWaiting, stopWaiting);
      await sleep(INVOCATIONS_GRACE, quiet.signal);
      const deadline = setTimeout(() => void kill(), TERMINATE_GRACE);
      await ask('terminate').catch((error) => options.onLog('error', `appTerminate: ${messageOf(error)}`));
      clearTimeout(deadline);
      await kill();
    },
    kill,
    freeze: () => void child.kill('SIGSTOP'),
    thaw: () => void child.kill('SIGCONT'),
  };
}

async function spawnWorker({ appRoot, env, onLog }: HostOptions) {
  const child = spawn(process.execPath, [entryPath('host-worker')], {
    cwd: appRoot,
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  await once(child, 'spawn');
  if (!child.pid || !child.stdout || !child.stderr) throw new Error('The Functions worker did not start.');
  createInterface(child.stdout).on('line', (line) => onLog('information', line));
  createInterface(child.stderr).on('line', (line) => onLog('error', line));

  const unanswered = new Map<number, PromiseWithResolvers<unknown>>();
  let nextId = 0;
  child.on('message', (message: WorkerMessage) => {
    if ('level' in message) return onLog(message.level, message.message);
    const answer = unanswered.get(message.id);
    unanswered.delete(message.id);
    if ('error' in message) answer?.reject(new Error(message.error));
    else answer?.resolve(message.result);
  });

  // A frozen worker cannot notice that its parent has gone.
  const killNow = () => child.kill('SIGKILL');
  process.once('exit', killNow);
  const ended = new Promise<Error>((resolve) => {
    child.once('exit', (code, signal) => {
      process.off('exit', killNow);
      const error = new Error(`The Functions worker has ended (${signal ?? `exit code ${code}`}).`);
      for (const answer of unanswered.values()) answer.reject(error);
      resolve(error);
    });
  });

  function ask<Name extends keyof Commands>(name: Name, ...args: Parameters<Commands[Name]>) {
    const answer = Promise.withResolvers<unknown>();
    const message: CommandMessage = { id: nextId++, name, args };
    unanswered.set(message.id, answer);
    child.send(message, (error) => error && void ended.then(answer.reject));
    return answer.promise as Promise<Awaited<ReturnType<Commands[Name]>>>;
  }

  async function kill() {
    killNow();
    await ended;
  }

  return { child, pid: child.pid, ask, kill };
}

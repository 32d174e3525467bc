import { fork } from 'node:child_process';
import { once } from 'node:events';
import { memoryShares } from '../../engine/memory.ts';
import { takeTurn } from '../../engine/take-turn.ts';
import { Fault, messageOf } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { FairLimit } from '../../platform/fair-limit.ts';
import { entryPath } from '../../platform/package-files.ts';
import { MINUTE, SECOND } from '../../platform/time/clock.ts';
import type { RenderedReport, RenderJob, RenderOutcome, RenderRequest } from './job.ts';

export interface RenderLimits {
  /** All the memory that the render process may hold. */
  memoryMb?: number;
  deadlineMs?: number;
  signal?: AbortSignal;
}

/** One at a time in the whole process: the plan has one core, and a render may take the renderer's whole share. */
const renders = new FairLimit(1);

export function takeRenderTurn(company: string, giveUp: AbortSignal): Promise<Disposable> {
  return takeTurn(renders, company, giveUp);
}

/**
 * Renders the spooled rows in a process of its own, which has ended by the time this settles.
 * Bad data, a crash, the memory cap and the deadline are `item` faults; an abort throws the signal's reason.
 */
export async function renderReport(request: RenderRequest, limits?: RenderLimits): Promise<RenderedReport> {
  const [result] = await renderEach([request], limits);
  if (!result || result instanceof Fault) throw result;
  return result;
}

/** As `renderReport`, but starts one process for all, and gives each `item` fault in the place of its report. */
export async function renderEach(
  requests: RenderRequest[],
  limits: RenderLimits = {},
): Promise<(RenderedReport | Fault)[]> {
  const { memoryMb = memoryShares.renderer, deadlineMs = 10 * MINUTE, signal } = limits;
  signal?.throwIfAborted();
  if (requests.length === 0) return [];
  const jobs = requests.map(({ spool, formats, ...request }): RenderJob => ({
    ...request,
    sections: spool.sections(),
    formats: [...new Set(formats)],
    directory: spool.directory,
    memoryMb,
  }));
  const deadline = AbortSignal.timeout(deadlineMs);
  const { results, outOfMemory, ending } = await runProcess(
    jobs,
    AbortSignal.any(signal ? [signal, deadline] : [deadline]),
  ).catch((error: unknown) => {
    // `fork` throws some errors at once and emits others. Either kind may clear by itself.
    throw new Fault('passing', say('render.cannot-start', { text: messageOf(error) }), { cause: error });
  });
  if (results.length === jobs.length) return results;
  signal?.throwIfAborted();

  // Only a report that had the process to itself is blamed for its end.
  if (results.length === 0) {
    let reason = say('render.crashed', { ending });
    if (deadline.aborted) reason = say('render.too-slow', { seconds: deadlineMs / SECOND });
    if (outOfMemory || ending.includes('out of memory')) reason = say('render.out-of-memory', { memoryMb });
    results.push(new Fault('item', reason));
  }
  return [...results, ...(await renderEach(requests.slice(results.length), limits))];
}

async function runProcess(jobs: RenderJob[], stop: AbortSignal) {
  // The app's environment and Node flags stay behind: the first holds secrets, the second may open a debugger.
  const child = fork(entryPath('render-worker'), {
    env: {},
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const results: (RenderedReport | Fault)[] = [];
  let outOfMemory = false;
  let stderr = '';
  const kill = () => child.kill('SIGKILL');
  stop.addEventListener('abort', kill);
  child.stderr?.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(0, 1e6)));
  child.on('message', (outcome: RenderOutcome) => {
    if ('outOfMemory' in outcome) outOfMemory = true;
    else if (!outOfMemory)
      results.push('report' in outcome ? outcome.report : new Fault('item', outcome.failure));
    if (outOfMemory || results.length === jobs.length) kill();
  });
  // A job that cannot be delivered means that the process has died, which its exit reports.
  child.once('spawn', () => child.send(jobs, () => undefined));
  try {
    await once(child, 'close');
  } finally {
    stop.removeEventListener('abort', kill);
  }
  // Node prints the source line that threw before the error itself.
  const cause = /^(?:\w*Error(?: \[\w+\])?:|FATAL ERROR:|# Fatal) .{0,500}/m.exec(stderr)?.[0];
  return {
    results,
    outOfMemory,
    ending: [child.signalCode ?? `exit code ${child.exitCode}`, cause].filter(Boolean).join(': '),
  };
}

import { Fault, messageOf } from '../faults.ts';
import { inEnglish } from '../messages/message.ts';
import { type Company, serverOf } from '../platform/company.ts';
import type { Level } from '../platform/telemetry/telemetry.ts';
import { Drain, type WorkContext } from './drain.ts';
import { laneTitle, logFor } from './log.ts';
import type { Lane } from './model.ts';
import { describeRestore } from './progress.ts';
import { describeUnusable } from './unusable.ts';

/** Does all that is due for one company, without queues. Resolves to whether nothing failed or was left waiting. */
export async function runOnce(context: WorkContext, company: Company, lanes: Lane[]): Promise<boolean> {
  const { store, clock, telemetry } = context;
  const log = (level: Level, message: string) => logFor(telemetry, company, level, message);
  log('INFO', `=== DB ${company.databases.company} on ${serverOf(company)} ===`);
  try {
    const { paused, restore, unusable, sharing } = await store.peek(company, clock.now(), 1);
    if (restore) throw new Fault('channel', describeRestore(company, restore));
    if (paused) {
      log('WARN', `Paused. To start it: tserp-scheduler resume --company ${company.id}`);
      return true;
    }
    // As a tick would, this gives new events their owners.
    if (sharing) await store.peek(company, clock.now(), 0, { configure: true });
    for (const event of unusable) log('ERROR', inEnglish(describeUnusable(event)));
    let clean = unusable.length === 0;
    for (const lane of lanes) clean = (await emptyLane(context, company, lane)) && clean;
    // The peek sees how far the drains came.
    await store.peek(company, clock.now());
    await store.seen.save(company);
    return clean && !context.stopping.aborted;
  } catch (error) {
    log('ERROR', messageOf(error));
    return false;
  }
}

async function emptyLane(context: WorkContext, company: Company, lane: Lane): Promise<boolean> {
  const log = (message: string) =>
    logFor(context.telemetry, company, 'INFO', `${laneTitle(lane.name)}: ${message}`);
  let clean = true;
  for (let first = true; ; first = false) {
    const { end, claimed, failed, deferred, notBefore } = await new Drain(context, company, lane).run();
    clean &&= failed + deferred === 0;
    if (end === 'busy') log('another scheduler instance is running.');
    else if (first && claimed === 0) log('no rows.');
    if (claimed === deferred || notBefore !== undefined) return clean;
  }
}

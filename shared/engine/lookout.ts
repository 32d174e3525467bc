import { Fault, messageOf } from '../faults.ts';
import { type Company, serverOf } from '../platform/company.ts';
import { MINUTE, SECOND, sleep } from '../platform/time/clock.ts';
import type { WorkContext } from './drain.ts';
import { logFor } from './log.ts';
import type { LaneName } from './model.ts';
import type { CompanyStatus, NewWork } from './store.ts';
import { nextTick, WAIT_IN_PLACE, type WakeUps } from './wake-ups.ts';

/** For work that no invocation waits for. Neither may throw. */
interface Background {
  /** Answers a wake-up in this process. */
  answer(company: Company, lane: LaneName, at: number): void;
  run(name: string, job: () => Promise<void>): void;
}

/** A queue would add up to a second. Tasks take it all the same: a host that scales in waits only for invocations. */
const STARTED_HERE = new Set<LaneName>(['notify', 'mail']);
/** A company's looks take at most one part in this many of the time. */
const REST_PER_LOOK = 20;
/** On average, for all the companies on a server. */
const LOOKS_AT_ONCE = 4;
/** The tick's other work waits this long for mail that it has started, which needs the same processor. */
const HEAD_START = 150;
const LONGEST_REST = 5 * MINUTE;
const LONGEST_REST_AFTER_FAILURE = MINUTE;

interface Watch {
  until: number;
  warned: boolean;
  /** What each lane was last woken for, and how many looks in a row have found it since. */
  woken: Map<LaneName, { work: string; sightings: number }>;
}

export type Lookout = ReturnType<typeof createLookout>;

/**
 * Looks for new and moved work between ticks. Only the process that ran the last tick looks, and the host runs the
 * timer on one instance, so no lease is needed. Whatever a look misses, the next tick finds.
 */
export function createLookout(
  { store, clock, settings, telemetry, stopping }: WorkContext,
  companies: Company[],
  wakeUps: WakeUps,
  background: Background,
) {
  const period = settings.LookSeconds * SECOND;
  const watches = new Map<string, Watch>();

  async function keepLooking(company: Company, watch: Watch): Promise<void> {
    const onServer = companies.filter((other) => serverOf(other) === serverOf(company));
    const restPerLook = Math.max(REST_PER_LOOK, onServer.length / LOOKS_AT_ONCE);
    let [rest, lastCost, failures] = [period, 0, 0];

    /** At most once from tick to tick. */
    function warn(text: string): void {
      if (watch.warned || stopping.aborted) return;
      watch.warned = true;
      logFor(telemetry, company, 'WARN', `The look for new work ${text}`);
    }

    // Spread over the period, a server's companies need few connections.
    await sleep((rest * (onServer.indexOf(company) + 1)) / onServer.length, stopping);
    while (!stopping.aborted && clock.now() < watch.until) {
      const began = performance.now();
      try {
        wakeFor(company, watch, await store.look(company, clock.now(), rest));
        const cost = performance.now() - began;
        // One slow look may only have had to sign in.
        rest = Math.max(period, Math.min(restPerLook * Math.min(cost, lastCost), LONGEST_REST));
        [lastCost, failures] = [cost, 0];
        if (rest > 2 * period)
          warn(`takes ${Math.round(cost)} ms, so it runs every ${Math.round(rest / SECOND)} s`);
        await sleep(began + rest - performance.now(), stopping);
      } catch (error) {
        if (!(error instanceof Fault && error.kind === 'passing')) {
          warn(`stops until the next tick: ${messageOf(error)}`);
          break;
        }
        // A pooled connection may have died while idle, which is no outage.
        if (failures > 0) warn(`is failing, so it runs less often: ${messageOf(error)}`);
        await sleep(Math.min(period * 2 ** failures++, LONGEST_REST_AFTER_FAILURE), stopping);
      }
    }
    watches.delete(company.id);
  }

  function wakeFor(company: Company, watch: Watch, found: NewWork[]): void {
    const before = watch.woken;
    watch.woken = new Map();
    for (const { lane, dueAt, pkid } of found) {
      const work = `${dueAt} ${pkid}`;
      const last = before.get(lane);
      const sightings = last?.work === work ? last.sightings + 1 : 1;
      watch.woken.set(lane, { work, sightings });
      // Work that stays cannot be claimed yet. It is tried at the 1st, 2nd, 4th, 8th… look that finds it.
      if (!Number.isInteger(Math.log2(sightings)) || wakeUps.isComing(company, lane, dueAt)) continue;
      if (startsHere(lane, dueAt)) background.answer(company, lane, dueAt);
      else background.run('look', () => wakeUps.wake(company, lane, dueAt));
    }
  }

  function startsHere(lane: LaneName, at: number): boolean {
    return STARTED_HERE.has(lane) && at <= clock.now() + WAIT_IN_PLACE && !stopping.aborted;
  }

  return {
    /** Starts the mail that a tick has just found due, and looks at the company until the next tick. */
    async watch(company: Company, { lanes }: CompanyStatus): Promise<void> {
      if (period === 0) return;
      let started = false;
      for (const [lane, { wakeAt = Infinity }] of lanes) {
        if (!startsHere(lane, wakeAt) || wakeUps.isComing(company, lane, wakeAt)) continue;
        background.answer(company, lane, wakeAt);
        started = true;
      }
      if (started) await sleep(HEAD_START, stopping);

      // The margin lets a tick that is a little late carry on with no gap.
      const renewal = { until: nextTick(settings, clock.now()) + WAIT_IN_PLACE, warned: false };
      const current = watches.get(company.id);
      if (current) return void Object.assign(current, renewal);
      const watch: Watch = { ...renewal, woken: new Map() };
      watches.set(company.id, watch);
      void keepLooking(company, watch);
    },
  };
}

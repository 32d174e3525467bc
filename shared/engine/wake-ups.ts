import { CronExpressionParser } from 'cron-parser';
import { z } from 'zod';
import { Fault, messageOf } from '../faults.ts';
import type { Company } from '../platform/company.ts';
import { MINUTE, SECOND, sleep } from '../platform/time/clock.ts';
import { Drain, laneHold, type WorkContext } from './drain.ts';
import { laneTitle, logFor } from './log.ts';
import { type Lane, type LaneName, laneNames } from './model.ts';
import type { CompanyStatus } from './store.ts';

/** A queue message. It says only "look now", so a lost or repeated one is harmless. */
export const wakeUpSchema = z.object({
  company: z.string(),
  lane: z.enum(laneNames),
  at: z.iso.datetime(),
  traceParent: z.string().optional(),
});

export type SendWakeUp = (wakeUp: z.output<typeof wakeUpSchema>, delaySeconds: number) => Promise<void>;

/** A wake-up arrives this early and sleeps the rest, which hides the queue's polling. */
const ARRIVE_EARLY = 3 * SECOND;
/** Work due this soon is waited for in place. */
export const WAIT_IN_PLACE = 5 * SECOND;
const STAY_AT_MOST = 4 * MINUTE;

export function nextTick({ Schedule }: WorkContext['settings'], now: number): number {
  // A tick can fire just before its time, and must not take itself for the next.
  const currentDate = now + WAIT_IN_PLACE;
  return CronExpressionParser.parse(Schedule, { currentDate, tz: 'UTC' }).next().getTime();
}

/** A wake-up that this process is answering, and when it drains next. */
interface Turn {
  company: Company;
  lane: LaneName;
  at: number;
}

export type WakeUps = ReturnType<typeof createWakeUps>;

/** Keeps each lane drained on time, by a chain of queue messages that every tick starts afresh. */
export function createWakeUps(context: WorkContext, send: SendWakeUp) {
  const { store, clock, settings, telemetry, stopping } = context;
  const lastPlanned = new Map<string, number>();
  const turns = new Set<Turn>();

  /** Resolves to when the lane next needs a drain. */
  async function drainFrom(company: Company, lane: Lane, turn: Turn): Promise<number | undefined> {
    const stayUntil = clock.now() + STAY_AT_MOST;
    // If this fails, the drain's last look or the next tick sends it again.
    const wakeNow = (other: LaneName) =>
      void wakeUps.wake(company, other, clock.now()).catch(() => undefined);
    // A pooled connection may have died, which is better found out while there is time.
    if (turn.at - clock.now() > SECOND) void store.peek(company, clock.now()).catch(() => undefined);
    await store.seen.load(company);
    let emptyRounds = 0;
    for (let next = turn.at; ; turn.at = next) {
      // A timer can fire a millisecond early.
      await sleep(Math.min(next + 2 - clock.now(), WAIT_IN_PLACE), stopping);
      if (stopping.aborted) return next;
      const { end, claimed, notBefore = 0 } = await new Drain(context, company, lane, wakeNow).run();
      // The other drain plans what follows, unless it has died.
      if (end === 'busy') return later();

      const { lanes } = await store.peek(company, clock.now());
      const fed = lane.feeds && lanes.get(lane.feeds);
      if (lane.feeds && fed?.due && claimed > 0) await wakeUps.wake(company, lane.feeds, clock.now());

      await store.seen.save(company);

      const wakeAt = lanes.get(lane.name)?.wakeAt;
      if (wakeAt === undefined) return undefined;
      next = Math.max(wakeAt, notBefore);
      emptyRounds = claimed > 0 || next > clock.now() ? 0 : emptyRounds + 1;
      // Work is due but cannot be claimed: it waits for another worker's task to end or expire.
      if (emptyRounds > 1) return later();
      const usedItsTurn = (end === 'cut short' && notBefore === 0) || clock.now() > stayUntil;
      if (usedItsTurn || next > clock.now() + WAIT_IN_PLACE) return next;
    }
  }

  /** Rounded, so that duplicate wake-ups choose the same time and only one is sent. */
  function later(): number {
    const hold = laneHold(settings);
    return Math.ceil(clock.now() / hold + 0.5) * hold;
  }

  async function follow(company: Company, lane: LaneName, at: number): Promise<void> {
    // Without this, each tick would add one more chain to a lane that always has work coming.
    const onItsWay = at > clock.now() + WAIT_IN_PLACE && lastPlanned.get(`${company.id} ${lane}`) === at;
    if (!onItsWay && isBeforeNextPlan(at)) await wakeUps.wake(company, lane, at);
  }

  function isBeforeNextPlan(at: number): boolean {
    return at <= nextTick(settings, clock.now()) + MINUTE;
  }

  const wakeUps = {
    /** Sends a wake-up for each lane that will have work by a minute after the next tick. */
    async plan(company: Company, status: CompanyStatus): Promise<void> {
      await Promise.all(
        [...status.lanes].map(async ([lane, { wakeAt }]) => {
          if (wakeAt !== undefined && isBeforeNextPlan(wakeAt)) await wakeUps.wake(company, lane, wakeAt);
        }),
      );
    },

    async wake(company: Company, lane: LaneName, at: number): Promise<void> {
      const wakeUp = {
        company: company.id,
        lane,
        at: new Date(at).toISOString(),
        traceParent: telemetry.traceParent(),
      };
      await send(wakeUp, Math.max(0, Math.floor((at - clock.now() - ARRIVE_EARLY) / SECOND)));
      lastPlanned.set(`${company.id} ${lane}`, at);
    },

    /** Whether a drain is already on its way for work that is due at `at`. */
    isComing(company: Company, lane: LaneName, at: number): boolean {
      const now = clock.now();
      if (at > now && lastPlanned.get(`${company.id} ${lane}`) === at) return true;
      return turns
        .values()
        .some((turn) => turn.company === company && turn.lane === lane && turn.at <= Math.max(at, now));
    },

    /** Handles a wake-up. Throws only if the next one could not be sent, so that the host delivers this one again. */
    async answer(company: Company, lane: Lane, at: number): Promise<void> {
      let next: number | undefined;
      const turn = { company, lane: lane.name, at };
      turns.add(turn);
      try {
        next = await drainFrom(company, lane, turn);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        logFor(telemetry, company, 'ERROR', `${laneTitle(lane.name)} stopped: ${messageOf(error)}`);
        if (error.kind === 'passing') next = clock.now() + laneHold(settings);
      } finally {
        turns.delete(turn);
      }
      if (next !== undefined) await follow(company, lane.name, next);
    },
  };
  return wakeUps;
}

import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { Fault, messageOf } from '../faults.ts';
import { inEnglish } from '../messages/message.ts';
import type { Company } from '../platform/company.ts';
import { LOCK_TIMEOUT, SqlFault } from '../platform/sql/errors.ts';
import type { Level, Telemetry } from '../platform/telemetry/telemetry.ts';
import { type Clock, MINUTE, SECOND, sleep } from '../platform/time/clock.ts';
import type { Settings } from '../settings/settings.ts';
import { logSettlement, laneTitle, logFor } from './log.ts';
import type { MailFacts } from './mail-record.ts';
import { type Attempt, type Claim, type Lane, type LaneName, type Outcome, Released } from './model.ts';
import {
  backoff,
  givingUp,
  hasEnded,
  ofEvent,
  outcomeOfError,
  settle,
  type Settlement,
} from './settlement.ts';
import type { Exchange, ExchangeAnswer, WorkStore } from './store.ts';

export interface WorkContext {
  store: WorkStore;
  settings: Settings['Scheduler'];
  clock: Clock;
  telemetry: Telemetry;
  /** Aborts when the process is shutting down. */
  stopping: AbortSignal;
}

interface DrainResult {
  /** `idle`: nothing more was due. `cut short`: it stopped claiming, or was taken over. `busy`: another has the lane. */
  end: 'idle' | 'cut short' | 'busy';
  claimed: number;
  failed: number;
  /** Items that must wait for another attempt. */
  deferred: number;
  /** The lane's channel is down until then. */
  notBefore: number | undefined;
}

const CLAIM_FOR = 4 * MINUTE;
/** Claimed ahead, so that no slot idles during a call to SQL, and each call serves many items. */
const HELD_PER_SLOT = 8;
const BATCH_EXCHANGE_EVERY = 500;
const MIRROR_EVERY = SECOND;

/** How long a silent drain keeps others off its lane. Its work stays its own for ZombieTimeoutMinutes. */
export function laneHold({ ZombieTimeoutMinutes }: Settings['Scheduler']): number {
  return Math.min(30 * SECOND, (ZombieTimeoutMinutes * MINUTE) / 2);
}

/** One worker's turn at one company's lane: claim, work and settle until nothing is due. */
export class Drain {
  readonly #context: WorkContext;
  readonly #company: Company;
  readonly #lane: Lane;
  readonly #wake: ((lane: LaneName) => void) | undefined;
  readonly #singly: boolean;
  readonly #window: number;
  readonly #zombieTimeout: number;
  readonly #slots: LimitFunction;
  readonly #token = randomUUID();
  readonly #takenOver = new AbortController();
  readonly #held = new Set<Claim>();
  readonly #result: DrainResult = { end: 'idle', claimed: 0, failed: 0, deferred: 0, notBefore: undefined };
  #settlements: Settlement[] = [];
  #exchangeNow = new AbortController();
  #lastStart = Promise.resolve();
  #batch = 0;
  #heardAt: number;
  #mirroredAt = 0;
  #moreIsDue = false;
  #mayStart = true;

  /** `wake` starts another drain, for work that should not wait until this one ends. */
  constructor(context: WorkContext, company: Company, lane: Lane, wake?: (lane: LaneName) => void) {
    this.#context = context;
    this.#company = company;
    this.#lane = lane;
    this.#wake = wake;
    this.#singly = lane.concurrency === 1;
    this.#window = this.#singly ? 1 : lane.concurrency * HELD_PER_SLOT;
    this.#zombieTimeout = context.settings.ZombieTimeoutMinutes * MINUTE;
    this.#slots = pLimit(lane.capsItself && !this.#singly ? 2 * lane.concurrency : lane.concurrency);
    this.#heardAt = context.clock.now();
  }

  async run(): Promise<DrainResult> {
    const { clock, settings, stopping } = this.#context;
    const claimUntil = clock.now() + CLAIM_FOR;
    const stop = () => this.#stopStarting();
    stopping.addEventListener('abort', stop);
    if (stopping.aborted) stop();
    try {
      for (;;) {
        const began = clock.now();
        const handingOver =
          this.#result.end === 'idle' &&
          (began >= claimUntil || (this.#singly && this.#result.claimed >= settings.BatchSize));
        if (handingOver) this.#result.end = 'cut short';
        const settling = this.#settlements.length > 0;
        const { state, paused, claims, unmirrored } = await this.#exchange();
        if (state === 'busy') return { ...this.#result, end: 'busy' };
        if (state === 'expired') {
          this.#log('WARN', 'was taken over after a silence; its late outcomes were refused');
          return { ...this.#result, end: 'cut short' };
        }
        if (paused) this.#stopStarting();
        for (const claim of claims) this.#start(claim);

        const mirrorNow = unmirrored > 0 && (state === 'closed' || began >= this.#mirroredAt + MIRROR_EVERY);
        if (mirrorNow) await this.#mirror();
        // A copy, since the `finally` block marks the result as cut short.
        if (state === 'closed') return { ...this.#result };
        if (this.#singly && settling && this.#lane.feeds) this.#wake?.(this.#lane.feeds);
        if (!this.#singly && handingOver) this.#wake?.(this.#lane.name);

        if (!this.#singly && this.#batch === 1 && this.#moreIsDue) {
          await this.#lastStart;
          continue;
        }
        const onlyHeartbeat = this.#singly && (mirrorNow || unmirrored === 0);
        const interval = onlyHeartbeat ? laneHold(settings) / 3 : BATCH_EXCHANGE_EVERY;
        await sleep(Math.min(interval, began + interval - clock.now()), this.#exchangeNow.signal);
      }
    } finally {
      stopping.removeEventListener('abort', stop);
      this.#stopStarting();
      this.#takenOver.abort(new Released('The work was taken over'));
    }
  }

  async #exchange(): Promise<ExchangeAnswer> {
    const { clock, settings, telemetry } = this.#context;
    const now = clock.now();
    // The first claim only fills the slots, so that work starts sooner. The second follows at once.
    const room = this.#batch === 0 ? this.#lane.concurrency : this.#window;
    const exchange: Exchange = {
      lane: this.#lane.name,
      token: this.#token,
      batch: ++this.#batch,
      settlements: this.#settlements,
      claiming: this.#result.end === 'idle',
      // An item that may have crashed a worker is claimed apart from these, one at a time.
      take: Math.max(0, room - this.#held.size),
      takeSuspect: !this.#held.values().some(({ suspect }) => suspect),
      singly: this.#singly,
      rivalSilentSince: now - laneHold(settings),
      // A task that killed its worker lets the others go first.
      expiredRetryAt: this.#singly ? now + backoff(1, settings) : now,
    };
    this.#settlements = [];
    this.#moreIsDue = false;
    this.#exchangeNow = new AbortController();

    const answer = await this.#exchangeUntilStored(exchange);
    this.#moreIsDue = exchange.claiming && answer.claims.length >= exchange.take;
    if (answer.state === 'expired') return answer;
    for (const settlement of exchange.settlements) {
      if (settlement.state === 'failed' && settlement.recorded) this.#result.failed += 1;
      if (settlement.state === 'waiting' || settlement.state === 'blocked') this.#result.deferred += 1;
      logSettlement(telemetry, this.#company, this.#lane.name, settlement);
    }
    return answer;
  }

  /** Retries the call for as long as the lease may last, since the outcomes in it are stored nowhere else. */
  async #exchangeUntilStored(exchange: Exchange): Promise<ExchangeAnswer> {
    const { store, clock, settings, stopping } = this.#context;
    for (let failures = 0; ; failures += 1) {
      const sentAt = clock.now();
      try {
        const answer = await store.exchange(this.#company, sentAt, exchange);
        this.#heardAt = sentAt;
        return answer;
      } catch (error) {
        const holdsNothing =
          exchange.batch === 1 && failures === 0 && error instanceof Fault && error.kind !== 'passing';
        // A worker that was frozen still gets one more try, on a fresh connection.
        const leaseOver = failures > 0 && sentAt - this.#heardAt > this.#zombieTimeout;
        if (holdsNothing || leaseOver || (stopping.aborted && failures > 2)) throw error;
        // A lock on the whole calendar must not keep the heartbeat and the outcomes from being stored.
        if (error instanceof SqlFault && error.number === LOCK_TIMEOUT) exchange.claiming = false;
        if (failures === 0) this.#log('WARN', `is retrying SQL: ${messageOf(error)}`);
        await sleep(Math.min(50 * 2 ** failures, laneHold(settings) / 6));
      }
    }
  }

  /** The outcomes are stored already, so a failure here only delays what the ERP shows. */
  async #mirror(): Promise<void> {
    const { store, clock, settings } = this.#context;
    const now = (this.#mirroredAt = clock.now());
    try {
      const refused = await store.mirror(this.#company, this.#lane.name, now, now + backoff(1, settings));
      for (const { pkid, error } of refused) {
        this.#log('WARN', `pkid=${pkid}: its status will be written later (${inEnglish(error)})`);
      }
    } catch (error) {
      this.#log('WARN', `will write statuses later: ${messageOf(error)}`);
    }
  }

  #start(claim: Claim): void {
    this.#held.add(claim);
    this.#result.claimed += 1;
    void this.#slots(async () => {
      // One item for each turn of the event loop, so that a request that is ready leaves before the next is prepared.
      await (this.#lastStart = this.#lastStart.then(() => setImmediate()));
      const settlement = await this.#attempt(claim);
      this.#settlements.push(settlement);
      this.#held.delete(claim);
      const runningLow = this.#moreIsDue && this.#held.size <= this.#window / 2;
      // So that the last call has little to store.
      const lastRound = !this.#moreIsDue && this.#held.size === this.#lane.concurrency;
      if (runningLow || lastRound || claim.suspect || this.#held.size === 0) this.#exchangeNow.abort();
    });
  }

  async #attempt(claim: Claim): Promise<Settlement> {
    const { clock, settings, telemetry } = this.#context;
    const began = clock.now();
    if (!claim.row || !this.#holdsLease()) return settle(claim, { type: 'released' }, began, settings);

    const mail: MailFacts = {};
    const attempt: Attempt = {
      ...claim,
      row: claim.row,
      company: this.#company,
      token: this.#token,
      signal: this.#takenOver.signal,
      record: (facts) => void Object.assign(mail, facts),
      begin: () => {
        if (!this.#holdsLease()) throw new Released();
        if (claim.attempts >= settings.MaxAttempts)
          throw new Fault('item', givingUp(claim.attempts, claim.reason));
      },
    };
    let outcome: Outcome;
    try {
      outcome = await this.#lane.perform(attempt);
    } catch (error) {
      outcome = outcomeOfError(error, clock.now(), settings);
    }
    if (outcome.type === 'wait' && outcome.laneUntil !== undefined) {
      this.#result.notBefore = outcome.laneUntil;
      this.#stopStarting();
    }

    const settlement = { ...settle(claim, outcome, clock.now(), settings), mail };
    if (hasEnded(settlement)) {
      const where = { company: this.#company.id, lane: this.#lane.name };
      telemetry.metric('DurationSeconds', (settlement.endedAt - began) / SECOND, where);
    }
    return this.#lane.series
      ? ofEvent(settlement, this.#lane.series(attempt), this.#company.timeZone)
      : settlement;
  }

  /** New work stops at half the timeout, so that work under way can end before another worker takes over. */
  #holdsLease(): boolean {
    return this.#mayStart && this.#context.clock.now() - this.#heardAt < this.#zombieTimeout / 2;
  }

  /** What has begun runs to its end; the rest is released. */
  #stopStarting(): void {
    if (!this.#mayStart) return;
    this.#mayStart = false;
    // Queued claims must not wait for a slot to be released: the process may end before one is free.
    this.#slots.concurrency = Infinity;
    this.#result.end = 'cut short';
    this.#exchangeNow.abort();
  }

  #log(level: Level, message: string): void {
    logFor(this.#context.telemetry, this.#company, level, `${laneTitle(this.#lane.name)} ${message}`);
  }
}

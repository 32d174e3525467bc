import { Fault } from '../faults.ts';
import type { Telemetry } from '../platform/telemetry/telemetry.ts';
import type { Clock } from '../platform/time/clock.ts';

/** No mail can go before `until`. */
export class ChannelDown extends Error {
  readonly fault: Fault;
  readonly until: number;
  /** Whether this mail met the fault itself, or was turned away without being tried. */
  readonly tried: boolean;

  constructor(fault: Fault, until: number, tried: boolean) {
    super(fault.message);
    this.fault = fault;
    this.until = until;
    this.tried = tried;
  }
}

/** A mail failed although Mailgun takes a test mail, so other mail goes on. */
export class MailFailed extends Error {
  readonly fault: Fault;
  /** False if so much real mail is failing that the test proves nothing. */
  readonly alone: boolean;

  constructor(fault: Fault, alone: boolean) {
    super(fault.message);
    this.fault = fault;
    this.alone = alone;
  }
}

/** When mail to this many lists of recipients fails and none succeeds, a test mail that passes is not trusted. */
const MANY_LISTS = 5;

/** The health of sending, across all companies. While it is down, one probe at a time goes out, ever more slowly. */
export function createChannel(
  clock: Clock,
  telemetry: Telemetry,
  longestWait: number,
  sendTest: () => Promise<void>,
) {
  /** The lists of recipients whose mail has failed since the last success. */
  const failing = new Set<string>();
  /** The lists whose mail still fails although mail to others has gone since: the fault is their own. */
  const failingAlone = new Set<string>();
  let down: { fault: Fault; until: number; wait: number } | undefined;
  let probe: Promise<unknown> | undefined;
  let test: Promise<boolean> | undefined;
  let lastSuccessAt = 0;

  async function sendAndRecord(list: string, request: () => Promise<void>): Promise<void> {
    const before = down;
    try {
      await request();
    } catch (error) {
      if (!(error instanceof Fault) || error.kind === 'item') throw error;
      // Requests that were in flight together met the same fault, which counts once.
      const foundDown = () => (down === before ? undefined : down);
      if (!foundDown() && (await takesTest())) {
        down = undefined;
        failing.add(list);
        throw new MailFailed(error, failingAlone.has(list) || failing.size < MANY_LISTS);
      }
      down = foundDown() ?? outage(error, before?.wait);
      throw new ChannelDown(error, down.until, true);
    }
    down = undefined;
    lastSuccessAt = clock.now();
    for (const other of failing) failingAlone.add(other);
    failing.clear();
    failingAlone.delete(list);
  }

  /** Mails that fail together share one test, since Mailgun charges for each. */
  function takesTest(): Promise<boolean> {
    return (test ??= sendTest()
      .then(
        () => true,
        () => false,
      )
      .finally(() => (test = undefined)));
  }

  function outage(fault: Fault, lastWait: number | undefined) {
    const wait = Math.min(lastWait ? lastWait * 2 : longestWait / 64, longestWait);
    // The alarm is raised only once the fault has outlasted the first few probes.
    if (wait === longestWait) telemetry.event('MailChannelDown', { reason: fault.message });
    return { fault, until: clock.now() + wait, wait };
  }

  return {
    lastSuccessAt: () => lastSuccessAt,

    /** Throws `ChannelDown` or `MailFailed` in place of any fault that may pass. `list` stands for the recipients. */
    async send(list: string, request: () => Promise<void>): Promise<void> {
      while (probe) await probe;
      if (!down) return sendAndRecord(list, request);
      if (clock.now() < down.until) throw new ChannelDown(down.fault, down.until, false);
      const sending = sendAndRecord(list, request).finally(() => (probe = undefined));
      probe = sending.catch(() => undefined);
      return sending;
    },
  };
}

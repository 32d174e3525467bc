import { connect, createServer, type Socket } from 'node:net';
import { listenOnLoopback, LOOPBACK } from './loopback.ts';

interface LinkConnection {
  cut(): void;
  /** Holds everything in both directions, closes included, and tells neither end. */
  stall(): void;
  resume(): void;
}

export type TcpLink = Awaited<ReturnType<typeof startTcpLink>>;

interface PlannedCut {
  lose: 'request' | 'answer';
  done: () => void;
}

/** A TCP proxy with latency and faults. A request is a client write that is the first, or follows a server write. */
export async function startTcpLink(target: { port: number }) {
  const connections = new Set<LinkConnection>();
  const plannedCuts: PlannedCut[] = [];
  let stalled = false;

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    if (link.refusing) return void client.resetAndDestroy();
    const upstream = connect({ host: LOOPBACK, port: target.port, allowHalfOpen: true, noDelay: true });
    const connection = relay(client, upstream, link, plannedCuts, () => connections.delete(connection));
    connections.add(connection);
    if (stalled) connection.stall();
  });

  const listener = await listenOnLoopback(server);
  const plan = (lose: PlannedCut['lose']) => new Promise<void>((done) => plannedCuts.push({ lose, done }));
  const link = {
    port: listener.port,
    roundTripMs: 0,
    roundTrips: 0,
    /** Open connections, oldest first. One whose close was swallowed stays open. */
    connections,
    /** While true, neither end learns that the other has closed. */
    swallowCloses: false,
    /** While true, new connections are reset at once. */
    refusing: false,
    /** Resets every open connection. */
    cut: () => connections.forEach((connection) => connection.cut()),
    /** Cuts the connection of the next request before the server sees it. Resolves once that has happened. */
    cutNextRequest: () => plan('request'),
    /** Lets the next request through, and cuts its connection in place of the answer. Resolves then. */
    cutNextAnswer: () => plan('answer'),
    /** Stalls every connection, and new ones, until `resume`. */
    stall() {
      stalled = true;
      for (const connection of connections) connection.stall();
    },
    resume() {
      stalled = false;
      for (const connection of connections) connection.resume();
    },
    close: () => {
      link.cut();
      return listener.close();
    },
  };
  return link;
}

function relay(
  client: Socket,
  upstream: Socket,
  link: TcpLink,
  plannedCuts: PlannedCut[],
  onClosed: () => void,
): LinkConnection {
  const line = new DelayLine();
  const carry = (deliver: () => void) => line.add(link.roundTripMs / 2, deliver);
  let awaitingRequest = true;
  let planned: PlannedCut | undefined;

  function cut() {
    line.pause();
    if (client.writable) client.resetAndDestroy();
    client.destroy();
    upstream.destroy();
    onClosed();
    planned?.done();
  }

  client.on('data', (chunk) => {
    if (awaitingRequest) {
      awaitingRequest = false;
      link.roundTrips++;
      planned = plannedCuts.shift();
    }
    if (planned?.lose === 'request') cut();
    else carry(() => upstream.write(chunk));
  });
  upstream.on('data', (chunk) => {
    if (planned) return cut();
    awaitingRequest = true;
    carry(() => client.write(chunk));
  });

  function carryClose() {
    if (link.swallowCloses) return;
    carry(() => {
      client.destroySoon();
      upstream.destroySoon();
      onClosed();
      planned?.done();
    });
  }
  for (const socket of [client, upstream]) socket.on('end', carryClose).on('error', carryClose);

  return { cut, stall: () => line.pause(), resume: () => line.resume() };
}

/** Runs steps in the order they were added, none before its delay has passed. */
class DelayLine {
  readonly #steps: { due: number; run: () => void }[] = [];
  #timer: NodeJS.Timeout | undefined;
  #paused = false;

  add(delayMs: number, run: () => void): void {
    if (this.#steps.push({ due: performance.now() + delayMs, run }) === 1) this.#advance();
  }

  pause(): void {
    this.#paused = true;
    clearTimeout(this.#timer);
  }

  resume(): void {
    this.#paused = false;
    this.#advance();
  }

  #advance(): void {
    clearTimeout(this.#timer);
    for (let step = this.#steps[0]; step && !this.#paused; step = this.#steps[0]) {
      const wait = step.due - performance.now();
      // Timers count whole milliseconds, so the nearest one keeps the average delay true.
      if (wait > 0.5) {
        this.#timer = setTimeout(() => this.#advance(), Math.round(wait));
        return;
      }
      this.#steps.shift();
      step.run();
    }
  }
}

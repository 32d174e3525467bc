import { Pool } from 'tarn';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { serverOf, type SqlEndpoint } from '../company.ts';
import { FairLimit } from '../fair-limit.ts';
import type { Account, Login } from '../secrets/account.ts';
import { MINUTE, SECOND } from '../time/clock.ts';
import { SqlConnection } from './connection.ts';
import { connectFault, SqlFault } from './errors.ts';

interface Pooled {
  connection: SqlConnection;
  /** The login it was opened with. */
  login: string;
  answeredAt: number;
}

/** Longer than a tick, so that an idle company costs no sign-in. */
const IDLE_TIMEOUT = 7 * MINUTE;
const CONNECT_TIMEOUT = 15 * SECOND;

export type SqlPool = ReturnType<typeof createPool>;

/** The connections of one login to one instance, shared by the companies on it. */
export function createPool(endpoint: SqlEndpoint, account: Account, size: number, timeoutMs: number) {
  const server = serverOf({ endpoint });
  let currentLogin = '';
  let lastLinkFailureAt = 0;
  let linkFailures = 0;

  async function connect(login: Login): Promise<Pooled> {
    try {
      const connection = await SqlConnection.connect(endpoint, login, Math.min(CONNECT_TIMEOUT, timeoutMs));
      currentLogin = JSON.stringify(login);
      return { connection, login: currentLogin, answeredAt: performance.now() };
    } catch (error) {
      throw connectFault(error, server);
    }
  }

  const pool = new Pool<Pooled>({
    min: 0,
    max: size,
    idleTimeoutMillis: IDLE_TIMEOUT,
    acquireTimeoutMillis: timeoutMs + SECOND,
    propagateCreateError: true,
    validate: ({ connection, login, answeredAt }) =>
      connection.open && login === currentLogin && answeredAt > lastLinkFailureAt,
    destroy: ({ connection }) => connection.close(),
    create: () => account.signIn(connect),
  });

  return {
    server,
    /** Tasks and reports may hold half the connections; the rest stay free for heartbeats and mail. */
    longCalls: new FairLimit(Math.floor(size / 2)),
    linkFailures: () => linkFailures,
    close: () => pool.destroy(),

    async use<T>(action: (connection: SqlConnection) => Promise<T>): Promise<T> {
      // After a rotation, connections made with the old login are replaced as they come up.
      currentLogin = JSON.stringify(await account.current());
      const pooled = await pool.acquire().promise.catch((error: unknown) => {
        throw error instanceof Fault
          ? error
          : new SqlFault('passing', say('sql.no-free-connection', { server }));
      });
      try {
        const result = await action(pooled.connection);
        pooled.answeredAt = performance.now();
        return result;
      } finally {
        pool.release(pooled);
      }
    },

    /**
     * When the link drops, the idle connections are dead too, and finding that out would cost a deadline each.
     * Those that have answered since are kept: a server that is only slow should not get more sign-ins.
     */
    noteLinkFailure(failingSince: number): void {
      linkFailures += 1;
      lastLinkFailureAt = Math.max(lastLinkFailureAt, failingSince);
    },
  };
}

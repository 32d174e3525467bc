import pLimit, { type LimitFunction } from 'p-limit';
import { say } from '../../messages/message.ts';
import type { Company, DatabaseRole } from '../company.ts';
import { createAccount } from '../secrets/account.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type Clock, SECOND } from '../time/clock.ts';
import { withDeadline } from '../time/deadline.ts';
import type { SqlParameters, Row } from './connection.ts';
import { callFault, SqlFault } from './errors.ts';
import { createPool, type SqlPool } from './pool.ts';
import {
  type ParametersOf,
  parseResults,
  type ProcedureName,
  procedures,
  type ResultsOf,
} from './procedures/all.ts';
import { type RowSink, typedRows } from './typed-rows.ts';

/** For a call that runs a site's own SQL: it may last as long as its task, whose signal is its deadline. */
interface LongCall {
  signal: AbortSignal;
  sink?: RowSink;
}

/** Leaves connections for the others when one company hangs. */
const SHORT_CALLS_PER_COMPANY = 3;

/** Called every few seconds for each company, so a record of each call would flood telemetry. */
const UNTRACED: ProcedureName = 'WORK_LOOK';
const untraced: Pick<Telemetry, 'dependency'> = { dependency: (_, call) => call() };

export type SqlClient = ReturnType<typeof createSqlClient>;

/** Calls the procedures in schema `skd`. Every failure is a `Fault`. */
export function createSqlClient(
  { SqlPoolSize, SqlTimeoutSeconds: seconds }: { SqlPoolSize: number; SqlTimeoutSeconds: number },
  secrets: Secrets,
  clock: Clock,
  telemetry: Telemetry,
) {
  const pools = new Map<string, SqlPool>();
  const shortCalls = new Map<string, LimitFunction>();

  function poolFor({ endpoint, login }: Company): SqlPool {
    const key = JSON.stringify([endpoint, 'name' in login ? login.name : login.value]);
    const pool =
      pools.get(key) ??
      createPool(endpoint, createAccount(secrets, login, clock), SqlPoolSize, seconds * SECOND);
    pools.set(key, pool);
    return pool;
  }

  return {
    /** Resolves to the parsed rows of each result set. */
    async call<Name extends ProcedureName>(
      company: Company,
      name: Name,
      parameters: ParametersOf<Name>,
      long?: LongCall,
    ): Promise<ResultsOf<Name>> {
      const { database } = procedures[name];
      const sets = await this.execute(company, database, name, parameters as SqlParameters, long);
      return parseResults(name, sets);
    },

    /** Calls any procedure in schema `skd`, and resolves to its result sets as they come. */
    execute(
      company: Company,
      role: DatabaseRole,
      procedure: string,
      parameters: SqlParameters,
      long?: LongCall,
    ): Promise<Row[][]> {
      const database = company.databases[role];
      const pool = poolFor(company);
      const command = { procedure: `[${database}].skd.${procedure}`, parameters };
      const sink = long?.sink && typedRows(long.sink, company.timeZone);
      const beganAt = performance.now();
      const run = (signal: AbortSignal) =>
        (procedure === UNTRACED ? untraced : telemetry).dependency(
          { type: 'SQL', target: `${pool.server} | ${database}`, name: procedure },
          async () => {
            try {
              signal.throwIfAborted();
              return await pool.use((connection) =>
                connection.run(command, signal, sink).catch((error: unknown) => {
                  // A task that failed may have left locks or context on the session. Short calls leave none, and
                  // a company in which they keep failing must not cost the others their connections.
                  if (long && connection.open) connection.close();
                  throw error;
                }),
              );
            } catch (error) {
              const fault = callFault(error, database, procedure);
              if (fault instanceof SqlFault && fault.number === undefined)
                pool.noteLinkFailure(signal.aborted ? beganAt : performance.now());
              throw fault;
            }
          },
        );
      if (long) return pool.longCalls.run(company.id, () => run(long.signal));

      const late = () =>
        new SqlFault('passing', say('sql.no-answer', { database, server: pool.server, procedure, seconds }));
      const limit = shortCalls.get(company.id) ?? pLimit(SHORT_CALLS_PER_COMPANY);
      shortCalls.set(company.id, limit);
      return withDeadline(seconds * SECOND, late, (signal) => limit(run, signal));
    },

    /** Grows with each call to the company's server that gets no answer. */
    linkFailures(company: Company): number {
      return poolFor(company).linkFailures();
    },

    async close(): Promise<void> {
      await Promise.all([...pools.values()].map((pool) => pool.close()));
    },
  };
}

import { Fault, type FaultKind, messageOf } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import { RefusedCredential } from '../secrets/secrets.ts';
import { ownReason, sqlReason } from './own-errors.ts';

/** An error from SQL Server or the link to it. */
export class SqlFault extends Fault {
  /** SQL Server's error number, if it answered. */
  readonly number: number | undefined;

  constructor(kind: FaultKind, reason: Message, cause?: unknown) {
    super(kind, reason, { cause });
    this.number = numberOf(cause);
  }

  get databaseUnavailable(): boolean {
    return databaseUnavailable.has(this.number ?? 0);
  }
}

export const LOCK_TIMEOUT = 1222;

/** Deadlock, lock timeout (SQL Server's and our own), session killed, shutdown, out of memory or locks, data moved under NOLOCK. */
const passing = new Set([1205, LOCK_TIMEOUT, 51222, 233, 596, 6005, 701, 802, 8645, 8651, 1204, 601]);

/** A database is missing, closed to the login, single-user, offline, recovering, failing over, read-only or full. */
const databaseUnavailable = new Set([
  911, 916, 4060, 921, 922, 923, 924, 926, 927, 942, 945, 952, 954, 955, 976, 978, 983, 988, 3906, 1101, 1105,
  9002,
]);

/**
 * The server is being patched, in single-user mode, paused, shutting down or full, or the login's default database is
 * closed: the password is not at fault.
 */
const closedToLogins = new Set([18401, 18461, 17142, 6005, 17809, 4064]);

/** No such procedure, or no permission on it. */
const procedureUnavailable = new Set([2812, 229]);

export function numberOf(error: unknown): number | undefined {
  if (error instanceof AggregateError) return numberOf(error.errors[0]);
  if (!(error instanceof Error && 'number' in error && typeof error.number === 'number')) return undefined;
  // Babelfish gives a lock timeout no number of its own.
  return error.message === 'canceling statement due to lock timeout' ? LOCK_TIMEOUT : error.number;
}

export function callFault(error: unknown, database: string, procedure: string): Fault {
  if (error instanceof Fault) return error;
  const number = numberOf(error);
  const text = messageOf(error);
  const fault = (kind: FaultKind, reason: Message) => new SqlFault(kind, reason, error);
  if (number === undefined || passing.has(number))
    return fault('passing', ownReason(number, text) ?? say('sql.interrupted', { database, text }));
  if (databaseUnavailable.has(number))
    return fault('channel', say('sql.database-unavailable', { database, text }));
  if (procedureUnavailable.has(number) && text.toUpperCase().includes(procedure))
    return fault('channel', say('sql.not-installed', { database, text }));
  return fault('item', sqlReason(number, text));
}

export function connectFault(error: unknown, server: string): Fault {
  const values = { server, text: messageOf(error) };
  const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
  const refused = first instanceof Error && 'code' in first && first.code === 'ELOGIN';
  if (refused && !closedToLogins.has(numberOf(error) ?? 0))
    return new RefusedCredential(say('sql.login-refused', values));
  // tedious gives every failure of the socket one code, and keeps the text of Node's TLS error.
  if (/certificate/i.test(values.text)) return new SqlFault('channel', say('sql.certificate', values), error);
  return new SqlFault('passing', say('sql.cannot-connect', values), error);
}

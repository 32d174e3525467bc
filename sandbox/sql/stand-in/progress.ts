import { say } from '../../../shared/messages/message.ts';
import { reasonParameters } from '../../../shared/platform/sql/reasons.ts';
import type { Row } from '../../services/tds/server.ts';
import { type Arguments, type Database, wallTime } from './database.ts';
import { audit } from './operations-retry.ts';

const COMPARE = `
SELECT c.writes < max(a.writes, :seen_writes) AS company, auto,
       l.writes < log_writes OR (l.writes = log_writes AND auto) AS log, restored AS known,
       coalesce(reached_at, CASE max(a.writes, c.writes, :seen_writes)
         WHEN a.writes THEN a.written_at WHEN c.writes THEN c.written_at ELSE :seen_at END) AS reached_at
FROM progress AS a, company_progress AS c, log_progress AS l,
     (SELECT a.writes < max(c.writes, :seen_writes) OR log_writes < l.writes AS auto
      FROM progress AS a, company_progress AS c, log_progress AS l)`;

/** `OPS_SET_PAUSED`. */
export function setPaused(database: Database, given: Arguments): void {
  const changed = database.one(
    `UPDATE control SET paused = :paused WHERE paused <> :paused RETURNING ${wallTime(':now')} AS scheduled_at`,
    given,
  );
  if (changed)
    audit(database, given.paused ? 'paused' : 'resumed', { ...given, ...changed, lane: 'company', pkid: 0 });
}

/** `WORK_GUARD`. Returns its output parameters. */
export function guard(database: Database, given: Arguments, pause: unknown): Row {
  const { now, seen_writes = 0, seen_at = null } = given;
  const found = database.one(COMPARE, { seen_writes, seen_at }) ?? {};
  const known = String(found.known ?? '');
  const roles = ['company', 'auto', 'log'].filter((role) => found[role] || known.includes(role));
  if (roles.length === 0) return { restored: null, reached_at: null };
  const verdict = { restored: roles.join(' '), reached_at: found.reached_at ?? null };
  if (!pause) return verdict;

  if (found.auto && !known.includes('auto')) {
    database.all("UPDATE drain SET state = 'expired' WHERE state IN ('claiming', 'finishing')");
    database.all(
      `UPDATE work SET state = 'waiting', reason = :reason, reason_json = :reason_json,
         updated_at = :now, retry_at = :now, uncertain_at = :now WHERE state = 'running'`,
      { now, ...reasonParameters(say('work.running-at-backup')) },
    );
  }
  database.all('UPDATE progress SET restored = :restored, reached_at = :reached_at', verdict);
  const reason = say('work.paused-itself', { roles: roles.join(', ') });
  setPaused(database, { now, paused: true, ...reasonParameters(reason) });
  return verdict;
}

/** `OPS_ACCEPT_RESTORE`. */
export function acceptRestore(database: Database, given: Arguments): void {
  const ahead = database.one(
    'SELECT max(a.writes, c.writes, :seen_writes) + 1000000 AS writes FROM progress AS a, company_progress AS c',
    given,
  );
  database.all(
    'UPDATE progress SET writes = :writes, log_writes = :writes, restored = NULL, reached_at = NULL',
    ahead,
  );
  database.all(`UPDATE company_progress SET writes = :writes, written_at = :now`, { ...given, ...ahead });
  database.all('UPDATE log_progress SET writes = :writes', ahead);
}

import { z } from 'zod';
import type { App } from '../../app.ts';
import { laneNames } from '../../engine/model.ts';
import { reasonOf } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Company, DatabaseRole } from '../../platform/company.ts';
import { RefusedCredential } from '../../platform/secrets/secrets.ts';
import type { Row } from '../../platform/sql/connection.ts';
import { SqlFault } from '../../platform/sql/errors.ts';
import { reasonColumns, withReason } from '../../platform/sql/reasons.ts';
import { integer } from '../../platform/sql/rows.ts';
import { error, type Finding, secretFinding, someOf } from './finding.ts';

const procedures = { company: 'DOCTOR_COMPANY', auto: 'DOCTOR_AUTO', log: 'DOCTOR_LOG' } as const;
const INSTALL = say('doctor.install');

/** Undefined unless the cause affects every company on the server. */
export function serverFinding(cause: unknown): Finding | undefined {
  const problem = reasonOf(cause);
  if (cause instanceof RefusedCredential) return error('sql-login', problem, say('doctor.correct-login'));
  if (problem.code === 'sql.certificate')
    return error('sql-certificate', problem, say('doctor.export-certificate'));
  if (problem.code === 'sql.cannot-connect')
    return error('sql-unreachable', problem, say('doctor.check-host'));
  return secretFinding(cause);
}

export function askDatabase({ sql }: Pick<App, 'sql'>, company: Company, role: DatabaseRole) {
  return sql.call(company, procedures[role], {});
}

/**
 * `results` are those that follow the release, and are absent unless this release, and no other, is installed.
 * `unfinished` has them in their place if an install stopped.
 */
export async function examineDatabase(
  answer: Promise<Row[][]>,
  database: string,
  release: string,
): Promise<{ results?: Row[][]; unfinished?: Row[][]; otherRelease?: boolean; findings: Finding[] }> {
  try {
    const [[installed] = [], ...results] = await answer;
    if (installed?.checksum === release) return { results, findings: [] };
    const problem = installed
      ? say('doctor.other-release', { database, installed: String(installed.checksum), release })
      : say('doctor.install-unfinished', { database });
    return {
      otherRelease: Boolean(installed),
      unfinished: installed ? undefined : results,
      findings: [error('schema-version', problem, say('doctor.install-deployed'))],
    };
  } catch (cause) {
    return { findings: [serverFinding(cause) ?? databaseFinding(cause, database)] };
  }
}

function databaseFinding(cause: unknown, database: string): Finding {
  const number = cause instanceof SqlFault ? cause.number : undefined;
  if (number === 2812) return error('not-installed', say('doctor.not-installed', { database }), INSTALL);
  if (number === 229 || number === 916) return error('sql-permission', reasonOf(cause), INSTALL);
  const problem = say('doctor.database-unusable', { database, reason: reasonOf(cause) });
  return error('database', problem, say('doctor.check-database'));
}

const stuckRow = z
  .object({
    kind: z.enum(['blocked', 'unwritten']),
    lane: z.enum(laneNames),
    items: integer,
    pkid: integer,
    ...reasonColumns,
  })
  .transform(withReason);

export function stuckWork(rows: Row[]): Finding[] {
  return rows.map((row) => {
    const { kind, lane, items, pkid, reason = say('work.write-interrupted') } = stuckRow.parse(row);
    const which = say('doctor.items', { lane: say(`lane.${lane}`), pkids: someOf([pkid], items) });
    return kind === 'blocked'
      ? error('blocked', say('doctor.blocked', { which, reason }), say('doctor.correct-cause'))
      : error('unwritten', say('doctor.unwritten', { which, reason }), say('doctor.release-row'));
  });
}

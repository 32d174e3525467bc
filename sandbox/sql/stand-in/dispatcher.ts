import { messageOf } from '../../../shared/faults.ts';
import { type ResultSet, SqlError } from '../../services/tds/server.ts';
import { findingsProcedures, findRun } from './alerts-findings.ts';
import type { Arguments, Database } from './database.ts';

/** `DARB_LOG_SYS_SKD_EXEC`. A site's own procedures are T-SQL, so only a real engine runs those. */
export function dispatch(database: Database, given: Arguments): ResultSet[] {
  if (given.preview) return execute(database, given);
  const { srvdbid, procedure: procedure_name } = given;
  const { pkid: event_pkid, now } = JSON.parse(String(given.task)) as Arguments;
  const audit = { srvdbid, procedure_name, event_pkid, started_at: now, ended_at: now, owes_mail: 0 };
  try {
    const results = execute(database, given);
    const run = findRun(database, given.task);
    database.insert('log_sys_skd', { ...audit, ...run, status: 'Y', return_code: 0 });
    return results;
  } catch (error) {
    const error_number = error instanceof SqlError ? error.number : null;
    database.insert('log_sys_skd', { ...audit, status: 'F', error_number, message: messageOf(error) });
    throw error;
  }
}

function execute(database: Database, given: Arguments): ResultSet[] {
  const name = String(given.procedure);
  const registered = database
    .all('SELECT procedure_name FROM proc_param')
    .map((row) => String(row.procedure_name));
  if (!registered.includes(name)) {
    throw new SqlError(
      51404,
      `Procedure “${name}” is not registered in “skd.proc_param”. Accepted: “${registered.join(', ')}”`,
    );
  }
  const procedure = findingsProcedures[name];
  if (!procedure) {
    throw new SqlError(
      51405,
      `“${name}” is registered, but it does not exist or this login has no EXECUTE on it.`,
    );
  }
  return procedure(database, given);
}

import { adapterViews } from '../../../shared/platform/sql/adapter.ts';
import { SqlError } from '../../services/tds/server.ts';
import { findingsProcedures } from './alerts-findings.ts';
import type { Procedures } from './database.ts';

const columns = Object.entries(adapterViews).flatMap(([view_name, names]) =>
  names.map((column_name) => ({
    view_name,
    column_name,
    data_type: column_name === 'pkid' ? 'int' : column_name.endsWith('時間') ? 'datetime' : 'nvarchar',
  })),
);

const RELEASE = "SELECT checksum FROM installed_script WHERE name = 'release'";

/** The adapter here is always the sample's, and there is no old mail queue. */
export const doctorProcedures: Procedures = {
  DOCTOR_COMPANY: (database) => [database.all(RELEASE), columns, [{ takes_old_mail: 0 }]],
  DOCTOR_READ: () => [[]],
  DOCTOR_WRITE: () => [],
  SHARE_STATUS: () => [[], [], []],
  SHARE_READ: () => [[]],
  SHARE_MOVE() {
    throw new SqlError(51430, 'The calendar is not shared with the Windows worker.');
  },
  DOCTOR_LOG: (database) => [
    database.all(RELEASE),
    database
      .all('SELECT procedure_name FROM proc_param')
      .filter(({ procedure_name }) => !findingsProcedures[String(procedure_name)]),
  ],
};

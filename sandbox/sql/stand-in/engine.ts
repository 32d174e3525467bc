import { procedures } from '../../../shared/platform/sql/procedures/all.ts';
import type { Signature } from '../../../shared/platform/sql/procedures/signature.ts';
import { databasesOf } from '../../../shared/settings/companies.ts';
import type { Certificate } from '../../services/certificate.ts';
import { LOOPBACK } from '../../services/loopback.ts';
import { type Row, SqlError, startTdsServer } from '../../services/tds/server.ts';
import type { CompanyData, SqlEngine, Table } from '../engine.ts';
import { type Arguments, Database, type Procedure } from './database.ts';
import { standInProcedures } from './procedures.ts';
import { schema } from './schema.ts';
import { snapshot } from './snapshot.ts';

export interface StandIn extends SqlEngine {
  /** By name. A test may replace or delete one. */
  procedures: Map<string, Procedure>;
  /** By lower-case name. A test may delete one. */
  databases: Map<string, Database>;
  /** Runs before each call, which it may delay, or fail with a `SqlError`. */
  intercept?: ((database: string, procedure: string, given: Arguments) => void | Promise<void>) | undefined;
  refusedLogins: number;
}

/** Answers the app's procedure calls from SQLite. It proves nothing about how SQL Server runs our T-SQL. */
export async function startStandIn(certificate: Certificate): Promise<StandIn> {
  const definitions = schema();
  const passwords = new Map<string, string>();
  const server = await startTdsServer({
    certificate,
    login(user, password) {
      const accepted = passwords.get(user) === password;
      if (!accepted) standIn.refusedLogins += 1;
      return accepted;
    },
    async call(fullName, given) {
      const [, name = '', procedureName = ''] = /^\[(.+)\]\.skd\.(\w+)$/.exec(fullName) ?? [];
      await standIn.intercept?.(name, procedureName, given);
      const database = standIn.databases.get(name.toLowerCase());
      if (!database) throw new SqlError(911, `Database '${name}' does not exist.`);
      const procedure = standIn.procedures.get(procedureName);
      if (!procedure) throw new SqlError(2812, `Could not find stored procedure '${fullName}'.`);
      checkArguments(procedureName, given);
      return procedure(database, given) ?? [];
    },
  });
  const standIn: StandIn = {
    endpoint: { host: LOOPBACK, port: server.port, certificate: certificate.cert },
    procedures: new Map(Object.entries(standInProcedures)),
    databases: new Map(),
    refusedLogins: 0,
    async setLogin({ user, password }) {
      passwords.set(user, password);
    },
    async addCompany(label) {
      const databases = databasesOf(`darb${label}csa1`);
      const database = new Database(definitions);
      for (const name of Object.values(databases)) standIn.databases.set(name.toLowerCase(), database);
      return { databases, ...tablesOf(database) };
    },
    close: server.close,
  };
  return standIn;
}

/** Refuses what SQL Server would, by the catalogue. */
function checkArguments(name: string, given: Arguments): void {
  const declared = (procedures as Record<string, Signature>)[name]?.parameters;
  if (!declared) return;
  const unknown = Object.keys(given).find((parameter) => !(parameter in declared));
  if (unknown) throw new SqlError(8145, `@${unknown} is not a parameter for procedure ${name}.`);
  const missing = Object.keys(declared).find(
    (parameter) => !declared[parameter]?.endsWith('?') && !(parameter in given),
  );
  if (missing)
    throw new SqlError(
      201,
      `Procedure or function '${name}' expects parameter '@${missing}', which was not supplied.`,
    );
}

function tablesOf(database: Database): Omit<CompanyData, 'databases'> {
  const nameOf = (table: Table) => table.slice(table.lastIndexOf('.') + 1);
  const terms = (row: Row, prefix = '') =>
    Object.keys(row).map((column) => `${column} = :${prefix}${column}`);
  const matching = (where: Row) => ['1', ...terms(where)].join(' AND ');
  return {
    snapshot: async (role) => snapshot(database, role),
    async loosenCalendar() {
      database.all('DROP INDEX ix_calendar_key');
      database.all('CREATE INDEX ix_calendar_key ON sample_calendar (pkid)');
    },
    async insert(table, rows) {
      for (const row of rows) database.insert(nameOf(table), row);
    },
    async update(table, set, where = {}) {
      const given = { ...where };
      for (const [column, value] of Object.entries(set)) given[`new_${column}`] = value;
      database.all(
        `UPDATE ${nameOf(table)} SET ${terms(set, 'new_').join()} WHERE ${matching(where)}`,
        given,
      );
    },
    async remove(table, where = {}) {
      database.all(`DELETE FROM ${nameOf(table)} WHERE ${matching(where)}`, where);
    },
    async rows(table, where = {}) {
      const rows = database.all(`SELECT * FROM ${nameOf(table)} WHERE ${matching(where)} ORDER BY 1`, where);
      return rows.map((row) => ({ ...row }));
    },
  };
}

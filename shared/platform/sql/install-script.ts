import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { DatabaseRole, Databases } from '../company.ts';
import { packageRoot } from '../package-files.ts';
import { adapterViewNames, adapterViews, withDatabases } from './adapter.ts';
import { withDueConditions } from './due.ts';

export interface InstallOptions {
  /** Existing SQL logins, to be given the `skd_worker` role in the three databases. */
  logins?: string[] | undefined;
  /** Also creates the sample ERP's tables in the company database. */
  sample?: boolean | undefined;
}

interface Source {
  /** Such as `auto/migrations/001_work`. */
  path: string;
  name: string;
  text: string;
}

/** In the order in which they depend on each other. */
const roles: DatabaseRole[] = ['company', 'auto', 'log'];

export const literal = (text: string) => `N'${text.replaceAll("'", "''")}'`;
export const identifier = (name: string) => `[${name.replaceAll(']', ']]')}]`;
const batchesOf = (text: string) => text.split(/^GO$/m).map((batch) => batch.trim());

function read(folder: string): Source[] {
  const directory = join(packageRoot, 'sql', folder);
  const files = existsSync(directory) ? readdirSync(directory).filter((file) => file.endsWith('.sql')) : [];
  return files.toSorted().map((file) => {
    const name = basename(file, '.sql');
    const text = withDueConditions(readFileSync(join(directory, file), 'utf8'));
    return { path: `${folder}/${name}`, name, text };
  });
}

/** Identifies this release's T-SQL. An install ends by recording it in each database, as script `release`. */
export function releaseChecksum(): string {
  const sources = roles.flatMap((role) =>
    ['migrations', 'views', 'procedures'].flatMap((kind) => read(`${role}/${kind}`)),
  );
  return createHash('sha256').update(JSON.stringify(sources)).digest('hex').slice(0, 16);
}

/** The batches that install or upgrade one company. They can be run again, and change nothing outside schema `skd`. */
export function installBatches(databases: Databases, { logins = [], sample }: InstallOptions = {}): string[] {
  const use = (role: DatabaseRole) => `USE [$(${role})];`;
  const grants = read('.').flatMap(({ text }) => batchesOf(text));
  const batches = [
    // An earlier run in this session may have stopped itself.
    'SET NOEXEC OFF;',
    'SET QUOTED_IDENTIFIER ON;\nSET ANSI_NULLS ON;\nSET NOCOUNT ON;\nSET XACT_ABORT ON;',
    ...roles.map((role) =>
      stopIf(`DB_ID(N'$(${role})') IS NULL`, 51601, `Database “$(${role})” does not exist.`),
    ),
    stopAtLowLevel,
    ...roles.flatMap((role) => [use(role), ...prepare(role)]),
    use('company'),
    ...(sample ? read('sample').map(once) : []),
    ...read('adapter').map(ifMissing),
    // With this much, `doctor` can give the SQL for whatever stops the install next.
    ...read('company/procedures')
      .filter(({ name }) => /^DOCTOR_(?:COMPANY|READ)$/.test(name))
      .flatMap(procedure),
    ...grants,
    ...logins.map(admit),
    stopAtGaps,
    ...roles.flatMap((role) => [use(role), ...objects(role), ...grants, ...logins.map(admit)]),
    ...roles.flatMap((role) => [
      use(role),
      `DELETE FROM skd.installed_script WHERE name = N'release';
INSERT INTO skd.installed_script (name, checksum) VALUES (N'release', '${releaseChecksum()}');`,
    ]),
  ];
  return batches.map((batch) => withDatabases(batch, databases));
}

export function installScript(databases: Databases, options?: InstallOptions): string {
  return scriptOf(databases.company, installBatches(databases, options));
}

export function scriptOf(purpose: string, batches: string[]): string {
  const heading = `-- TsERP Scheduler for ${purpose}. Run in SSMS, or with sqlcmd -b -f 65001 -i FILE\n`;
  // SSMS runs on after an error, and would record a broken install as complete.
  const stopOnError = '\nGO\nIF @@ERROR <> 0 SET NOEXEC ON;\nGO\n\n';
  return `${heading}${batches.join(stopOnError)}\nGO\n`;
}

function stopIf(condition: string, number: number, message: string): string {
  return `IF ${condition} THROW ${number}, ${literal(message)}, 1;`;
}

/** Babelfish has no levels, and reports 120. */
const stopAtLowLevel = `DECLARE @message nvarchar(2000);
SELECT @message = STRING_AGG(CONCAT(N'ALTER DATABASE ', QUOTENAME(name), N' SET COMPATIBILITY_LEVEL = 130;'), N' ')
FROM sys.databases
WHERE database_id IN (DB_ID(N'$(auto)'), DB_ID(N'$(log)')) AND compatibility_level < 130 AND @@VERSION NOT LIKE '%Babelfish%';
SELECT @message = N'The auto and log databases need compatibility level 130. Nothing was changed. Run “' + @message + N'”';
IF @message IS NOT NULL THROW 51603, @message, 1;`;

const neededColumns = adapterViewNames.map((view) =>
  adapterViews[view].map((column) => `(N'skd.${view}', N'${column}')`).join(', '),
);

/** Names every gap at once. SQL Server would stop at the first procedure that reads a missing column. */
const stopAtGaps = `DECLARE @message nvarchar(2000);
SELECT @message = N'The adapter lacks “' + STRING_AGG(gap, N', ') + N'”. Map it as docs/adapter.md says, then install again.'
FROM (SELECT CAST(N'skd.erp_calendar' AS nvarchar(100)) AS gap WHERE OBJECT_ID(N'skd.erp_calendar') IS NULL
      UNION ALL
      SELECT CONCAT(view_name, N'.', column_name)
      FROM (VALUES ${neededColumns.join(',\n                   ')}) AS needed (view_name, column_name)
      WHERE OBJECT_ID(view_name) IS NOT NULL AND COL_LENGTH(view_name, column_name) IS NULL) AS gaps;
IF @message IS NOT NULL THROW 51604, @message, 1;`;

function prepare(role: DatabaseRole): string[] {
  const known = [`${role}/`, ...read(`${role}/migrations`).map(({ path }) => path)].map(literal).join(', ');
  return [
    `IF SCHEMA_ID(N'skd') IS NULL EXEC (N'CREATE SCHEMA skd AUTHORIZATION dbo');`,
    `IF OBJECT_ID(N'skd.installed_script') IS NULL
    CREATE TABLE skd.installed_script (
        name nvarchar(200) NOT NULL PRIMARY KEY,
        checksum varchar(16) NULL,
        installed_at datetime2(0) NOT NULL DEFAULT SYSUTCDATETIME());`,
    stopIf(
      `EXISTS (SELECT 1 FROM skd.installed_script WHERE name LIKE N'${role}/%' AND name NOT IN (${known}))`,
      51602,
      `“$(${role})” was installed by a newer release of TsERP Scheduler.`,
    ),
  ];
}

function objects(role: DatabaseRole): string[] {
  // A view may use those that come before it by name.
  const views = read(`${role}/views`);
  return [
    ...views
      .toReversed()
      .map(({ name }) => `IF OBJECT_ID(N'skd.${name}') IS NOT NULL DROP VIEW skd.${name};`),
    ...read(`${role}/migrations`).map(once),
    ...views.map(({ text }) => text.trim()),
    ...read(`${role}/procedures`).flatMap(procedure),
  ];
}

/** Altering a procedure keeps the permissions that a DBA gave on it. */
function procedure({ name, text }: Source): string[] {
  return [
    `IF OBJECT_ID(N'skd.${name}') IS NULL EXEC (N'CREATE PROCEDURE skd.${name} AS THROW 51407, N''The install did not finish.'', 1;');`,
    text.trim().replace(/^CREATE PROCEDURE/m, 'ALTER PROCEDURE'),
  ];
}

function once({ path, text }: Source): string {
  return `IF NOT EXISTS (SELECT 1 FROM skd.installed_script WHERE name = N'${path}')
BEGIN
BEGIN TRANSACTION;
${batchesOf(text)
  .map((batch) => `EXEC (${literal(batch)});`)
  .join('\n')}
INSERT INTO skd.installed_script (name) VALUES (N'${path}');
COMMIT;
END`;
}

/**
 * An adapter object belongs to the site, so it is only ever created. One that says `-- requires: dbo.table.column,column`
 * is left to the DBA where the ERP has no such column.
 */
function ifMissing({ name, text }: Source): string {
  const required = [...text.matchAll(/^-- requires: (\S+)\.(\S+)$/gm)].flatMap(([, table, columns = '']) =>
    columns.split(',').map((column) => ` AND COL_LENGTH(N'${table}', N'${column}') IS NOT NULL`),
  );
  return `IF OBJECT_ID(N'skd.${name}') IS NULL${required.join('')}\nEXEC (${literal(text.trim())});`;
}

/** A database that was restored on another server keeps its user, which then belongs to no login. */
function admit(login: string): string {
  const user = identifier(login);
  return `IF DATABASE_PRINCIPAL_ID(${literal(login)}) IS NULL EXEC (${literal(`CREATE USER ${user} FOR LOGIN ${user}`)});
ELSE IF EXISTS (SELECT 1 FROM sys.database_principals WHERE name = ${literal(login)} AND SUSER_SNAME(sid) IS NULL)
    EXEC (${literal(`ALTER USER ${user} WITH LOGIN = ${user}`)});
ALTER ROLE skd_worker ADD MEMBER ${user};`;
}

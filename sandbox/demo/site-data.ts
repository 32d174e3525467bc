import { parseLayout } from '../../shared/documents/layout.ts';
import type { Row } from '../../shared/platform/sql/connection.ts';
import { CONFIGURATIONS } from '../sample/reports.ts';
import type { Sandbox } from '../sandbox.ts';
import type { TypedResult } from '../services/tds/values.ts';
import type { CompanyData } from '../sql/engine.ts';
import type { RealEngine } from '../sql/real-engine.ts';
import type { Database } from '../sql/stand-in/database.ts';
import { adapterParameters, signatureOf } from '../sql/stand-in/reports.ts';
import type { SiteData, SiteReport } from './data-file.ts';
import { declaredType, viewColumns, type ViewName } from './data-rows.ts';
import { exactType } from './sql-types.ts';

/** Puts a site's rows and reports in place of the sample's. It maps the adapter, as a DBA would. */
export async function loadSiteData(sandbox: Sandbox, data: CompanyData, { views, reports }: SiteData) {
  const { realEngine, standIn } = sandbox;
  const standInDatabase = standIn?.databases.get(data.databases.company.toLowerCase());
  for (const [view, rows] of views) {
    if (realEngine) await mapView(realEngine, data, view, rows);
    if (standInDatabase) replaceView(standInDatabase, view, rows);
  }

  if (!reports) return;
  await data.remove(CONFIGURATIONS);
  await data.insert(
    CONFIGURATIONS,
    reports.map(({ pkid, name, layout }) => ({ pkid, name, layout: takingAnyPeriod(layout), shared: 'Y' })),
  );
  if (realEngine) await mapReports(realEngine, data, reports);
  standIn?.procedures.set('REPORT_SIGNATURE', () =>
    signatureOf({ ...adapterParameters, ...furtherParameters }),
  );
  standIn?.procedures.set(
    'CUSTOMDASH_QUERY',
    (_, given) => reports.find(({ pkid }) => pkid === given.pkid)?.sections,
  );
}

/** What the demo's `erp_customdash_data` takes after its first five, and ignores. */
const furtherParameters = {
  date_from: 'date',
  date_to: 'date',
  ...Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`condition${index}`, 'nvarchar(100)'])),
};

/** A layout that is not valid is left for the app to refuse, as it would on a site. */
function takingAnyPeriod(text: string | null): string | null {
  try {
    const { conditions, sections } = parseLayout(text ?? '');
    return JSON.stringify({
      period: { from: 'date_from', to: 'date_to' },
      conditions: conditions?.map((each, index) => ({ ...each, parameter: `condition${index}` })),
      sections,
    });
  } catch {
    return text;
  }
}

/** In SQLite, a column with no type holds any value as it is given. */
function replaceView(database: Database, view: ViewName, rows: Row[]): void {
  const columns = Object.entries(viewColumns[view]).map(([name, column]) =>
    declaredType(column) === 'bit' ? `${name} bit` : name,
  );
  database.all(`CREATE TABLE site_${view} (${columns.join()})`);
  for (const row of rows) database.insert(`site_${view}`, row);
  database.all(`DROP VIEW erp_${view}`);
  database.all(`CREATE VIEW erp_${view} AS SELECT * FROM site_${view}`);
}

async function mapView(engine: RealEngine, data: CompanyData, view: ViewName, rows: Row[]): Promise<void> {
  const columns = Object.entries(viewColumns[view]).map(([name, column]) => {
    const values = rows.flatMap((row) => row[name] ?? []);
    const isTextId = name === 'id' && values.some((value) => typeof value === 'string');
    const type = declaredType(column) ?? (isTextId ? undefined : exactType(values.map(String))?.type);
    // An amount is a decimal even where all are whole.
    return { name, type: type === 'bigint' && name !== 'id' ? 'decimal(18,0)' : (type ?? 'nvarchar(max)') };
  });
  const select = await createTable(engine, data, `site_${view}`, {
    columns,
    rows: rows.map((row) => columns.map(({ name }) => row[name] ?? null)),
  });
  await engine.query(`DROP VIEW skd.erp_${view}`, data.databases.company);
  await engine.query(`CREATE VIEW skd.erp_${view} AS ${select}`, data.databases.company);
}

async function mapReports(engine: RealEngine, data: CompanyData, reports: SiteReport[]): Promise<void> {
  const queries: string[] = [];
  for (const [report, { pkid, sections }] of reports.entries()) {
    for (const [section, table] of sections.entries()) {
      const select = await createTable(engine, data, `site_report_${report}_${section}`, table);
      queries.push(`IF @pkid = ${pkid} ${select} ORDER BY t.line;`);
    }
  }
  await engine.query(
    `ALTER PROCEDURE skd.erp_customdash_data @pkid int, @user nvarchar(200), @month date, @as_of date, @is_current bit,
     ${Object.entries(furtherParameters)
       .map(([name, type]) => `@${name} ${type} = NULL`)
       .join(', ')}
     AS BEGIN SET NOCOUNT ON; ${queries.join('\n')} END`,
    data.databases.company,
  );
}

/** Resolves to the query that reads it back. The table's own column names are ours, since the site's may be any text. */
async function createTable(engine: RealEngine, data: CompanyData, name: string, table: TypedResult) {
  const { columns, rows } = table;
  const { company } = data.databases;
  const definitions = columns.map(({ type }, index) => `c${index} ${type} NULL`);
  await engine.query(`CREATE TABLE dbo.${name} (line int NOT NULL, ${definitions.join(', ')})`, company);
  await data.insert(
    `company.dbo.${name}`,
    rows.map((row, line) => ({
      line,
      ...Object.fromEntries(row.map((value, index) => [`c${index}`, value])),
    })),
  );
  // Not in brackets, since Babelfish cannot read an escaped one.
  const selected = columns.map((column, index) => `t.c${index} AS "${column.name.replaceAll('"', '""')}"`);
  return `SELECT ${selected.join(', ')} FROM [${company}].dbo.${name} AS t`;
}

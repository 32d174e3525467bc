import { parseLayout } from '../../shared/documents/layout.ts';
import type { Row } from '../../shared/platform/sql/connection.ts';
import { CASH_FLOW, NOTES, RECEIVABLES, RECIPIENTS, RULES, STOCK } from '../sample/alerts.ts';
import { CONFIGURATIONS } from '../sample/reports.ts';
import type { Sandbox } from '../sandbox.ts';
import type { TypedResult } from '../services/tds/values.ts';
import type { CompanyData, Table } from '../sql/engine.ts';
import type { RealEngine } from '../sql/real-engine.ts';
import { adapterParameters, signatureOf } from '../sql/stand-in/reports.ts';
import type { SiteData, SiteReport } from './data-file.ts';
import { declaredType, viewColumns, type ViewName } from './data-rows.ts';
import { exactType } from './sql-types.ts';

/** The 類別 by which the sample marks cash on hand. */
const OPENING = '現有資金';

/** The stand-in has no adapter: it reads the sample's tables, whose columns hold any value. */
const sampleTables: Record<ViewName, [Table, (row: Row) => Partial<Row>]> = {
  receivables: [
    RECEIVABLES,
    (row) => ({
      pkid: row.id,
      客戶代號: row.customer_code,
      客戶名稱: row.customer_name,
      單號: row.document_no,
      業務員: row.salesperson,
      到期日: row.due_date,
      未收金額: row.open_amount,
    }),
  ],
  notes: [
    NOTES,
    (row) => ({
      pkid: row.id,
      類別: row.kind,
      票號: row.note_no,
      對象: row.party,
      銀行: row.bank,
      到期日: row.due_date,
      票面金額: row.amount,
    }),
  ],
  stock: [
    STOCK,
    (row) => ({
      料號: row.item_code,
      品名: row.item_name,
      倉庫: row.warehouse,
      單位: row.unit,
      現有量: row.on_hand,
      安全存量: row.safety_stock,
    }),
  ],
  cash_flow: [
    CASH_FLOW,
    (row) => ({
      pkid: row.id,
      類別: row.is_opening ? OPENING : row.description === OPENING ? null : row.description,
      日期: row.flow_date,
      金額: row.amount,
    }),
  ],
  working_days: [
    'company.dbo.sample_working_day',
    (row) => ({ 日期: row.day, 上班: row.is_working, 說明: row.name }),
  ],
  alert_rules: [
    RULES,
    (row) => ({
      警示代號: row.rule_name,
      是否啟用: row.enabled,
      門檻: row.threshold,
      警戒線: row.threshold,
      收件人: row.recipients,
      抑制視窗小時: row.window_hours,
    }),
  ],
  recipients: [RECIPIENTS, (row) => row],
};

/** Puts a site's rows and reports in place of the sample's. On a real engine it maps the adapter, as a DBA would. */
export async function loadSiteData(sandbox: Sandbox, data: CompanyData, { views, reports }: SiteData) {
  const { realEngine, standIn } = sandbox;
  for (const [view, rows] of views) {
    if (realEngine) await mapView(realEngine, data, view, rows);
    else {
      const [table, toSampleRow] = sampleTables[view];
      await data.remove(table);
      await data.insert(table, rows.map(toSampleRow) as Row[]);
    }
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

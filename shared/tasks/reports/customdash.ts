import { type Layout, parseLayout } from '../../documents/layout.ts';
import { Fault } from '../../faults.ts';
import { say, wordsIn } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { SqlClient } from '../../platform/sql/client.ts';
import { findAdded, type ReportKey, requireAdded } from './added.ts';
import { planQuery, type ReportQuery, type ReportSource } from './query.ts';
import type { ReportRequest } from './request.ts';

/** A report, ready to be queried for what an event asks. */
export interface Configuration {
  /** Names its Blob folder and its published page. */
  pkid: number;
  name: string;
  layout: Layout;
  query: ReportQuery;
}

type Found = Omit<Configuration, 'query'> & { source: ReportSource };

/** `identify` gives the ERP user, whom only the adapter needs. Throws if the report cannot honour the request. */
export async function openReport(
  sql: SqlClient,
  company: Company,
  request: Pick<ReportRequest, 'configuration' | 'period' | 'conditions'>,
  identify: () => Promise<string>,
): Promise<Configuration> {
  const { source, ...found } = await findReport(sql, company, request.configuration, identify);
  return { ...found, query: await planQuery(sql, company, { ...source, ...found.layout }, request) };
}

/** An added report comes before the adapter's configuration of the same number. */
export async function findReport(
  sql: SqlClient,
  company: Company,
  key: ReportKey,
  identify: () => Promise<string>,
): Promise<Found> {
  const [reports] = await sql.call(company, 'REPORT_LIST', {});
  if (typeof key === 'number' && !findAdded(reports, key)) return askAdapter(sql, company, key, identify);
  const { id, number, name, layout, ...source } = requireAdded(reports, key);
  return { pkid: number ?? id, name, layout: parseLayout(layout), source };
}

async function askAdapter(
  sql: SqlClient,
  company: Company,
  pkid: number,
  identify: () => Promise<string>,
): Promise<Found> {
  const database = company.databases.company;
  const [missing] = await sql.call(company, 'CUSTOMDASH_UNMAPPED', {});
  const names = missing.map(({ name }) => `skd.${name}`);
  if (names.length > 0) throw new Fault('item', say('report.not-mapped', { database, names }));

  const user = await identify();
  const [[row]] = await sql.call(company, 'erp_customdash_config', { pkid, user });
  if (!row) throw new Fault('item', say('report.no-configuration', { pkid, database }));
  const { name, layout, visible } = row;
  if (!visible) throw new Fault('item', say('report.not-visible', { pkid, user }));
  if (!layout.trim()) throw new Fault('item', say('report.no-layout', { pkid }));
  return {
    pkid,
    source: { schema_name: 'skd', procedure_name: 'erp_customdash_data', adapter: { pkid, user } },
    name: name.trim() || wordsIn(company.language)('report.unnamed', { pkid }),
    layout: parseLayout(layout),
  };
}

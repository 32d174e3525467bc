import { financeSections } from '../../sample/finance-report.ts';
import { type ResultSet, SqlError, type Value } from '../../services/tds/server.ts';
import type { Procedures } from './database.ts';

function financeReport(month: string): ResultSet[] {
  const sections = financeSections(Number(month.slice(0, 4)), Number(month.slice(5, 7)));
  return sections.map(({ columns, rows }) => typed(columns, rows));
}

/** The types in `sql/sample/reports.sql`, each with the names of its columns. */
const sampleTypes = Object.entries({
  date: /^(日期|最近出貨日)$/,
  int: /^數量$/,
  bit: /^小計$/,
  'decimal(18,0)': /^(上月)?(營業收入|營業毛利|本期淨利|應收帳款|本月|上月|增減|本月銷售|應收餘額)$/,
  'decimal(18,2)': /^(單價|未稅金額|稅額|含稅金額)$/,
  'decimal(18,3)': /^(上月)?(毛利率|占營收|增減率|占比)$/,
});

function typed(names: string[], rows: Value[][]): ResultSet {
  const typeOf = (name: string) => sampleTypes.find(([, pattern]) => pattern.test(name))?.[0] ?? 'nvarchar';
  return { columns: names.map((name) => ({ name, type: typeOf(name) })), rows };
}

const salesColumns = '單號 日期 客戶代號 客戶名稱 品號 品名 單價 數量 未稅金額 稅額 含稅金額 備註'.split(' ');

/** Rows of `REPORT_SIGNATURE`, from each parameter's type. */
export function signatureOf(types: Record<string, string>): ResultSet[] {
  const parameters = Object.entries(types).map(([name, type]) => ({
    name: `@${name}`,
    type: type.replace(/\(.*/, ''),
    max_length: -1,
    precision: 0,
    scale: 0,
  }));
  return [[{ definition: null }], parameters];
}

export const adapterParameters = {
  pkid: 'int',
  user: 'nvarchar(200)',
  month: 'date',
  as_of: 'date',
  is_current: 'bit',
};

const signatures: Record<string, Record<string, string>> = {
  'skd.erp_customdash_data': adapterParameters,
  'dbo.sample_finance_report': { month: 'date' },
};

/** The stand-in has only the app's login. */
const notADba = () => {
  throw new SqlError(51421, 'Only an owner of “the company database” may add, change or remove a report.');
};

export const reportProcedures: Procedures = {
  CUSTOMDASH_UNMAPPED: () => [[]],
  erp_customdash_sign_in: (database, given) => [
    database.all(
      'SELECT count(*) AS accepted FROM sample_customdash_user WHERE code = :user AND password = :password COLLATE BINARY',
      given,
    ),
  ],

  REPORT_SIGNATURE(_, { schema_name, procedure_name }) {
    const types = signatures[`${schema_name}.${procedure_name}`];
    return types ? signatureOf(types) : [[], []];
  },
  REPORT_REQUIRE_DBA: notADba,
  REPORT_SAVE: notADba,

  CUSTOMDASH_QUERY(database, given) {
    if (given.procedure_name === 'sample_finance_report') {
      if (given.arguments !== '@month = @v1')
        throw new SqlError(
          201,
          "Procedure or function 'sample_finance_report' expects parameter '@month', which was not supplied.",
        );
      return financeReport(String(given.v1).replace(/^\d{4}/, '$&-'));
    }
    const source = database.one('SELECT source FROM sample_customdash WHERE pkid = :pkid', given)?.source;
    if (source === 'finance') return financeReport(String(given.month));
    if (source !== 'sales') {
      throw new SqlError(51420, 'This configuration has no query. Add one to skd.erp_customdash_data.');
    }
    const sales = database.all(
      `SELECT ${salesColumns.join()} FROM sample_customdash_sales WHERE 日期 BETWEEN :month AND :as_of ORDER BY pkid`,
      given,
    );
    return [typed(salesColumns, sales.map(Object.values))];
  },
};

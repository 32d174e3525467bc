import { financeSections } from '../../sample/finance-report.ts';
import { type ResultSet, SqlError, type Value } from '../../services/tds/server.ts';
import { select, type StandInPart } from './database.ts';

/** `sql/sample/reports.sql`, and the migrations `003_report_publication` and `002_report`. */
const schema = `
CREATE TABLE sample_customdash_user (code TEXT COLLATE NOCASE PRIMARY KEY, password TEXT);
CREATE TABLE sample_customdash (pkid INTEGER PRIMARY KEY, name, owner, shared, source, layout);
CREATE TABLE sample_customdash_sales (
  pkid INTEGER PRIMARY KEY, 單號, 日期, 客戶代號, 客戶名稱, 品號, 品名, 單價, 數量, 未稅金額, 稅額, 含稅金額, 備註);
CREATE TABLE report (id INTEGER PRIMARY KEY, name TEXT COLLATE NOCASE UNIQUE, number INTEGER, schema_name, procedure_name, layout);
CREATE TABLE report_publication (config_pkid INTEGER PRIMARY KEY, scheduled_at, mail_pkid INTEGER);
`;

const UNFINISHED = "m.status <> 'Y' OR m.publication_status IN ('', 'R')";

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

export const reportsPart: StandInPart = {
  schema,
  procedures: {
    CUSTOMDASH_UNMAPPED: () => [[]],
    erp_customdash_sign_in: select(
      'SELECT count(*) AS accepted FROM sample_customdash_user WHERE code = :user AND password = :password',
    ),
    erp_customdash_config: select(
      "SELECT name, layout, (shared = 'Y' OR owner = :user) IS TRUE AS visible FROM sample_customdash WHERE pkid = :pkid",
    ),

    REPORT_LIST: select('SELECT * FROM report ORDER BY name'),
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

    REPORT_QUEUED: select(
      'SELECT pkid FROM twork_skd_mailqueue WHERE event_pkid = :event_pkid AND task_run_id = :run_id AND copy_for IS NULL',
    ),
    REPORT_FILES_IN_USE: select(
      `SELECT m.attachments, (${UNFINISHED}) IS TRUE AS unfinished, length(concat(m.html_body, m.text_body)) AS body_length
       FROM twork_skd_mailqueue AS m LEFT JOIN work AS w ON w.lane = 'mail' AND w.pkid = m.pkid
       WHERE m.attachments IS NOT NULL AND (${UNFINISHED} OR w.updated_at >= :sent_since)`,
    ),

    REPORT_PUBLICATION_ADVANCE(database, given) {
      database.all(
        `INSERT INTO report_publication VALUES (:config_pkid, :scheduled_at, :mail_pkid)
         ON CONFLICT DO UPDATE SET scheduled_at = :scheduled_at, mail_pkid = :mail_pkid
         WHERE (scheduled_at, mail_pkid) < (:scheduled_at, :mail_pkid)`,
        given,
      );
      return [
        database.all('SELECT mail_pkid FROM report_publication WHERE config_pkid = :config_pkid', given),
      ];
    },
  },
};

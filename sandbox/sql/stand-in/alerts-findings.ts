import Big from 'big.js';
import { DAY } from '../../../shared/platform/time/clock.ts';
import { type Row, SqlError, type Value } from '../../services/tds/server.ts';
import type { TypedResult } from '../../services/tds/values.ts';
import type { Arguments, Database } from './database.ts';
import { findRun } from './mail-queue.ts';

const midnight = (time: Value | undefined) => (time ? `${String(time).slice(0, 10)}T00:00:00.000` : null);
const daysFrom = (from: Value | undefined, to: Value | undefined) =>
  from && to ? (Date.parse(`${midnight(to)}Z`) - Date.parse(`${midnight(from)}Z`)) / DAY : null;
const exact = (amount: Value | undefined) => new Big(String(amount ?? 0));
const realDate = (column: string) =>
  `CASE WHEN date(${column}) BETWEEN '1971-01-01' AND '2899-12-31' THEN date(${column}) END`;
const DUE = realDate('到期日');

/** As `decimal(28, 8)`. */
const fixed = (amount: Value | undefined) => (amount === null ? null : exact(amount).round(8).toFixed());
const stateOf = (amount: Value | undefined, due: Value | undefined) =>
  `${fixed(amount) ?? ''} ${midnight(due) ?? ''}`;

/** One result set. Each of `declared` is `name type`, or only the name of a text column. */
function typedResult(declared: string[], rows: (Value | undefined)[][]): TypedResult[] {
  const columns = declared.map((column) => {
    const [name = '', type = 'nvarchar'] = column.split(' ');
    return { name, type };
  });
  return [{ columns, rows: rows.map((row) => row.map((value) => value ?? null)) }];
}

/** A finding has its key, state and reason for not being judged, and then the columns that are `shown`. */
const findings = (shown: string[], rows: (Value | undefined)[][]) =>
  typedResult(['key', 'state', '原因:unjudged', ...shown], rows);

function overdueReceivables(database: Database, { as_of, threshold, all }: Arguments): TypedResult[] {
  const rows = database
    .all(`SELECT *, ${DUE} AS due FROM sample_receivable ORDER BY due, CAST(未收金額 AS REAL) DESC, pkid`)
    .filter((row) => row.未收金額 === null || exact(row.未收金額).gt(0))
    .filter((row) => all || (daysFrom(row.due, as_of) ?? Infinity) >= Math.max(1, Number(threshold)))
    .map(({ pkid, 客戶名稱, 客戶代號, 單號, 業務員, due: 到期日, 未收金額 }) => [
      pkid,
      stateOf(未收金額, 到期日),
      到期日 === null ? '沒有到期日' : 未收金額 === null ? '沒有金額' : null,
      客戶名稱,
      Math.max(0, daysFrom(到期日, as_of) ?? 0) || null,
      midnight(到期日),
      單號,
      客戶代號,
      業務員,
      fixed(未收金額),
    ]);
  return findings(
    ['客戶', '逾期天數:number int', '到期日 date', '單號', '客戶代號', '業務', '未收金額:sum'],
    rows,
  );
}

function dueNotes(database: Database, { as_of, threshold, all }: Arguments): TypedResult[] {
  const term = (days: number) => (days < 0 ? `已過 ${-days} 天` : days === 0 ? '今天' : `${days} 天後`);
  const rows = database
    .all(
      `SELECT *, ${DUE} AS due FROM sample_note WHERE 兌現日 IS NULL ORDER BY due, CAST(票面金額 AS REAL) DESC, pkid`,
    )
    .filter((row) => all || (daysFrom(as_of, row.due) ?? -Infinity) <= Number(threshold))
    .map(({ pkid, 類別, 對象, 票號, 銀行, due: 到期日, 票面金額 }) => [
      `${類別 ?? ''} ${pkid ?? ''}`,
      stateOf(票面金額, 到期日),
      到期日 === null ? '沒有到期日' : null,
      類別,
      對象,
      midnight(到期日),
      到期日 && term(daysFrom(as_of, 到期日) ?? 0),
      票號,
      銀行,
      fixed(票面金額),
    ]);
  return findings(['類別:group', '對象', '到期日 date', '期限', '票號', '銀行', '票面金額:sum'], rows);
}

function shortStock(database: Database, { as_of, threshold, task, all }: Arguments): TypedResult[] {
  const percent = exact(threshold);
  if (percent.lte(0) || percent.gt(1000)) {
    throw new SqlError(
      51402,
      "The rule's threshold is a percentage of the safety stock: above 0 and up to 1000, or blank for 100.",
    );
  }
  const isShort = (row: Row) => exact(row.現有量).times(100).lt(exact(row.安全存量).times(percent));
  const items = database
    .all('SELECT * FROM sample_stock ORDER BY CAST(現有量 AS REAL) / 安全存量, 料號, 倉庫')
    .filter((row) => all || (exact(row.安全存量).gt(0) && (row.現有量 === null || isShort(row))));
  if (task) {
    const run = findRun(database, task);
    database.all('DELETE FROM twork_auto_safetystockhistory WHERE run_id = :run_id', run);
    for (const row of items) {
      if (row.現有量 !== null)
        database.insert('twork_auto_safetystockhistory', { ...run, 檢查時間: as_of, ...row });
    }
  }
  const target = percent.gt(100) ? percent.div(100) : 1;
  const rows = items.map(({ 品名, 料號, 倉庫, 單位, 現有量, 安全存量 }) => {
    const shortfall = exact(fixed(安全存量))
      .times(target)
      .minus(exact(fixed(現有量)));
    return [
      `${料號 ?? ''} @ ${倉庫 ?? ''}`,
      `${fixed(現有量) ?? 0} ${fixed(安全存量) ?? ''}`,
      現有量 === null ? '沒有現有量' : null,
      品名,
      fixed(現有量),
      fixed(安全存量),
      單位,
      料號,
      倉庫,
      現有量 !== null && 安全存量 !== null && shortfall.gt(0) ? shortfall.toFixed() : null,
    ];
  });
  return findings(['品名', '現有量:number', '安全存量:number', '單位', '料號', '倉庫', '缺口:number'], rows);
}

/** The findings procedures that we install. */
export const findingsProcedures: Record<string, (database: Database, given: Arguments) => TypedResult[]> = {
  TWORK_AUTO_AR_OVERDUE: overdueReceivables,
  TWORK_AUTO_CHECK_DUE: dueNotes,
  TWORK_AUTO_SAFETYSTOCK: shortStock,
};

/** `ALERT_CASH_FLOW` */
export function cashFlowByMonth(database: Database): Row[][] {
  const flows = database
    .all(
      `SELECT iif(類別 = '現有資金', 'opening', substr(${realDate('日期')}, 1, 7)) AS period, 金額 FROM sample_cash_flow`,
    )
    .filter((flow) => flow.金額 === null || !exact(flow.金額).eq(0));
  const months = [...Map.groupBy(flows, ({ period = null }) => period)].map(([period, rows]) => {
    const amounts = rows.map((row) => exact(row.金額));
    const total = (sign: number) =>
      amounts.reduce((sum, amount) => (amount.s === sign ? sum.plus(amount.abs()) : sum), new Big(0));
    const without_amount = rows.filter((row) => row.金額 === null).length;
    return { period, inflow: total(1).toFixed(), outflow: total(-1).toFixed(), without_amount };
  });
  return [months];
}

/** `ALERT_CASH_FLOW_GAPS` */
export function incompleteCashFlows(database: Database, given: Arguments): TypedResult[] {
  const columns = ['flow_date datetime', 'amount decimal(38,8)', 'is_opening int', 'id', 'description'];
  const rows = database.all(
    `SELECT 日期, 金額, 類別 IS '現有資金' AS is_opening, pkid, 類別 FROM sample_cash_flow
     WHERE (金額 IS NULL AND (is_opening OR 日期 IS NULL OR 日期 < :before))
        OR (CAST(金額 AS REAL) <> 0 AND ${realDate('日期')} IS NULL AND NOT is_opening)
     ORDER BY 日期, CAST(金額 AS REAL)`,
    given,
  );
  return typedResult(columns, rows.map(Object.values));
}

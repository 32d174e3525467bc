import { Parameters } from '../calendar/parameters.ts';
import type { Company } from '../platform/company.ts';
import { jsonText } from '../platform/sql/rows.ts';
import { cashFlowParameters } from './alerts/cash-flow/parameters.ts';
import { bareProcedure, dispatcherParameters } from './dispatcher/procedures.ts';
import { reportParameters } from './reports/request.ts';
import type { TaskServices } from './task.ts';

/** The keys that the Windows worker knows. It would ignore any other, and so mail the wrong figures or people. */
const OLD_KEYS = [
  'Dispatcher',
  'Procedure',
  '結果表',
  '配置pkid',
  '格式',
  '收件人',
  '輸出目錄',
  '月份',
  '保留天數',
  '發布網址',
];
export const newKeys = Object.keys({
  ...dispatcherParameters,
  ...reportParameters,
  ...cashFlowParameters,
}).filter((key) => !OLD_KEYS.includes(key));

/** What `skd.assignments` needs to know of a text of 參數. One that cannot be read goes by its event's method. */
export function readForSharing(text: string) {
  let new_keys = 0;
  try {
    const parameters = new Parameters(text);
    // First, since `get` throws for a key that has two values.
    new_keys = Number(
      newKeys.some((key) => parameters.has(key)) || /CSV/i.test(parameters.get('格式') ?? ''),
    );
    const has = (key: string) => parameters.get(key) !== undefined;
    const report = parameters.get('配置pkid');
    return {
      procedure_name: has('Dispatcher')
        ? jsonText(bareProcedure(parameters.get('Procedure') ?? ''), 200)
        : undefined,
      report: report && reportParameters.配置pkid.type.read(report, '配置pkid')?.toString(),
      recurs: Number(has('重複')),
      new_keys,
    };
  } catch {
    return { new_keys };
  }
}

/** Reads each text of 參數 that a shared calendar has and SQL does not know yet. Resolves to whether there was one. */
export async function readNewParameters(sql: TaskServices['sql'], company: Company): Promise<boolean> {
  let readings: object[] = [];
  for (;;) {
    const [unread] = await sql.call(company, 'SHARE_READ', { readings: JSON.stringify(readings) });
    if (unread.length === 0) return readings.length > 0;
    readings = unread.map(({ id, text }) => ({ id, ...readForSharing(text) }));
  }
}

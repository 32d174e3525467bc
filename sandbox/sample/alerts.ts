import { Temporal } from 'temporal-polyfill';
import type { Row } from '../../shared/platform/sql/connection.ts';
import { DAY } from '../../shared/platform/time/clock.ts';
import { shift, type WallTime } from '../../shared/platform/time/wall-time.ts';
import type { SamplePart } from './part.ts';

export const RULES = 'company.dbo.sample_alertrule';
export const RECEIVABLES = 'company.dbo.sample_receivable';
export const NOTES = 'company.dbo.sample_note';
export const STOCK = 'company.dbo.sample_stock';
export const CASH_FLOW = 'company.dbo.sample_cash_flow';
export const RECIPIENTS = 'company.dbo.sample_recipient';

const recipients: Row[] = [
  { name: '業務一課', address: 'sales1@example.com' },
  { name: '業務二課', address: 'sales2@example.com' },
  { name: '外銷課', address: 'export@example.com' },
];

const rules: Row[] = [
  { 警示代號: 'TWORK_AUTO_SAFETYSTOCK', 是否啟用: 'Y' },
  { 警示代號: 'TWORK_AUTO_AR_OVERDUE', 是否啟用: 'Y', 門檻: '7' },
  { 警示代號: 'TWORK_AUTO_CHECK_DUE', 是否啟用: 'Y', 門檻: '7' },
  { 警示代號: 'Flowcast_BaselineAlert', 是否啟用: 'Y', 警戒線: '8000000' },
];

const receivables: [code: string, customer: string, team: string, dueInDays: number, amount: string][] = [
  ['0001', '北辰自動化股份有限公司', '業務一課', -46, '1284150'],
  ['0001', '北辰自動化股份有限公司', '業務一課', -16, '396900'],
  ['0027', '南灣精機工業', '業務二課', -95, '862470'],
  ['0112', '青嶺光電科技', '業務一課', -31, '527625'],
  ['0058', 'A&B Motion (Taiwan) Ltd.', '外銷課', -12, '218736'],
  ['0203', '東岬五金行', '業務二課', -128, '48300'],
  ['0112', '青嶺光電科技', '業務一課', -3, '341250'],
  ['0027', '南灣精機工業', '業務二課', 25, '1102500'],
];

const notes: [kind: string, party: string, bank: string, dueInDays: number, amount: string][] = [
  ['應收票據', '南灣精機工業', '第一銀行', -2, '315000'],
  ['應收票據', '北辰自動化股份有限公司', '兆豐銀行', 1, '945000'],
  ['應收票據', '青嶺光電科技', '玉山銀行', 6, '472500'],
  ['應付票據', '中岳特殊鋼', '華南銀行', 0, '1680000'],
  ['應付票據', '西濱熱處理', '華南銀行', 4, '236250'],
  ['應付票據', '中岳特殊鋼', '華南銀行', 30, '1417500'],
];

const stock: [code: string, name: string, warehouse: string, unit: string, onHand: string, safety: string][] =
  [
    ['0001', '深溝滾珠軸承 6204ZZ', '零件倉', '個', '0', '400'],
    ['RM-SUS304-25', '不鏽鋼圓棒 SUS304 Ø25', '原料倉', '公斤', '186.5', '800'],
    ['PT-M8-30', '內六角螺絲 M8×30', '零件倉', '支', '4200', '10000'],
    ['TL-CNMG1204', '車刀片 CNMG120408', '工具室', '片', '35', '60'],
    ['FG-LS-2005', '滾珠螺桿組 2005', '成品倉', '組', '112', '120'],
    ['RM-AL6061-10', '鋁板 6061 10 mm', '原料倉', '公斤', '500', '500'],
    ['PK-BOX-L', '外箱（大）', '包材倉', '個', '2600', '1000'],
  ];

/** In thousands, month by month. A new production line is paid for in the third and fourth. */
const cashFlows: [inflow: number, outflow: number][] = [
  [41_280, 43_965],
  [33_540, 36_120],
  [42_815, 49_730],
  [44_160, 51_385],
  [46_930, 48_410],
  [48_275, 44_820],
  [49_640, 44_195],
  [47_385, 45_060],
  [50_720, 46_340],
  [51_455, 47_915],
  [52_190, 47_630],
  [54_860, 50_275],
];

function cashFlowRows(at: WallTime): Row[] {
  const firstMonth = Temporal.PlainYearMonth.from(at.slice(0, 7));
  const flows = cashFlows.flatMap(([inflow, outflow], months) => {
    const 日期 = `${firstMonth.add({ months }).toString()}-28T00:00:00.000`;
    return [
      { 類別: '預計收款', 日期, 金額: `${inflow}000` },
      { 類別: '預計付款', 日期, 金額: `-${outflow}000` },
    ];
  });
  return [{ 類別: '現有資金', 金額: '25640000' }, ...flows];
}

const numbered = (rows: Row[]) => rows.map((row, index) => ({ pkid: index + 1, ...row }));

export const alertsSample: SamplePart = {
  events(at) {
    const common = { 已審核: 'Y', 是否自動執行: 'Y', 預定時間: at, 通知帳號: 'finance@example.com' };
    return [
      {
        ...common,
        主旨: '安全庫存',
        通知帳號: 'purchasing@example.com',
        參數: 'Dispatcher=SKD、Procedure=TWORK_AUTO_SAFETYSTOCK、結果表=twork_auto_safetystockhistory',
      },
      { ...common, 主旨: '應收逾期', 參數: 'Dispatcher=SKD、Procedure=TWORK_AUTO_AR_OVERDUE' },
      { ...common, 主旨: '票據到期', 參數: 'Dispatcher=SKD、Procedure=TWORK_AUTO_CHECK_DUE' },
      { ...common, 主旨: '金流預測', 單據別: 'FLOWCAST', 執行方法: 'Flowcast_BaselineAlert' },
    ];
  },

  async load(_sandbox, data, at) {
    const day = (days: number) => `${shift(at, days * DAY).slice(0, 10)}T00:00:00.000`;
    const receivableRows = receivables.map(([客戶代號, 客戶名稱, 業務員, days, 未收金額], index) => {
      const invoicedOn = day(days - 60).slice(2, 10);
      const 單號 = `SA${invoicedOn.replaceAll('-', '')}00${index + 1}`;
      return { 客戶代號, 客戶名稱, 業務員, 未收金額, 單號, 到期日: day(days) };
    });
    const noteRows = notes.map(([類別, 對象, 銀行, days, 票面金額], index) => {
      return { 類別, 對象, 銀行, 票面金額, 票號: `KA0${418_265 + index * 1307}`, 到期日: day(days) };
    });
    const stockRows = stock.map(([料號, 品名, 倉庫, 單位, 現有量, 安全存量]) => {
      return { 料號, 品名, 倉庫, 單位, 現有量, 安全存量 };
    });
    await data.insert(RULES, rules);
    await data.insert(RECIPIENTS, recipients);
    await data.insert(RECEIVABLES, numbered(receivableRows));
    await data.insert(NOTES, numbered(noteRows));
    await data.insert(STOCK, stockRows);
    await data.insert(CASH_FLOW, numbered(cashFlowRows(at)));
  },
};

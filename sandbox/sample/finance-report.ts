import type { Layout } from '../../shared/documents/layout.ts';
import type { Row, Value } from '../../shared/platform/sql/connection.ts';

const amount = (name: string, total = false) => ({ name, type: 'number', decimals: 0, total }) as const;
const percent = (name: string) => ({ name, type: 'percent', decimals: 1 }) as const;
const text = (name: string) => ({ name, type: 'text' }) as const;
const code = (name: string) => ({ name, type: 'code' }) as const;
const plainRows = { subtotal: false, currency: false } as const;

/** The sample's 財務報表: a maker of machine parts, in whole New Taiwan dollars. */
export const financeLayout: Layout = {
  sections: [
    {
      type: 'kpi',
      title: '關鍵指標',
      unit: '元',
      versus: '上月',
      columns: [
        { ...amount('營業收入'), compare: '上月營業收入' },
        { ...percent('毛利率'), compare: '上月毛利率' },
        { ...amount('本期淨利'), compare: '上月本期淨利' },
        { ...amount('應收帳款'), compare: '上月應收帳款', better: 'lower' },
      ],
    },
    {
      type: 'line',
      title: '近 12 個月營收與獲利',
      unit: '元',
      ...plainRows,
      columns: [text('月份'), amount('營業收入', true), amount('營業毛利', true), amount('本期淨利', true)],
    },
    {
      type: 'bar',
      title: '產品線營收',
      unit: '元',
      ...plainRows,
      columns: [text('產品線'), amount('本月', true), amount('上月', true)],
    },
    {
      type: 'pie',
      title: '銷售地區占比',
      unit: '元',
      ...plainRows,
      columns: [text('地區'), amount('營業收入', true)],
    },
    {
      type: 'table',
      title: '綜合損益表',
      unit: '元',
      note: '本表為自結數，未經會計師查核。',
      subtotal: '小計',
      columns: [
        code('科目代號'),
        text('科目名稱'),
        amount('本月'),
        percent('占營收'),
        amount('上月'),
        amount('增減'),
        percent('增減率'),
      ],
    },
    {
      type: 'table',
      title: '客戶銷售與應收帳款',
      unit: '元',
      ...plainRows,
      columns: [
        code('客戶代號'),
        text('客戶名稱'),
        text('地區'),
        amount('本月銷售', true),
        percent('占比'),
        amount('應收餘額', true),
        { name: '最近出貨日', type: 'date' },
      ],
    },
  ],
};

/** One result set. Every value is a whole amount, a ratio of three places, text, a flag or NULL. */
interface SampleSection {
  columns: string[];
  rows: Value[][];
}

/** Code, name, region and usual monthly sales in thousands. */
const customers = [
  ['0001', '晨嶼精機股份有限公司', '台灣', 8600],
  ['0002', '岳川自動化股份有限公司', '台灣', 6100],
  ['0007', '蘇州瀚澄機電有限公司', '中國大陸', 5900],
  ['0012', 'Northvale Motion Inc.', '北美', 5400],
  ['0015', '禾稜工具機股份有限公司', '台灣', 4300],
  ['0021', 'Falkenried Antriebe GmbH', '歐洲', 3900],
  ['0026', '東莞澔磊智能裝備有限公司', '中國大陸', 3300],
  ['0033', '青嵐精工株式會社', '日本', 3100],
  ['0038', 'Lotus Bay Machinery Co., Ltd.', '東南亞', 2500],
  ['0042', '沐橋半導體設備股份有限公司', '台灣', 2200],
  ['0047', 'Redmesa Robotics LLC', '北美', 1500],
  ['0053', '柏汐醫療器材有限公司', '台灣', 0],
] as const;

const productLines = [
  ['線性滑軌', 34],
  ['滾珠螺桿', 27],
  ['減速機', 19],
  ['伺服模組', 13],
  ['維修零件', 7],
] as const;

const seasons = [0.98, 0.8, 1.02, 1, 1.03, 1.06, 0.99, 0.97, 1.04, 1.03, 1.07, 1.14];

/** The books repeat, so that a table can hold those of any month. Months are counted from year 0. */
const CYCLE = 24;
const CYCLE_START = 2025 * 12 + 6;

/** A factor within `spread` of 1 that depends only on the month and the subject. */
function wobble(month: number, subject: number, spread: number): number {
  let bits = Math.imul(month, 0x9e3779b1) ^ Math.imul(subject + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return 1 + spread * ((bits >>> 0) / 2 ** 31 - 1);
}

const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);
const ratio = (part: number, whole: number) =>
  whole > 0 ? Math.round((part / whole) * 1000) / 1000 + 0 : null;
const pad = (value: number) => String(value).padStart(2, '0');
const monthName = (month: number) => `${Math.floor(month / 12)}-${pad((month % 12) + 1)}`;

function salesByCustomer(month: number): number[] {
  const growth = 1.006 ** (month - 2026 * 12);
  const season = seasons[month % 12] ?? 1;
  return customers.map(([, , , usual], index) =>
    Math.round(usual * 1000 * growth * season * wobble(month, index, 0.12)),
  );
}

function books(anyMonth: number) {
  const month = CYCLE_START + ((((anyMonth - CYCLE_START) % CYCLE) + CYCLE) % CYCLE);
  const sales = salesByCustomer(month);
  const earlierSales = salesByCustomer(month - 1);
  const receivables = sales.map((sold, index) =>
    Math.round(sold + (earlierSales[index] ?? 0) * 0.6 * wobble(month, 20 + index, 0.3)),
  );
  const revenue = sum(sales);
  const part = (share: number, subject: number, spread = 0.04) =>
    Math.round(revenue * share * wobble(month, subject, spread));

  const weights = productLines.map(([, weight], index) => weight * wobble(month, 40 + index, 0.08));
  const products = weights.slice(1).map((weight) => Math.round((revenue * weight) / sum(weights)));
  products.unshift(revenue - sum(products));

  const returns = -part(0.008, 50, 0.4);
  const costs = [part(0.42, 51), part(0.11, 52), part(0.15, 53)] as const;
  const gross = revenue - sum(costs);
  const expenses = [part(0.058, 54), part(0.049, 55), part(0.062, 56)] as const;
  const operating = gross - sum(expenses);
  const other = [part(0.002, 57), part(0.006, 58, 1) - part(0.006, 59, 1), -part(0.004, 60)] as const;
  const beforeTax = operating + sum(other);
  const tax = Math.round(beforeTax * 0.2);
  const net = beforeTax - tax;

  const statement: [code: string | null, name: string, amount: number][] = [
    ['0001', '銷貨收入', revenue - returns],
    ['0002', '銷貨退回及折讓', returns],
    ['0003', '權利金收入', 0],
    [null, '營業收入淨額', revenue],
    ['0101', '直接材料', costs[0]],
    ['0102', '直接人工', costs[1]],
    ['0103', '製造費用', costs[2]],
    [null, '營業毛利', gross],
    ['0201', '推銷費用', expenses[0]],
    ['0202', '管理費用', expenses[1]],
    ['0203', '研究發展費用', expenses[2]],
    ['0204', '預期信用減損損失', 0],
    [null, '營業利益', operating],
    ['0301', '利息收入', other[0]],
    ['0302', '兌換損益', other[1]],
    ['0303', '處分資產損益', 0],
    ['0304', '財務成本', other[2]],
    [null, '稅前淨利', beforeTax],
    ['0401', '所得稅費用', tax],
    [null, '本期淨利', net],
  ];
  const shippedDays = sales.map((sold, index) =>
    sold > 0 ? Math.round(22 * wobble(month, 70 + index, 0.27)) : null,
  );
  return { sales, receivables, shippedDays, revenue, products, gross, net, statement };
}

/** The rows of `sample_customdash_books`, from which the T-SQL gives the same result sets as `financeSections`. */
export function booksTable(): Row[] {
  return Array.from({ length: CYCLE }, (_, cycle) => {
    const { statement, products, sales, receivables, shippedDays } = books(cycle);
    const rows: Row[] = [
      ...statement.map(([code, name, amount]) => ({ kind: 'account', code, name, amount })),
      ...productLines.map(([name], index) => ({ kind: 'product', name, amount: products[index] ?? 0 })),
      ...customers.map(([code, name, region], index) => ({
        kind: 'customer',
        code,
        name,
        region,
        amount: sales[index] ?? 0,
        receivable: receivables[index] ?? 0,
        shipped_day: shippedDays[index] ?? null,
      })),
    ];
    return rows.map((row, line) => ({ cycle, line, ...row }));
  }).flat();
}

/** The result sets of `financeLayout` for a month (1 to 12). They agree with each other and with other months'. */
export function financeSections(year: number, monthOfYear: number): SampleSection[] {
  const month = year * 12 + monthOfYear - 1;
  const now = books(month);
  const before = books(month - 1);
  const kpiNames = ['營業收入', '毛利率', '本期淨利', '應收帳款'];
  const kpis = ({ revenue, gross, net, receivables }: typeof now) => [
    revenue,
    ratio(gross, revenue),
    net,
    sum(receivables),
  ];
  const regions = Map.groupBy(now.sales, (_, index) => customers[index]?.[2] ?? '');

  return [
    {
      columns: [...kpiNames, ...kpiNames.map((name) => `上月${name}`)],
      rows: [[...kpis(now), ...kpis(before)]],
    },
    {
      columns: ['月份', '營業收入', '營業毛利', '本期淨利'],
      rows: Array.from({ length: 12 }, (_, index) => {
        const { revenue, gross, net } = books(month - 11 + index);
        return [monthName(month - 11 + index), revenue, gross, net];
      }),
    },
    {
      columns: ['產品線', '本月', '上月'],
      rows: productLines.map(([name], index) => [
        name,
        now.products[index] ?? 0,
        before.products[index] ?? 0,
      ]),
    },
    { columns: ['地區', '營業收入'], rows: [...regions].map(([region, sales]) => [region, sum(sales)]) },
    {
      columns: ['科目代號', '科目名稱', '本月', '占營收', '上月', '增減', '增減率', '小計'],
      rows: now.statement.map(([account, name, current], index) => {
        const earlier = before.statement[index]?.[2] ?? 0;
        const change = current - earlier;
        const growth = current < 0 ? null : ratio(change, earlier);
        const share = ratio(current, now.revenue);
        return [account, name, current, share, earlier, change, growth, account === null];
      }),
    },
    {
      columns: ['客戶代號', '客戶名稱', '地區', '本月銷售', '占比', '應收餘額', '最近出貨日'],
      rows: customers.map(([id, name, region], index) => {
        const sold = now.sales[index] ?? 0;
        const day = now.shippedDays[index];
        const owed = now.receivables[index] ?? 0;
        const shippedOn = day ? `${monthName(month)}-${pad(day)}` : null;
        return [id, name, region, sold, ratio(sold, now.revenue), owed, shippedOn];
      }),
    },
  ];
}

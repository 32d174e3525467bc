import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from '../../../shared/tasks/alerts/from-sql/changes.ts';
import {
  FindingsReader,
  MAX_FINDINGS,
  readFindings,
} from '../../../shared/tasks/alerts/from-sql/findings-reader.ts';
import { fingerprintOf, packList, unpackList } from '../../../shared/tasks/alerts/stored-list.ts';
import { read, siteAlert } from './site-alert.ts';

const stored = async (findings) => unpackList(await packList({ ...findings, threshold: null }));

test.each([
  ['key name', [['1', 'x']], 'It returned: key, name'],
  ['key state', [['1', 'x']], '1 to 30 columns to show'],
  ['key state a', [[null, 'x', 'x']], 'a row with no key'],
  [
    'key state a',
    [
      ['1', 'x', 'x'],
      ['1 ', 'y', 'y'],
    ],
    'the key "1" more than once',
  ],
  ['key state a:sum', [['1', 'x', 'n/a']], 'Its column a is a number, but holds "n/a"'],
])('findings of the wrong shape are refused (%s, %#)', (names, rows, message) => {
  expect(() => read(names, rows)).toThrow(message);
});

test('a procedure that returns no result set has not found nothing', () => {
  expect(() => new FindingsReader().finish()).toThrow('0 result sets');
});

test('the row past the limit is refused as it arrives', async () => {
  let taken = 0;
  const endless = async (sink) => {
    for (; ; taken++) sink.row([]);
  };
  await expect(readFindings(endless, async () => undefined)).rejects.toThrow('more than 200000 rows');
  expect(taken).toBe(MAX_FINDINGS);
});

test('an empty result of any shape is nothing found', () => {
  expect(read('x', [])).toMatchObject({ columns: [], rows: [] });
});

test('two lists have one fingerprint exactly when no row is marked', async () => {
  const list = fc.uniqueArray(
    fc.tuple(fc.constantFrom('a', 'b', 'a,', '"', 'a\u2028\nb'), fc.constantFrom('', ',', 'b'), fc.string()),
    { selector: ([key]) => key, maxLength: 2 },
  );
  await fc.assert(
    fc.asyncProperty(list, list, async (...lists) => {
      const [now, earlier] = lists.map((rows) => read('key state shown', rows)) as [any, any];
      const { current, left } = await compare(now, await stored(earlier), 'Asia/Taipei');
      const unmarked = [...current, ...left].every(({ mark }) => !mark);
      expect(fingerprintOf(now.rows) === fingerprintOf(earlier.rows)).toBe(unmarked);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a stored list of many lines is read back whole', async () => {
  const findings = read(
    'key state 名稱 why:unjudged',
    Array.from({ length: 12_345 }, (_, key) => [key, key % 7, `𠮷野家\n${key}`, key % 2 ? '沒有日期' : null]),
  );
  expect(await Array.fromAsync((await stored(findings)).rows)).toEqual(findings.rows);
});

test('a row that has left keeps to its columns after a DBA has changed them', async () => {
  const earlier = read('key state 金額 客戶', [['1', '', '很多', '甲']]);
  const now = read('key state 客戶 金額:sum', [['2', '', '乙', '5']]);
  const { left } = await compare(now, await stored(earlier), 'Asia/Taipei');
  expect(left).toMatchObject([{ cells: ['甲', null] }]);
});

test('a list is attached only if the mail leaves something out', async () => {
  const attached = async (count: number, text = '甲') => {
    const rows = Array.from({ length: count }, (_, key) => [key + 1, '', text]);
    return (await siteAlert('key state 名稱', '進/銷;存').run(() => rows)).attachment?.fileName;
  };
  expect([await attached(30), await attached(31), await attached(1, '長'.repeat(41))]).toEqual([
    undefined,
    '進_銷_存_20270104.xlsx',
    '進_銷_存_20270104.xlsx',
  ]);
});

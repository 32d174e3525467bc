import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { buildSnapshot } from '../../shared/documents/build-snapshot.ts';
import { viewLimits, viewTable } from '../../shared/documents/tables/table-view.ts';
import { Released } from '../../shared/engine/model.ts';
import { FairLimit } from '../../shared/platform/fair-limit.ts';
import { takeAlertTurn } from '../../shared/tasks/alerts/alert-turn.ts';
import { readFindings } from '../../shared/tasks/alerts/from-sql/findings-reader.ts';
import { heading, section, spoolOf, times } from '../documents/fixtures.ts';

const never = new AbortController().signal;
const list = (rows: number) => ({ rows, cells: rows * 10, characters: rows * 80 });

test('jobs run together while their sizes fit, and one that never fits runs alone', async () => {
  const limit = new FairLimit(10);
  const running = new Set<number>();
  const seen: number[][] = [];
  const job = (size: number) => async () => {
    seen.push([...running.add(size)]);
    await setImmediate();
    running.delete(size);
  };
  await Promise.all([6, 4, 30, 1, 2].map((size) => limit.run(`c${size}`, job(size), size)));
  expect(seen).toEqual([[6], [6, 4], [30], [1], [1, 2]]);
});

describe('alerts', () => {
  test('large ones take turns, and small ones pass them', async () => {
    const first = await takeAlertTurn('a', never, list(200_000), 200_000);
    let started = false;
    // Today's list is empty, but all of the last one has to be held.
    const second = takeAlertTurn('b', never, list(0), 200_000).finally(() => (started = true));
    using small = await takeAlertTurn('c', never, list(2000), 2000);
    expect([small !== undefined, started]).toEqual([true, false]);
    first![Symbol.dispose]();
    (await second)![Symbol.dispose]();
  });

  test('one that waits is released at shutdown', async () => {
    using _first = await takeAlertTurn('a', never, list(200_000), 200_000);
    await expect(takeAlertTurn('b', AbortSignal.abort(), list(200_000), 0)).rejects.toThrow(Released);
  });

  test('the wait begins once the query has ended, and every row comes back from disk', async () => {
    const steps: unknown[] = [];
    const text = '甲\n"\u2028𠮷';
    const { rows } = await readFindings(
      async (sink) => {
        sink.columns(['key', 'state', '名稱'].map((name) => ({ name, type: 'text' })));
        for (let row = 1000; row < 9000; row++) await sink.row([String(row), text, null]);
        steps.push('query');
      },
      async (size) => void steps.push(size),
    );
    expect(steps).toEqual(['query', { rows: 8000, cells: 24_000, characters: 80_000 }]);
    expect(rows.map(({ key, state }) => key + state)).toEqual(times(8000, (row) => 1000 + row + text));
  });
});

describe("a report's tables", () => {
  const table = (rows: number, text = '甲') =>
    section(
      'table',
      '表',
      ['代號', '內容'],
      times(rows, (row) => [`A${row}`, text]),
    );
  async function tablesOf(sections) {
    await using spool = await spoolOf(sections);
    return (await buildSnapshot(heading, spool.sections(), ['EXCEL'])).sections.map((each) => each.table);
  }

  test('share a format: the small stay whole, and the large say what they leave out', async () => {
    const limits = { ...viewLimits.desktop, report: { cells: 420, characters: Infinity } };
    const views = (await tablesOf([table(500), table(10), table(300)])).map((each) =>
      viewTable(each, limits),
    );
    expect(views.map(({ rows }) => rows.length)).toEqual([100, 10, 100]);
    expect(views[0]!.notes).toEqual([
      '共 500 筆，僅列出前 100 筆，另有 400 筆未列出。完整資料見 Excel 格式。',
    ]);
    expect(views[1]!.notes).toEqual([]);
  });

  test('keep only the start of a very long text, and say that it is cut', async () => {
    const [long] = await tablesOf([table(1, 'i'.repeat(100_000))]);
    expect(long!.firstRows[0]!.cells[1]).toHaveLength(8000);
    expect(viewTable(long!, viewLimits.desktop).notes[0]).toContain('1 格文字過長');
  });

  test('refuse a row that is too long to hold', async () => {
    await using spool = await spoolOf([table(1)]);
    expect(() => spool.append([['A', 'x'.repeat(5_000_000)]])).toThrow('5,000,000 characters in one row');
  });
});

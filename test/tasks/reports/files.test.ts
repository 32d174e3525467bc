import { existsSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { salesLayout } from '../../../sandbox/sample/reports.ts';
import { reportFormats } from '../../../shared/documents/formats/all.ts';
import { takeRenderTurn } from '../../../shared/documents/render/renderer.ts';
import { Spool } from '../../../shared/documents/render/spool.ts';
import { Released } from '../../../shared/engine/model.ts';
import { splitAttachments } from '../../../shared/mail/queue/queued-mail.ts';
import { DAY, HOUR, MINUTE } from '../../../shared/platform/time/clock.ts';
import { withDeadline } from '../../../shared/platform/time/deadline.ts';
import { fileName, newRunFolder, outputFolder } from '../../../shared/tasks/reports/names.ts';
import { readPeriod } from '../../../shared/tasks/reports/period.ts';
import { expiredFiles, neededFiles } from '../../../shared/tasks/reports/retention.ts';

const NOW = '2027-01-04T08:00:00.000';
const seed = { seed: 20270104, numRuns: 1000 };
const daysAgo = (days: number) => new Date(Date.parse(`${NOW}Z`) - days * DAY).toISOString().slice(0, -1);

const piece = fc.constantFrom(
  '..',
  '.',
  '/',
  '\\',
  ';',
  ':',
  ' ',
  'C:',
  '%2e',
  '\0',
  '\u202e',
  '\ud800',
  '報表',
  '_',
  '"',
);
const awkward = fc.string({
  unit: fc.oneof(piece, fc.string({ unit: 'binary', maxLength: 3 })),
  maxLength: 40,
});
const format = fc.constantFrom(...Object.keys(reportFormats));
const period = fc.constantFrom('', '{-d1}').map((typed) => readPeriod(typed)(NOW));
const shelf = fc.record({
  folder: fc.constantFrom('C/報表', 'a.b (1)'),
  configuration: fc.nat(40),
  name: awkward,
});

function expectPlain(segment: string) {
  expect(segment).not.toMatch(/^$|^[.\s]|[.\s]$|[\\/:*?"<>|;\p{C}]/u);
}

describe('names', () => {
  test("follow the manual's example", () => {
    const june = readPeriod('2026/06')(NOW);
    expect(fileName({ name: '財務報表' }, june, '2026-07-14T08:00:00', 'HTMLMOBILE')).toBe(
      '財務報表_202606_20260714_mobile.html',
    );
  });

  test('any configuration name gives one attachment that any disk can hold', () => {
    fc.assert(
      fc.property(shelf, fc.string({ unit: 'binary', maxLength: 200 }), period, format, (s, tail, p, f) => {
        const name = fileName({ ...s, name: s.name + tail }, p, NOW, f);
        expectPlain(name);
        expect(splitAttachments(name)).toEqual([name]);
        expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
      }),
      seed,
    );
  });

  test.each([
    ['C:\\temps\\排程報表\\', 'C/temps/排程報表'],
    ['"c:\\a\\.\\b\\..\\c"', 'C/a/c'],
    ['\\\\nas\\財務\\月報', 'nas/財務/月報'],
    ['../../darbothercsa1/報表', 'darbothercsa1/報表'],
    ['..', 'C/temps/排程報表'],
  ])('輸出目錄 %s is the folder %s', (typed, folder) => {
    expect(outputFolder(typed)).toBe(folder);
  });

  test('no 輸出目錄 leaves the company', () => {
    fc.assert(
      fc.property(awkward, (typed) => outputFolder(typed)?.split('/').forEach(expectPlain)),
      seed,
    );
  });
});

describe('retention', () => {
  const file = fc
    .record({ owner: shelf, age: fc.nat(90), days: fc.integer({ min: -2, max: 60 }), period, format })
    .map((made) => ({
      ...made,
      size: 1,
      path: `${newRunFolder(made.owner, daysAgo(made.age), made.days)}/${fileName(made.owner, made.period, daysAgo(400), made.format)}`,
    }));

  test("expires exactly the folder's files that are older than their own run asked", () => {
    fc.assert(
      fc.property(fc.array(file, { minLength: 1 }), (files) => {
        const { folder } = files[0].owner;
        expect(expiredFiles(files, folder, NOW)).toEqual(
          files
            .filter(({ owner, age, days }) => owner.folder === folder && days > 0 && age > days)
            .map(({ path }) => path),
        );
      }),
      seed,
    );
  });

  test('spares the files of an unfinished mail, and of a sent one that may hold a link', () => {
    const mail = fc.record({
      unfinished: fc.boolean(),
      sizes: fc.array(fc.constantFrom(1000, 20e6), { minLength: 1 }),
    });
    fc.assert(
      fc.property(mail, ({ unfinished, sizes }) => {
        const stored = sizes.map((size, index) => ({ path: `a/${index}`, size }));
        const attachments = stored.map(({ path }) => path.replace('/', '\\')).join('; ');
        const needed = neededFiles(stored, [{ attachments, unfinished, body_length: 5000 }]);
        expect([...needed]).toEqual(unfinished || sizes.includes(20e6) ? stored.map(({ path }) => path) : []);
      }),
      seed,
    );
  });
});

test("a killed process's temporary folder is swept, and a live one's is not", async () => {
  await using abandoned = await Spool.create(salesLayout);
  await using live = await Spool.create(salesLayout);
  const longAgo = new Date(Date.now() - 3 * HOUR);
  await utimes(abandoned.directory, longAgo, longAgo);
  await using next = await Spool.create(salesLayout);
  expect([abandoned, live, next].map(({ directory }) => existsSync(directory))).toEqual([false, true, true]);
});

describe('the render turn', () => {
  const never = new AbortController().signal;

  test('goes round the companies, past one that gave up', async () => {
    const first = await takeRenderTurn('a', never);
    const order = [];
    const render = async (company: string, giveUp = never) => {
      using _turn = await takeRenderTurn(company, giveUp);
      order.push(company);
    };
    const leaving = new AbortController();
    const left = render('d', leaving.signal);
    const rest = ['a', 'a', 'a', 'b', 'c'].map((company) => render(company));
    leaving.abort();
    await expect(left).rejects.toThrow(Released);
    first[Symbol.dispose]();
    await Promise.all(rest);
    expect(order).toEqual(['a', 'b', 'c', 'a', 'a']);
  });

  test("is waited for off the task's deadline, which then runs on", async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const held = await takeRenderTurn('a', never);
    const late = vi.fn(() => new Error('Late'));
    const task = withDeadline(MINUTE, late, async (_, pauseDeadline) => {
      vi.advanceTimersByTime(0.5 * MINUTE);
      (await pauseDeadline(takeRenderTurn('b', never)))[Symbol.dispose]();
      await new Promise(() => undefined);
    }).catch(String);
    await vi.advanceTimersByTimeAsync(4 * MINUTE);
    held[Symbol.dispose]();
    await vi.advanceTimersByTimeAsync(0.4 * MINUTE);
    expect(late).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(0.2 * MINUTE);
    expect(await task).toBe('Error: Late');
  });

  test('is not waited for so long that the host would end the invocation', async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    using _held = await takeRenderTurn('a', never);
    const waiting = takeRenderTurn('b', never);
    vi.advanceTimersByTime(5 * MINUTE);
    await expect(waiting).rejects.toThrow(Released);
  });
});

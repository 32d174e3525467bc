import { expect, test } from 'vitest';
import { readTrail } from '../../shared/operations/explain/trail.ts';
import { readHistory } from '../../shared/operations/history.ts';
import { readAgenda } from '../../shared/operations/schedule/schedule.ts';
import { search } from '../../shared/operations/search.ts';
import { markSeen, readTroubles } from '../../shared/operations/troubles.ts';
import { queueMail } from '../operations/support.ts';
import { at, CALENDAR, notification, task, useScene } from '../support/scene.ts';

const scene = useScene('console');
const PAGE = { skip: 0, size: 50 };

test('a trouble stays until it is mended or seen, and one that came after the page was shown stays then too', async () => {
  await scene.add(
    notification(1, { 通知帳號: 'nobody', 通知時間: '2027-01-04 08:00', 參數: '重複=每小時' }),
    notification(2, { 通知帳號: 'nobody' }),
    notification(3, { 通知帳號: 'sales@example.com; nobody' }),
    notification(4, { 已通知: 'F' }),
    notification(5, { 已通知: 'F', 通知時間: '2020-01-01 08:00' }),
  );
  const app = scene.app({ Scheduler__AlertRecipients: 'admin@example.com' });
  const read = (target?) => readTroubles(app, app.company, PAGE, target);
  const open = async () => (await read()).listed.map(({ pkid, state }) => `${pkid} ${state}`).sort();
  await app.runOnce();
  await app.tick();
  expect(await open()).toEqual(['1 failed', '2 failed', '3 done', '4 failed']);
  const { newest, listed } = await read({ kind: 'event', pkid: 3 });
  expect(listed).toHaveLength(1);
  await markSeen(app, app.company, 'mei', newest, {
    lane: 'notify',
    pkid: 3,
    scheduled_at: listed[0]!.scheduled_at,
  });

  await scene.edit(1, { 通知帳號: 'sales@example.com' });
  await scene.edit(2, { 通知帳號: 'sales@example.com', 已通知: '', 通知時間: '2027-01-04 08:30' });
  await scene.add(notification(6, { 通知帳號: 'nobody' }));
  const shown = await read();
  await scene.sandbox.clock.set(at('2027-01-04 09:00'));
  await app.runOnce();
  expect(await open()).toEqual(['1 failed', '4 failed', '6 failed']);
  await markSeen(app, app.company, 'mei', shown.newest);
  expect(await open()).toEqual(['6 failed']);
  const { entries } = await readHistory(app, app.company, undefined, 3);
  expect(entries).toMatchObject([
    { state: 'seen', reason: { values: { operator: 'mei' } } },
    { state: 'done', warnings: 1 },
  ]);
});

test('search and the agenda find what will not run, and take wildcards as text', async () => {
  await scene.add(
    notification(1, { 主旨: '毛利 100%_[a]\\ ABC', 已審核: 'N', 通知時間: '2027-01-05 08:00' }),
    notification(2, { 主旨: '毛利 1000', 已通知: 'Y', 通知時間: '2025-01-05 08:00' }),
    notification(3, { 主旨: '毛利', 是否停用: 'Y', 通知時間: '2025-01-06 08:00' }),
    task(4, { 參數: '密碼=hunter2', 執行方法: 'Payroll', 預定時間: '2027-01-06 08:00' }),
    notification(5, { 主旨: '備忘', 通知: 'N', 通知時間: null }),
  );
  const app = scene.app();
  const find = async (text: string, filters = {}, page = PAGE) =>
    (await search(app, app.company, { text, figures: true, ...filters } as any, page)).items.map(
      ({ pkid }) => pkid,
    );
  expect(await find('毛利')).toEqual([1, 3]);
  expect(await find('毛利', { from: '2024-01-01' })).toEqual([1, 3, 2]);
  expect(await find('毛利', { from: '2024-01-01' }, { skip: 1, size: 1 })).toEqual([3]);
  expect(await find('毛利', { from: '2024-01-01', state: 'done' })).toEqual([2]);
  for (const text of ['%', '0%_[a]\\ abc', 'ａＢc', '毛利　１００％'])
    expect(await find(text), text).toEqual([1]);
  expect(await find('#2', { pkid: 2 })).toEqual([2]);
  expect(await find('', { state: 'excluded' })).toEqual([1, 3, 5]);
  expect(await find('FINANCE@', { state: 'pending' })).toEqual([4]);
  expect(await find('hunter')).toEqual([]);

  const agenda = await readAgenda(app, app.company, '2027-01-04', at('2027-01-31'));
  expect(agenda.map(({ item, occurrences }) => [item.pkid, occurrences[0]?.runs])).toEqual([
    [4, true],
    [1, false],
  ]);
});

test('search pages through the lanes together, and lists an unfinished event once for each', async () => {
  await scene.add(
    notification(1, { 主旨: 'Việt（急）', 通知時間: '2027-01-08 08:00' }),
    task(2, { 主旨: 'VIỆT(急)', 預定時間: '2027-01-07 08:00', 通知: 'Y', 通知時間: '2027-01-05 08:00' }),
    notification(3, { 主旨: 'việt（急）', 通知時間: '2027-01-06 08:00' }),
  );
  const app = scene.app();
  const page = async (skip: number) => {
    const asked = { text: 'việt（急）', figures: true } as any;
    const { items, more } = await search(app, app.company, asked, { skip, size: 2 });
    return [...items.map(({ lane, pkid }) => `${lane} ${pkid}`), more];
  };
  expect(await page(0)).toEqual(['notify 1', 'autopilot 2', true]);
  expect(await page(2)).toEqual(['notify 3', 'notify 2', false]);
  await expect(page(10_000)).rejects.toMatchObject({ reason: { code: 'console.search-too-deep' } });
});

test('signs and other alphabets are not buried under later events that only resemble them', async () => {
  const subjects = ['A-1', 'Иван', '（）', '第①期', 'A01 abcd', 'A02 abcd'];
  await scene.add(...subjects.map((主旨, index) => notification(index + 1, { 主旨 })));
  const app = scene.app();
  const babelfish = await scene.sandbox.realEngine?.isBabelfish();
  for (const [index, text] of subjects.entries()) {
    // Babelfish reads the brackets of a pattern byte by byte.
    if (babelfish && text.includes('①')) continue;
    const { items } = await search(app, app.company, { text, figures: true } as any, { skip: 0, size: 1 });
    expect(items, text).toMatchObject([{ pkid: index + 1 }]);
  }
});

test('a bounce stays when its mail is later found in the logs', async () => {
  const line = {
    lane: 'notify',
    pkid: 1,
    run_id: 'run',
    scheduled_at: at('2027-01-04 07:55'),
    attempt: 1,
    unreported: 0,
  };
  for (const state of ['bounced', 'done']) {
    await scene.data.insert('auto.skd.work_history', [
      { ...line, recorded_at: at('2027-01-04 00:00'), state },
    ]);
  }
  const app = scene.app();
  expect((await readTroubles(app, app.company, PAGE)).listed).toMatchObject([{ pkid: 1, state: 'bounced' }]);
});

test("a deleted event is not named by its mail's subject, which may hold totals", async () => {
  await scene.add(task(1, { 執行方法: '不存在' }));
  await queueMail(scene, { event_pkid: 1, subject: '未收金額合計 396,900' });
  const app = scene.app();
  await app.runOnce();
  await scene.data.remove(CALENDAR);
  expect(await readTrail(app, app.company, { kind: 'event', pkid: 1 })).toMatchObject({ subject: '工作 1' });
});

import { userInfo } from 'node:os';
import { expect, test, vi } from 'vitest';
import { applyRetry, planRetry } from '../../shared/operations/actions/retry.ts';
import { DAY, MINUTE } from '../../shared/platform/time/clock.ts';
import { claimAndFallSilent, json, mailOf, MAILS, queueMail, refuseMail } from '../operations/support.ts';
import { at, notification, task, useScene } from '../support/scene.ts';
import { runEveryTaskAs } from '../support/tasks.ts';

const scene = useScene('retry');
const retry = (...args) => json(scene, ['retry', ...args.map(String), '--yes']);
const subjects = () => scene.inbox.map(({ subject }) => subject);
const pkids = (items) => items.map(({ pkid }) => pkid);

test("the manual's reset of one notification: shown first, audited, and sent once", async () => {
  await scene.add(notification(1, { 通知帳號: 'nobody', 主旨: '"報價" 100% C:\\x' }));
  const app = scene.app();
  await app.runOnce();
  await scene.edit(1, { 通知帳號: 'sales@example.com' });

  expect(await scene.cli(['retry', '1', '--dry-run'])).toMatchObject({
    code: 0,
    out: expect.stringContaining('nobody'),
  });
  expect(await scene.cli(['retry', '1'])).toMatchObject({
    code: 2,
    err: expect.stringMatching(/new run[^]*--yes/),
  });
  expect((await scene.event(1)).已通知).toBe('F');

  expect(await retry(1)).toMatchObject({ code: 0, changes: [{ lane: 'notify', remedy: 'reset' }] });
  await app.runOnce();
  expect(await retry(1)).toMatchObject({ code: 1, changes: [] });
  expect(scene.inbox).toHaveLength(1);
  expect(await scene.history('notify', 1)).toMatchObject([
    { state: 'failed' },
    {
      state: 'retried',
      subject: '"報價" 100% C:\\x',
      reason: expect.stringContaining(`by ${userInfo().username}@`),
    },
    { state: 'done' },
  ]);
});

test("the manual's reset of one task, which wakes its lane", async () => {
  await scene.add(task(1, { 已完成: 'F' }));
  const app = scene.app();
  const wake = vi.spyOn(app.wakeUps, 'wake');
  const { changes } = await planRetry(app, app.company, { kind: 'event', pkid: 1 });
  expect(await applyRetry(app, app.company, changes, { name: 'ops' })).toMatchObject({ delay: undefined });
  expect(wake.mock.calls.map(([, lane, when]) => [lane, when <= app.clock.now()])).toEqual([
    ['autopilot', true],
  ]);
  const started = runEveryTaskAs(app);
  await app.runOnce();
  expect(started).toEqual([1]);

  // The same plan, applied late, must not reset the outcome.
  await scene.edit(1, { 已完成: 'F' });
  expect(await applyRetry(app, app.company, changes, { name: 'ops' })).toMatchObject({
    applied: [],
    missed: [{ pkid: 1 }],
  });
});

test("the manual's reset of a day's failures takes events and mails of that day only", async () => {
  await scene.add(
    notification(1, { 已通知: 'F' }),
    notification(2, { 已通知: 'F', 通知時間: '2027-01-03 08:00', 預定時間: '2027-01-04 09:00' }),
    notification(3, { 已通知: 'F', 通知時間: '2027-01-03 23:59:59' }),
    notification(4, { 已通知: 'F', 是否停用: 'Y' }),
    notification(5, { 通知時間: '2027-01-01 08:00', 通知帳號: 'nobody' }),
    task(6, { 已完成: 'F' }),
  );
  const app = scene.app();
  await app.runOnce();
  const mail = await queueMail(scene, { status: 'F' });
  const { code, changes, refusals } = await retry('--day');
  expect(changes.map(({ lane, pkid }) => `${lane} ${pkid}`).sort()).toEqual([
    'autopilot 6',
    `mail ${mail}`,
    'notify 1',
    'notify 2',
    'notify 5',
  ]);
  expect([code, refusals]).toMatchObject([1, [{ pkid: 4, obstacle: { code: 'disabled' } }]]);
  expect(pkids((await retry('--day', '2027/1/3')).changes)).toEqual([3]);
  runEveryTaskAs(app);
  await app.runOnce();
  expect(scene.inbox).toHaveLength(4);
});

test('a completed task whose mail failed resends only the mail', async () => {
  await scene.add(task(1));
  const app = scene.app();
  const started = runEveryTaskAs(app, mailOf);
  scene.sandbox.mailgun.interfere = refuseMail;
  await app.runOnce();
  scene.sandbox.mailgun.interfere = undefined;
  expect((await retry(1)).changes).toMatchObject([{ lane: 'mail' }]);
  await app.runOnce();
  expect([started, scene.inbox.length]).toEqual([[1], 1]);
  expect(await scene.event(1)).toMatchObject({ 已完成: 'Y', 是否停用: 'Y' });
});

test("a day's failures leave out a mail whose task has since been run again", async () => {
  await scene.add(task(1));
  const app = scene.app();
  runEveryTaskAs(app, mailOf);
  scene.sandbox.mailgun.interfere = refuseMail;
  await app.runOnce();
  scene.sandbox.mailgun.interfere = undefined;
  await json(scene, ['retry', '1', '--again', '--yes']);
  await app.runOnce();
  expect(scene.inbox).toHaveLength(1);
  expect((await json(scene, ['retry', '--day', '2027-01-04', '--dry-run'])).changes).toEqual([]);
});

test('a failed task is run again without also resending the failed mail that it will queue anew', async () => {
  await scene.add(task(1));
  const app = scene.app();
  const started = runEveryTaskAs(app, async (run) => {
    await mailOf(run);
    if (started.length === 1) throw new Error('Failed afterwards');
  });
  scene.sandbox.mailgun.interfere = refuseMail;
  await app.runOnce();
  scene.sandbox.mailgun.interfere = undefined;
  expect((await retry('--day')).changes).toMatchObject([{ lane: 'autopilot' }]);
  await app.runOnce();
  expect(scene.inbox).toHaveLength(1);
});

test('one mail, and a failed publication', async () => {
  const pkid = await queueMail(scene, { status: 'F' });
  await retry('--mail', pkid);
  await scene.app().runOnce();
  expect(subjects()).toEqual(['對帳單']);
  await scene.data.update(MAILS, { publication: '{}', publication_status: 'F' });
  expect((await retry('--mail', pkid)).changes).toMatchObject([{ lane: 'publish' }]);
  expect(await scene.data.rows(MAILS)).toMatchObject([{ status: 'Y', publication_status: '' }]);
});

test('--again runs a completed report for the same period, although completion disabled it', async () => {
  await scene.add(task(1));
  const app = scene.app();
  runEveryTaskAs(app, mailOf);
  await app.runOnce();
  await scene.sandbox.clock.advance(40 * DAY);
  expect((await retry(1)).changes).toEqual([]);
  await retry(1, '--again');
  await app.runOnce();
  expect(subjects()).toEqual(Array(2).fill('報表 2027-01-04T08:00:00.000'));
  expect(await scene.event(1)).toMatchObject({ 已完成: 'Y', 是否停用: 'Y' });
});

test('--again on a recurring report repeats its last period, even once the next is due, and the series goes on', async () => {
  await scene.add(task(1, { 參數: '重複=0 8 * * *', 預定時間: '2027-01-01 08:00' }));
  const app = scene.app();
  runEveryTaskAs(app, mailOf);
  await app.runOnce();
  await scene.sandbox.clock.set(at('2027-01-05 08:01'));
  expect((await retry(1, '--again')).changes).toMatchObject([{ remedy: 'rewind' }]);
  await app.runOnce();
  await app.runOnce();
  expect(
    subjects()
      .map((subject) => subject.slice(3, 13))
      .sort(),
  ).toEqual(['2027-01-04', '2027-01-04', '2027-01-05']);
  expect(await scene.event(1)).toMatchObject({ 預定時間: at('2027-01-06 08:00'), 已完成: '' });
});

test('a failed occurrence of a recurring reminder is retried, and keeps its lead', async () => {
  const times = { 通知時間: at('2027-01-05 07:30'), 預定時間: at('2027-01-05 09:00') };
  await scene.add(
    notification(1, { 參數: '重複=0 9 * * *', 通知時間: '2027-01-04 07:30', 預定時間: '2027-01-04 09:00' }),
  );
  const app = scene.app();
  scene.sandbox.mailgun.interfere = refuseMail;
  await app.runOnce();
  scene.sandbox.mailgun.interfere = undefined;
  expect(await scene.event(1)).toMatchObject(times);

  expect((await retry('--day')).changes).toMatchObject([
    { remedy: 'rewind', scheduledAt: at('2027-01-04 07:30') },
  ]);
  await app.runOnce();
  expect(scene.inbox.map(({ text }) => /預定時間：(.*)/.exec(text)![1])).toEqual(['2027/01/04（一）09:00']);
  expect(await scene.event(1)).toMatchObject({ ...times, 已通知: '' });
  expect((await retry(1)).changes).toEqual([]);
});

test("a user's move of a recurring event is not undone", async () => {
  await scene.add(task(1, { 參數: '重複=0 8 * * *' }));
  await scene.app().runOnce();
  await scene.edit(1, { 預定時間: '2027-02-01 08:00' });
  expect(await retry(1)).toMatchObject({
    code: 1,
    changes: [],
    refusals: [{ obstacle: { code: 'series-changed' } }],
  });
});

test('work that waits for its next attempt makes it now, in the same run', async () => {
  await scene.add(task(1));
  const app = scene.app();
  const runs: string[] = [];
  runEveryTaskAs(app, ({ runId }) =>
    runs.push(runId) === 1 ? { type: 'retry', reason: 'Deadlocked' } : undefined,
  );
  await app.runOnce();
  expect((await retry(1)).changes).toMatchObject([{ remedy: 'hurry' }]);
  await app.runOnce();
  expect(runs).toEqual([runs[0], runs[0]]);
});

test("the manual's revival of zombies, which spares what the Windows worker may still be running", async () => {
  await scene.add(
    notification(1, { 已通知: 'X', 執行開始時間: '2027-01-04 07:55:00.003' }),
    notification(2, { 已通知: 'R', 執行開始時間: '2027-01-04 07:58' }),
  );
  const { changes, refusals } = await retry('--zombies');
  expect([pkids(changes), pkids(refusals)]).toEqual([[1], [2]]);
  await scene.app().runOnce();
  expect(subjects()).toEqual(['【行事曆通知】事件 1']);
});

test('a live worker is never taken over; a silent one is, unless it beats first', async () => {
  await scene.add(task(1));
  const app = scene.app();
  const started = runEveryTaskAs(app);
  const { clock } = scene.sandbox;
  await claimAndFallSilent(app, 'autopilot');
  await clock.advance(4 * MINUTE);
  for (const args of [['--zombies'], [1], [1, '--again']])
    expect(await retry(...args)).toMatchObject({ changes: [], refusals: [{ obstacle: { code: 'alive' } }] });

  await clock.advance(2 * MINUTE);
  const { changes } = await planRetry(app, app.company, { kind: 'zombies' });
  await claimAndFallSilent(app, 'autopilot');
  expect((await applyRetry(app, app.company, changes, { name: 'ops' })).missed).toHaveLength(1);

  await clock.advance(6 * MINUTE);
  expect((await retry('--zombies')).changes).toMatchObject([{ remedy: 'free' }]);
  await app.runOnce();
  await clock.advance(MINUTE);
  await app.runOnce();
  expect(started).toEqual([1]);
});

test('an event that a trigger refuses holds back no other', async ({ skip }) => {
  const engine = scene.sandbox.realEngine ?? skip();
  const inCompany = (batch: string) => engine.query(batch, scene.data.databases.company);
  await scene.add(...[1, 2, 3].map((pkid) => notification(pkid, { 已通知: 'F' })));
  await inCompany(`CREATE TRIGGER dbo.closed ON dbo.sample_calendar AFTER UPDATE AS
    BEGIN IF EXISTS (SELECT 1 FROM inserted WHERE pkid = 2) THROW 50001, 'The period is closed', 1; END`);
  const { code, changes, refusals } = await retry('--day');
  await inCompany('DROP TRIGGER dbo.closed');
  expect([code, pkids(changes)]).toEqual([1, [1, 3]]);
  expect(refusals).toMatchObject([
    { pkid: 2, obstacle: { en: 'The change could not be made: The period is closed' } },
  ]);
});

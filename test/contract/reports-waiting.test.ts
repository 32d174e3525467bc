import { describe, expect, test, vi } from 'vitest';
import { headlessLogin, USERS } from '../../sandbox/sample/reports.ts';
import { Parameters } from '../../shared/calendar/parameters.ts';
import { takeRenderTurn } from '../../shared/documents/render/renderer.ts';
import { MINUTE } from '../../shared/platform/time/clock.ts';
import { report, useReportScene } from '../tasks/reports/scene.ts';

const scene = useReportScene('reportwait');

const store = (value) => scene.sandbox.vault.set('headless-login', JSON.stringify(value));

async function runAfter(app, minutes: number) {
  await scene.sandbox.clock.advance(minutes * MINUTE);
  await app.runOnce();
  return scene.work('autopilot', 1);
}

async function expectNoTrace(password: string) {
  const history = await scene.history('autopilot', 1);
  expect(JSON.stringify([scene.logs, scene.events, history])).not.toContain(password);
}

describe('the headless account', () => {
  test.each([
    [
      'no secret',
      () => scene.sandbox.vault.remove('headless-login'),
      /no value for the secret headless-login/,
    ],
    ['a blank password', () => store({ User: 'report', Password: '' }), /must be \{"user"/],
    ['a bare password', () => store('hunter2'), /must be \{"user"/],
  ])('%s fails the report, which runs once that is mended', async (_, spoil, reason) => {
    spoil();
    await scene.add(report(1));
    const app = scene.app();
    const { state, reason: given } = await runAfter(app, 0);
    expect([state, given]).toEqual(['failed', expect.stringMatching(reason)]);
    expect(given).toContain('ScheduledDeck__LoginSecret');
    await expectNoTrace('hunter2');

    store(headlessLogin);
    await scene.edit(1, { 已完成: '' });
    expect(await runAfter(app, 0)).toMatchObject({ state: 'done' });
  });

  test('a Key Vault outage only makes the report wait', async () => {
    await scene.add(report(1));
    const app = scene.app();
    await app.store.peek(app.company, scene.sandbox.clock.now());
    scene.sandbox.vault.down = true;
    await runAfter(app, 0);
    expect(await runAfter(app, 120)).toMatchObject({ state: 'blocked', attempts: 0 });
    scene.sandbox.vault.down = false;
    expect(await runAfter(app, 2)).toMatchObject({ state: 'done' });
  });

  test.each(['the ERP', 'the vault'])('a rotation that changes %s first fails nothing', async (first) => {
    const steps = [
      () => scene.data.update(USERS, { password: '新密碼' }),
      async () => store({ user: 'report', password: '新密碼' }),
    ];
    if (first === 'the vault') steps.reverse();
    await scene.add(report(1));
    const app = scene.app({ Scheduler__MaxAttempts: '1' });
    await steps[0]();
    for (const minutes of [0, 2, 10]) {
      expect(await runAfter(app, minutes)).toMatchObject({ state: 'blocked', attempts: 0 });
    }
    await steps[1]();
    expect(await runAfter(app, 22)).toMatchObject({ state: 'done' });
    expect(scene.inbox).toHaveLength(1);
  });

  test('the password is changed in the middle of a backlog', async () => {
    await scene.add(report(1), report(2), report(3));
    const app = scene.app();
    const save = app.files.save.bind(app.files);
    vi.spyOn(app.files, 'save').mockImplementationOnce(async (...call) => {
      await scene.data.update(USERS, { password: '新密碼' });
      store({ user: 'report', password: '新密碼' });
      await save(...call);
    });
    expect(await app.runOnce()).toBe(true);
    expect(scene.inbox).toHaveLength(3);
  });

  test('a wrong password is tried three times, fails after 35 minutes, and is written nowhere', async () => {
    store({ user: 'report', password: headlessLogin.password.toUpperCase() });
    await scene.add(report(1));
    const app = scene.app();
    const calls = vi.spyOn(app.sql, 'execute');
    for (const minutes of [0, 2, 2, 10, 10, 10]) {
      expect(await runAfter(app, minutes)).toMatchObject({ state: 'blocked' });
    }
    expect(await runAfter(app, 2)).toMatchObject({
      state: 'failed',
      reason: expect.stringMatching(/refused the user "report".*after 35 minutes/),
    });
    expect(calls.mock.calls.filter(([, , name]) => name === 'erp_customdash_sign_in')).toHaveLength(3);
    await expectNoTrace(headlessLogin.password.toUpperCase());
    expect(scene.inbox).toEqual([]);
  });
});

describe("while another company's report is rendered", () => {
  /** Resolves once the report has stopped its deadline's clock. */
  async function startWaiting() {
    const event = report(1);
    await scene.add(event);
    const app = scene.app();
    const task = app.tasks.find(event, new Parameters(event.參數));
    const run = task.run.bind(task);
    const waiting = Promise.withResolvers<void>();
    vi.spyOn(task, 'run').mockImplementation((given) =>
      run({ ...given, pauseDeadline: (wait) => (waiting.resolve(), given.pauseDeadline(wait)) }),
    );
    const running = app.runOnce();
    await waiting.promise;
    return { app, running };
  }
  const otherCompanysTurn = () => takeRenderTurn('other', new AbortController().signal);

  test('waiting uses up neither an attempt nor the deadline', async () => {
    using turn = await otherCompanysTurn();
    const { running } = await startWaiting();
    expect(await scene.storedPaths()).toEqual([]);
    turn[Symbol.dispose]();
    expect(await running).toBe(true);
    expect(await scene.history('autopilot', 1)).toMatchObject([{ state: 'done', attempt: 1 }]);
  });

  test('shutdown releases the report for the next worker', async () => {
    using turn = await otherCompanysTurn();
    const { app } = await startWaiting();
    await app.close();
    expect(await scene.work('autopilot', 1)).toMatchObject({ state: 'released', attempts: 0 });
    turn[Symbol.dispose]();
    expect(await scene.app().runOnce()).toBe(true);
    expect(scene.inbox).toHaveLength(1);
  });
});

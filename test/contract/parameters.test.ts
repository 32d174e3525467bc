import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { toEml } from '../../sandbox/services/mailgun.ts';
import { wordsIn } from '../../shared/messages/message.ts';
import { trailPage } from '../../shared/operations/console/trail-page.ts';
import { readTrail } from '../../shared/operations/explain/trail.ts';
import { doctor } from '../support/doctor.ts';
import { at, notification, range, task } from '../support/scene.ts';
import { report, useReportScene } from '../tasks/reports/scene.ts';

const scene = useReportScene('keys');
const ADMIN = { Scheduler__AlertRecipients: 'admin@example.com' };
const SECRET = 'Xy9secret';
const typed = (pkid: number, rest: string) => report(pkid, {}, { 參數: `配置pkid=3、格式=HTML、${rest}` });
const headers = ({ to, cc, bcc }) => ({ to, cc, bcc });

async function scratch() {
  const directory = await mkdtemp(join(tmpdir(), 'keys-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  return directory;
}

describe('參數', () => {
  test('an unknown key or format is refused, and its value is shown nowhere', async () => {
    await scene.add(
      report(1, { 密碼: SECRET }),
      report(2, { 業務員: SECRET }),
      typed(3, '收件人=boss@example.com、月分={-d1}'),
      report(4, { 格式: 'HTML,PDFF' }),
      report(5, {}, { 參數: `{"配置pkid": 3, "重複": "0 8 1 * *", "密碼": "${SECRET}"` }),
      task(6, { 參數: `Dispatcher=SKD、Procedure=TWORK_AUTO_AR_OVERDUE、密碼=${SECRET}、密碼=${SECRET}2` }),
      task(7, { 執行方法: 'Flowcast_BaselineAlert', 參數: `重複=0 8 * * * 密碼 ${SECRET}` }),
      task(8, { 參數: `Dispacher=SKD、密碼=${SECRET}` }),
    );
    const reasons = [
      '"密碼"',
      '"業務員"',
      'Did you mean 月份?',
      'Did you mean PDF?',
      'cannot be read',
      '"密碼"',
      '"密碼"',
      'Did you mean Dispatcher?',
    ];
    const app = scene.app(ADMIN);
    const out = await scratch();
    const shown = [(await doctor(scene)).printed];
    // Not for all: on a real engine each command takes seconds to connect.
    for (const pkid of ['1', '5']) {
      const reason = reasons[Number(pkid) - 1]!;
      for (const args of [
        ['why', pkid],
        ['preview', pkid, '--out', out],
      ]) {
        const answer = await scene.cli(args);
        expect([answer.code, answer.out], args.join(' ')).toEqual([1, expect.stringContaining(reason)]);
        shown.push(answer.out);
      }
    }

    await app.runOnce();
    await app.tick();
    for (const [index, reason] of reasons.entries()) {
      const pkid = index + 1;
      // Event 7 recurs, so only this occurrence fails.
      expect(await scene.event(pkid)).toMatchObject({ 已完成: pkid === 7 ? '' : 'F' });
      expect(await scene.work('autopilot', pkid)).toMatchObject({ state: 'failed' });
      expect(await scene.reason(pkid)).toContain(reason);
      shown.push(
        JSON.stringify(await readTrail(app, app.company, { kind: 'event', pkid })),
        JSON.stringify(await scene.history('autopilot', pkid)),
        JSON.stringify(
          (
            await trailPage({
              app,
              company: app.company,
              words: wordsIn(app.company.language),
              user: { role: 'operator' },
              params: { kind: 'event', pkid: `${pkid}` },
              query: new URLSearchParams(),
              form: new URLSearchParams(),
            } as any)
          ).body,
        ),
      );
    }
    expect(scene.inbox.map(({ to }) => to)).toEqual([['admin@example.com']]);
    expect(scene.inbox[0]!.text).toContain('「密碼」');
    expect(await scene.storedPaths()).toEqual([]);
    shown.push((await scene.cli(['status', '--json'])).out, (await scene.cli(['retry', '1', '--json'])).out);
    expect(JSON.stringify([shown, scene.inbox, scene.logs, scene.events])).not.toMatch(
      new RegExp(SECRET, 'i'),
    );
  });

  test('a notification goes whatever its 參數 holds', async () => {
    const held = [
      `密碼=${SECRET}`,
      '<erp form="12"/>',
      'ab=1、ab=2',
      'x'.repeat(21_000),
      `重複=0 8 * * * 密碼 ${SECRET}`,
    ];
    await scene.add(...held.map((參數, index) => notification(index + 1, { 參數 })));
    await scene.app().runOnce();
    expect(scene.inbox).toHaveLength(held.length);
    expect((await scene.cli(['why', '1'])).out + (await scene.cli(['why', '5'])).out).not.toContain(SECRET);
  });

  test('`why` gives each key its meaning, and a doubtful 備註 is told', async () => {
    await scene.add(typed(1, '收件人=boss@example.com、備註=月報，業務員=甲'));
    const { out } = await scene.cli(['why', '1']);
    expect(out).toMatch(/保留天數 +30 \(default\) +How long the files are kept/);
    expect(out).toContain('"業務員=" was read as a part of 參數 備註');
    const app = scene.app(ADMIN);
    await app.runOnce();
    await app.tick();
    expect(scene.inbox.map(({ to }) => to)).toEqual([['boss@example.com'], ['admin@example.com']]);
    expect(scene.inbox[1]!.text).toContain('「業務員=」');
  });

  test('`doctor` lists every event that would be refused, before the SQL is upgraded too', async () => {
    const later = { 預定時間: at('2027-06-01 08:00') };
    await scene.add(
      ...range(7).map((pkid) => report(pkid, { 月分: `{-d${pkid}}` }, later)),
      report(8, {}, later),
    );
    const listed = { code: 'parameters', severity: 'error', pkids: range(7) };
    expect((await doctor(scene)).findings).toContainEqual(expect.objectContaining(listed));

    const release = { name: 'release' };
    const [{ checksum }] = (await scene.data.rows('auto.skd.installed_script', release)) as any;
    onTestFinished(() => scene.data.update('auto.skd.installed_script', { checksum }, release));
    await scene.data.update('auto.skd.installed_script', { checksum: '0123456789abcdef' }, release);
    const { codes, findings } = await doctor(scene);
    expect(codes).toContain('schema-version');
    expect(findings).toContainEqual(expect.objectContaining(listed));
    expect((await scene.cli(['doctor'])).out).toContain(': 1, 2, 3, 4, 5, 6, 7\n');
  });
});

describe('recipients', () => {
  const MARKED = 'gm@example.com; bcc: audit@example.com; 密件副本：boss@example.com; 副本：cfo@example.com';
  const SORTED = {
    to: ['gm@example.com'],
    cc: ['cfo@example.com'],
    bcc: ['audit@example.com', 'boss@example.com'],
  };

  test('a named address in 收件人 is mailed too', async () => {
    await scene.add(typed(1, '收件人=boss@example.com、財務部：cfo@example.com'));
    await scene.app().runOnce();
    expect(scene.inbox.map(({ to }) => to)).toEqual([['boss@example.com', 'cfo@example.com']]);
  });

  test('blind copies stay blind in a notification, a report, a digest and a preview', async () => {
    await scene.add(notification(1, { 通知帳號: MARKED }), typed(2, `收件人=${MARKED}`), task(3));
    const directory = await scratch();
    expect((await scene.cli(['preview', '1', '--out', directory])).out).toContain(
      'Bcc: audit@example.com, boss@',
    );
    const app = scene.app({ Scheduler__AlertRecipients: MARKED });
    await app.runOnce();
    await app.tick();
    expect(scene.inbox.map(headers)).toEqual([SORTED, SORTED, SORTED]);
    for (const eml of [
      ...(await Promise.all(scene.inbox.map(toEml))),
      await readFile(join(directory, 'notification.eml')),
    ]) {
      expect(eml.toString()).toContain('Cc: cfo@example.com');
      expect(eml.toString()).not.toMatch(/audit@|boss@/);
    }
  });

  test('a list of blind copies alone shows none of them, and only their own bounces count', async () => {
    const { bouncing } = scene.sandbox.mailgun;
    const app = scene.app(ADMIN);
    bouncing.add('b@example.com');
    onTestFinished(() => bouncing.clear());
    await scene.add(notification(1, { 通知帳號: '密件副本：a@example.com、b@example.com' }));
    await app.runOnce();
    await app.tick();
    expect(headers(scene.inbox[0]!)).toEqual({
      to: [],
      cc: [],
      bcc: ['a@example.com', 'b@example.com'],
    });
    const { out } = await scene.cli(['why', '1']);
    expect(out).toMatch(/delivered +a@example.com[^]*bounced +b@example.com/);
    expect(out).toContain('Bounced for b@example.com');
    expect(scene.inbox[0]!.fields.to).toBe('Undisclosed recipients:;');
  });
});

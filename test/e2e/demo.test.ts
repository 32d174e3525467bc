import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import PostalMime from 'postal-mime';
import { afterAll, expect, test } from 'vitest';

const out = await mkdtemp(join(tmpdir(), 'demo-test-'));
afterAll(() => rm(out, { recursive: true }));

const demo = (args: string[], env = {}) =>
  promisify(execFile)(process.execPath, ['cli/bin.js', 'demo', '--out', out, ...args], {
    env: { ...process.env, ...env },
  }).then(
    (result) => ({ ...result, code: 0 }),
    (failure) => failure,
  );

async function mails() {
  const names = await readdir(join(out, 'mail'));
  return Promise.all(names.map(async (name) => PostalMime.parse(await readFile(join(out, 'mail', name)))));
}

/** The pictures in the body are inline parts. */
const fileNames = (mail) =>
  mail.attachments.filter(({ disposition }) => disposition === 'attachment').map(({ filename }) => filename);

test.each(['UTC', 'Asia/Taipei', 'America/New_York'])(
  'the morning ends as it should on a host in %s',
  async (TZ) => {
    const { code } = await demo(['--data', 'test/fixtures/morning.json', '--at', '2027-01-04 08:00'], { TZ });
    expect(code).toBe(1);
    expect(JSON.parse(await readFile(join(out, 'events.json'), 'utf8'))).toMatchObject([
      { pkid: 1, 已通知: 'Y' },
      { pkid: 2, 已通知: null, 執行開始時間: null, 通知時間: '2027-01-05 08:00' },
      { pkid: 3, 已通知: 'F', 執行開始時間: null },
      { pkid: 4, 已通知: 'F', reason: expect.stringContaining('"amy.example.com"') },
      { pkid: 5, 已通知: 'Y' },
      { pkid: 6, 已完成: 'Y', 完成時間: expect.stringContaining('2027-01-04 08:0') },
      { pkid: 7, 已完成: 'Y' },
    ]);

    const sent = await mails();
    const to = (addresses: string) =>
      sent.filter((mail) => mail.to!.map(({ address }) => address).join() === addresses);
    expect(sent).toHaveLength(4);
    expect(to('amy@example.com,ben@example.com')).toMatchObject([
      { subject: '【行事曆通知】週會', text: expect.stringContaining('07:55') },
    ]);
    expect(to('ben@example.com')).toMatchObject([{ subject: '【行事曆通知】出貨' }]);
    expect(to('finance@example.com')).toMatchObject([{ subject: expect.stringContaining('應收') }]);
    expect(fileNames(to('boss@example.com')[0])).toEqual(
      ['.xlsx', '.html', '_mobile.html'].map((ending) => `財務報表_202612_20270104${ending}`),
    );
  },
);

test('the sample sends a notification, four alerts and a report in five formats', async () => {
  const { code, stdout } = await demo([]);
  expect(code, stdout).toBe(0);
  const sent = await mails();
  expect(sent).toHaveLength(6);
  expect(fileNames(sent.find(({ subject }) => subject!.startsWith('【排程報表】')))).toHaveLength(5);
  expect(stdout).toContain(join(out, 'mail'));
});

test("a mail's page in view/ holds its pictures", async () => {
  await demo([]);
  const names = await readdir(join(out, 'view'));
  const pages = await Promise.all(
    names.map((name) => readFile(join(out, 'view', name, 'mail.html'), 'utf8')),
  );
  expect(pages.join()).toContain('src="data:image/png;base64,');
  expect(pages.join()).not.toContain('"cid:');
});

test('it says why it left an event alone', async () => {
  const row = { 通知: 'Ｙ', 通知帳號: 'amy@example.com', 通知時間: '2027/1/4 7:00', 預定時間: ' ' };
  const events = [
    { ...row, pkid: 1, 主旨: '週會' },
    { ...row, pkid: '2', 已審核: 'y' },
    { ...row, pkid: 3, 已審核: 'Y', 通知時間: '2027/1/5' },
  ];
  await writeFile(join(out, 'own.json'), JSON.stringify({ events }));
  const { code, stdout } = await demo(['--data', join(out, 'own.json'), '--at', '2027-01-04 08:00']);
  expect([code, (await mails()).length]).toEqual([0, 1]);
  expect(stdout).toContain(
    '2 events left alone\n  1 週會\n    已審核 is blank, not Y\n  3\n    It is not due until 2027/01/05 00:00\n',
  );
});

test('a data file that the results replace is kept, each time', async () => {
  const folder = await mkdtemp(join(out, 'own-'));
  const file = join(folder, 'events.json');
  const own = '{"events": [{"pkid": 1}]} // 週會';
  await writeFile(file, own);
  for (const copy of ['events.1.json', 'events.2.json']) {
    expect(await demo(['--data', file, '--out', folder])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(join(folder, copy)),
    });
  }
  expect(await readFile(join(folder, 'events.1.json'), 'utf8')).toBe(own);
  expect(JSON.parse(await readFile(file, 'utf8'))).toMatchObject([{ pkid: 1, 已通知: null }]);
});

test.each([
  ['{"events": [{"pkid": true}]}', 'pkid is required, as a whole number'],
  ['{"events": [{"pkid": 1, "通知時間": 46391.5}]}', '通知時間 must be a wall-clock time'],
  [
    '{"events": [{"pkid": 1, "通知時間": "tomorrow"}]}',
    'event 1: 通知時間 "tomorrow" is not a wall-clock time',
  ],
  ['{"events": [{"pkid": 1, "主題": "x"}]}', '主題 is not a calendar column'],
  ['{"events": [{"pkid": 1}, {"pkid": 1}]}', 'event 2: pkid 1 is used twice'],
  ['{"events": [\n{"pkid": }]}', 'on line 2'],
])('%s is refused with exit code 2', async (text, message) => {
  await writeFile(join(out, 'bad.json'), text);
  expect(await demo(['--data', join(out, 'bad.json')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

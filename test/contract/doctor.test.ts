import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { RECIPIENTS, RULES } from '../../sandbox/sample/alerts.ts';
import { addSampleCompany } from '../../sandbox/sample/company.ts';
import { CONFIGURATIONS, headlessLogin, loadReports } from '../../sandbox/sample/reports.ts';
import { createCertificate } from '../../sandbox/services/certificate.ts';
import { startCloudflare } from '../../sandbox/services/cloudflare.ts';
import { say } from '../../shared/messages/message.ts';
import { recordUse } from '../../shared/operations/history.ts';
import { DAY, HOUR } from '../../shared/platform/time/clock.ts';
import { ticked } from '../operations/support.ts';
import { doctor } from '../support/doctor.ts';
import { CALENDAR, MORNING, notification, range, task, useScene } from '../support/scene.ts';

const scene = useScene('doctor');
const OVERDUE = 'TWORK_AUTO_AR_OVERDUE';
const alert = (pkid = 1, columns = {}) =>
  task(pkid, { 參數: `Dispatcher=SKD、Procedure=${OVERDUE}`, ...columns });
const rule = (columns = {}) => scene.data.insert(RULES, [{ 警示代號: OVERDUE, 是否啟用: 'Y', ...columns }]);
const report = (parameters = {}, columns = {}, pkid = 1) =>
  task(pkid, {
    單據別: 'CUSTOMDASH',
    執行方法: 'ScheduledDeck',
    參數: JSON.stringify({ 配置pkid: 3, 收件人: 'management@example.com', ...parameters }),
    ...columns,
  });

function catalogue(change: (server) => object) {
  const [server] = JSON.parse(scene.sandbox.settings([scene.data]).Catalogue!);
  return { Catalogue: JSON.stringify([{ ...server, ...change(server) }]), Scheduler__Databases: '' };
}

/** Stores a secret under a name of its own, so that no other test meets it. */
function secret(name: string, value: unknown, options = {}): string {
  scene.sandbox.vault.set(name, typeof value === 'string' ? value : JSON.stringify(value), options);
  return name;
}

function sendingKey(): string {
  scene.sandbox.mailgun.keys.set('key-sending-only', 'sending');
  return secret('sending-key', 'key-sending-only');
}

beforeEach(async () => {
  if ((await scene.data.rows(CONFIGURATIONS)).length === 0) await loadReports(scene.sandbox, scene.data);
  await scene.data.remove(RULES);
  await scene.app().stateBlob.save({ version: 1, problems: {}, told: {}, outbox: [], prunedAt: {} });
  await ticked(scene);
});

test('the sample company is clean, and nothing is changed or sent', async () => {
  const sample = await addSampleCompany(scene.sandbox, MORNING, undefined, 'sample');
  const settings = { ...scene.sandbox.settings([sample]), Scheduler__ZombieTimeoutMinutes: '3' };
  const tables = [
    CALENDAR,
    'auto.skd.control',
    'auto.skd.work',
    'auto.skd.work_history',
    'log.skd.log_sys_skd',
  ] as const;
  const snapshot = () =>
    Promise.all([...tables.map((table) => sample.rows(table)), scene.app().stateBlob.load()]);
  const before = await snapshot();
  expect(await doctor(scene, settings)).toMatchObject({ code: 0, findings: [] });
  expect(await snapshot()).toEqual(before);
  expect(scene.inbox).toEqual([]);
});

/** Each breaks one thing, and may return settings. */
const broken: [name: string, finding: string, cause: string, breakIt: () => any][] = [
  ['a misspelt setting', 'error setting', 'Scheduler__BachSize', () => ({ Scheduler__BachSize: '5' })],
  ['a missing setting', 'error setting', 'MailGun__Domain is required', () => ({ MailGun__Domain: '' })],
  [
    'a placeholder',
    'error setting',
    'MailGun__Sender still holds',
    () => ({ MailGun__Sender: 'YOUR-NAME@example.com' }),
  ],
  [
    'a settings file that is not there',
    'error setting',
    'absent.json',
    () => ({ TSERP_SETTINGS: 'absent.json' }),
  ],
  ['nobody to tell', 'warning no-alert-recipients', 'Nobody', () => ({ Scheduler__AlertRecipients: '' })],
  [
    'a key in a setting',
    'warning secret-in-setting',
    'MailGun__ApiKey',
    () => ({ MailGun__ApiKey: scene.sandbox.mailgunKey }),
  ],
  [
    'a missing SQL secret',
    'error secret-missing',
    'absent',
    () => catalogue(() => ({ LoginSecret: 'absent' })),
  ],
  [
    'a bare password as the login',
    'error secret-malformed',
    'bare',
    () => catalogue(() => ({ LoginSecret: secret('bare', 'hunter2') })),
  ],
  [
    'an expiring secret',
    'warning secret-expiring',
    'old-key expires on 2027-01-14',
    () => ({
      MailGun__ApiKeySecret: secret('old-key', scene.sandbox.mailgunKey, {
        expiresOn: new Date(scene.sandbox.clock.now() + 10 * DAY),
      }),
    }),
  ],
  [
    'SQL Server down',
    'error sql-unreachable',
    'Cannot connect',
    () => void (scene.sandbox.link.refusing = true),
  ],
  [
    'another certificate',
    'error sql-certificate',
    'certificate',
    async () => {
      const { cert } = await createCertificate();
      return catalogue(() => ({ Certificate: cert }));
    },
  ],
  [
    'another release',
    'error schema-version',
    'release 0123456789abcdef',
    async () => {
      const [{ checksum }] = (await scene.data.rows('company.skd.installed_script', {
        name: 'release',
      })) as any;
      const set = (checksum) =>
        scene.data.update('company.skd.installed_script', { checksum }, { name: 'release' });
      onTestFinished(() => set(checksum));
      await set('0123456789abcdef');
    },
  ],
  [
    'a paused company',
    'warning paused',
    'Paused',
    () => scene.data.update('auto.skd.control', { paused: true }),
  ],
  [
    'a revoked Mailgun key',
    'error mailgun-key',
    'secret revoked',
    () => ({ MailGun__ApiKeySecret: secret('revoked', 'key-hunter2') }),
  ],
  [
    'a key that cannot read logs',
    'warning mailgun-logs',
    'secret sending-key',
    () => ({ MailGun__ApiKeySecret: sendingKey() }),
  ],
  [
    'a disabled domain',
    'error mailgun',
    'disabled',
    () => void (scene.sandbox.mailgun.domainState = 'disabled'),
  ],
  ['a misspelt domain', 'error mailgun', 'Domain not found', () => ({ MailGun__Domain: 'gm.example.com' })],
  [
    "the blobs' address given for the queues",
    'error storage',
    'queue',
    () => ({ AzureWebJobsStorage__queueServiceUri: scene.sandbox.azurite.blobUrl }),
  ],
  ['no recent tick', 'error no-tick', '60 minutes ago', () => scene.sandbox.clock.advance(HOUR)],
  [
    'a Hybrid Connection that is down',
    'error unreachable-from-azure',
    'Cannot connect',
    async () => {
      scene.sandbox.link.refusing = true;
      await scene.app().tick();
      scene.sandbox.link.refusing = false;
      scene.inbox.length = 0;
    },
  ],
  [
    'a rule with no event',
    'warning rule-without-event',
    OVERDUE,
    async () => {
      await rule();
      await scene.add(alert(1, { 已審核: 'N' }));
    },
  ],
  [
    'an event whose rule is off',
    'warning rule-off',
    `Event 1: Rule ${OVERDUE} is off`,
    async () => {
      await rule({ 是否啟用: 'N' });
      await scene.add(alert());
    },
  ],
  ['an event with no rule', 'error rule', `No alert rule is named ${OVERDUE}`, () => scene.add(alert())],
  [
    'an alert to nobody',
    'error recipients',
    '通知帳號 has no valid address',
    async () => {
      await rule();
      await scene.add(alert(1, { 通知帳號: '' }));
    },
  ],
  [
    'an unknown method',
    'error unknown-method',
    'Events 1 and 2 more: 執行方法 "月結"',
    () => scene.add(...range(3).map((pkid) => task(pkid, { 執行方法: '月結' }))),
  ],
  [
    'an unregistered procedure',
    'error procedure',
    '"SITE_X" is not registered',
    () => scene.add(task(1, { 參數: 'Dispatcher=SKD、Procedure=SITE_X' })),
  ],
  [
    'a registered procedure that is gone',
    'error procedure',
    'dbo.SITE_GONE is registered',
    async () => {
      await scene.data.insert('log.skd.proc_param', [
        { procedure_name: 'SITE_GONE', schema_name: 'dbo', kind: 'self-mailing' },
      ]);
      await scene.add(task(1, { 參數: 'Dispatcher=SKD、Procedure=SITE_GONE' }));
    },
  ],
  [
    'a bad 月數',
    'error parameters',
    '月數 cannot be used',
    () => scene.add(task(1, { 執行方法: 'Flowcast_BaselineAlert', 參數: '月數=99' })),
  ],
  ['a bad 重複', 'error parameters', '重複 "每月"', () => scene.add(report({ 重複: '每月' }))],
  [
    'a report that is not mapped',
    'error report-unmapped',
    'configuration 99',
    () => scene.add(report({ 配置pkid: 99 })),
  ],
  [
    'no headless account',
    'error secret-missing',
    'nobody',
    async () => {
      await scene.add(report());
      return { ScheduledDeck__LoginSecret: 'nobody' };
    },
  ],
  [
    'a report with no next occurrence',
    'warning report-without-next',
    '配置#3',
    () => scene.add(report({}, { 已完成: 'Y', 是否停用: 'Y' })),
  ],
  [
    'publishing that IT has not confirmed',
    'error publish-gate',
    'Publish__AccessConfirmed',
    () => scene.add(report({ 發布網址: 'Y', 格式: 'MOBILE' })),
  ],
  [
    'a page that anybody can open',
    'error publish-gate',
    'got status 200',
    async () => {
      const cloudflare = await startCloudflare([scene.data.databases.company]);
      onTestFinished(cloudflare.close);
      cloudflare.anonymous = { status: 200 };
      return cloudflare.settings;
    },
  ],
  [
    'the Windows worker at work',
    'error other-worker',
    'Event 1',
    () => scene.add(task(1, { 已完成: 'Y', 預定時間: '2027-02-01', 執行開始時間: '2027-01-04 07:55' })),
  ],
  [
    'an old client at work',
    'error other-worker',
    '2027/01/04 07:55',
    () => scene.add(notification(1, { 已通知: 'Y' })),
  ],
  [
    'an outcome that the calendar refuses',
    'error unwritten',
    'Notify pkid=1 cannot be written back: 已關帳',
    async () => {
      await scene.add(notification(1));
      await scene.app().runOnce();
      await scene.data.update('auto.skd.work', { mirror_at: MORNING, mirror_error: '已關帳' });
      scene.inbox.length = 0;
    },
  ],
  [
    'blocked work',
    'error blocked',
    'Mailgun refused the key',
    async () => {
      await scene.add(notification(1));
      await scene.app({ MailGun__ApiKey: 'key-hunter2' }).runOnce();
    },
  ],
];

test.each(broken)('%s is named, with its fix', async (_, finding, cause, breakIt) => {
  const { code, findings, printed } = await doctor(scene, (await breakIt()) ?? {});
  expect(new Set(findings.map(({ severity, code }) => `${severity} ${code}`)), printed).toEqual(
    new Set([finding]),
  );
  expect(findings[0]).toMatchObject({
    problem: expect.stringContaining(cause),
    fix: expect.stringMatching(/\w+ \w+/),
  });
  expect(code).toBe(finding.startsWith('error') ? 1 : 0);
  for (const value of [
    'hunter2',
    scene.sandbox.login.password,
    scene.sandbox.mailgunKey,
    headlessLogin.password,
  ])
    expect(printed).not.toContain(value);
  expect(scene.inbox).toEqual([]);
});

test('a password and TrustServerCertificate in a setting are named, and the password is not', async () => {
  const { link, login } = scene.sandbox;
  const ConnectionString = `Server=127.0.0.1,${link.port};User ID=${login.user};Password=${login.password};TrustServerCertificate=True`;
  const Scheduler__Databases = JSON.stringify([{ Name: scene.data.databases.company, ConnectionString }]);
  const { code, out } = await scene.cli(['doctor'], { Scheduler__Databases });
  expect([code, out]).toEqual([0, expect.stringMatching(/secret-in-setting[^]*unverified-certificate/)]);
  expect(out).not.toContain(login.password);
});

test('it carries on past a bad setting, a missing database and a refused key', async () => {
  await scene.add(task(1, { 執行方法: '月結' }));
  const { findings } = await doctor(scene, {
    ...catalogue(({ Companies }) => ({ Companies: ['darbgonecsa1', ...Companies] })),
    MailGun__Sender: '@"TsERP <erp@mg.example.com>"',
    MailGun__ApiKeySecret: secret('revoked', 'key-hunter2'),
  });
  expect(findings.map(({ code, company }) => [code, company])).toEqual([
    ['setting', undefined],
    ['mailgun-key', undefined],
    ...Array(3).fill([expect.stringMatching(/database|not-installed/), 'darbgonecsa1']),
    ['unknown-method', scene.data.databases.company],
  ]);
});

test('a Key Vault outage is named as such', async () => {
  scene.sandbox.vault.down = true;
  expect((await doctor(scene)).codes).toEqual(['key-vault', 'key-vault']);
});

test('a wrong password is tried once and reported once, however many companies share it', async () => {
  const { standIn, login } = scene.sandbox;
  const before = standIn?.refusedLogins ?? 0;
  const { code, out } = await scene.cli(
    ['doctor'],
    catalogue(() => ({
      LoginSecret: secret('stale', { user: login.user, password: 'hunter2' }),
      Companies: range(40).map((number) => `darb${number}csa1`),
    })),
  );
  expect([code, out.match(/^ERROR.*/gm)]).toEqual([
    1,
    [expect.stringMatching(/\[sql-login\] darb1csa1, .* and 35 more$/)],
  ]);
  if (standIn) expect(standIn.refusedLogins - before).toBe(1);
});

test("so is a wrong password that each company's connection string repeats", async ({ skip }) => {
  const { standIn, link, login } = scene.sandbox;
  if (!standIn) return skip();
  const before = standIn.refusedLogins;
  const Companies = range(5).map((number) => `darb${number}csa1`);
  const ConnectionString = `Server=127.0.0.1,${link.port};User ID=${login.user};Password=hunter2`;
  const { codes, printed } = await doctor(scene, {
    ...catalogue(() => ({ Companies })),
    Scheduler__Databases: JSON.stringify(Companies.map((Name) => ({ Name, ConnectionString }))),
  });
  expect([codes[0], standIn.refusedLogins - before]).toEqual(['sql-login', 1]);
  expect(printed).not.toContain('hunter2');
});

test('the headless account never signs in', async () => {
  await scene.add(report());
  const ScheduledDeck__LoginSecret = secret('stale-headless', { user: 'report', password: 'hunter2' });
  expect((await doctor(scene, { ScheduledDeck__LoginSecret })).findings).toEqual([]);
});

test("no fault: our own marks, another worker's method, a report's next event, a second key for logs", async () => {
  await scene.add(notification(1), notification(2, { 通知帳號: 'bad' }));
  await scene.app().runOnce();
  await scene.add(
    task(3, { 執行方法: '月結' }),
    task(4, { 執行方法: '月結', 已完成: 'R', 執行開始時間: '2027-01-04 07:59' }),
    report({}, { 已完成: 'Y', 是否停用: 'Y', 預定時間: '2027-01-01' }, 5),
    report({}, { 預定時間: '2027-02-01' }, 6),
  );
  const settings = {
    Scheduler__ForeignMethods: '月結',
    MailGun__ApiKeySecret: sendingKey(),
    MailGun__LogKeySecret: 'mailgun-api-key',
  };
  expect((await doctor(scene, settings)).findings).toEqual([]);
});

test('--company checks one, and an unknown one is a bad argument', async () => {
  const settings = catalogue(({ Companies }) => ({ Companies: ['darbgonecsa1', ...Companies] }));
  expect(await doctor(scene, settings, '--company', scene.data.databases.log)).toMatchObject({ code: 0 });
  expect(await scene.cli(['doctor', '--company', 'darbx'])).toMatchObject({ code: 2 });
});

test.each([
  [{}, 'outside-domain'],
  [{ MailGun__AllowedDomains: 'example.com' }, 'domain-refused'],
])('with %j, the outside domains of erp_recipients are one warning', async (settings, code) => {
  onTestFinished(() => scene.data.remove(RECIPIENTS));
  await scene.data.insert(RECIPIENTS, [
    { name: 'amy', address: 'amy@example.com; cc: amy@home.example' },
    { name: 'bo', address: 'bo@Customer.example' },
    { name: 'cy', address: null },
  ]);
  await scene.add(report({ 分送: '業務' }));
  expect((await doctor(scene, settings)).findings).toMatchObject([
    { severity: 'warning', code, problem: expect.stringContaining('customer.example, home.example') },
  ]);
});

test('a use of the console is in the history, and hides no sign of another worker', async () => {
  await scene.add(task(1, { 已完成: 'Y', 預定時間: '2027-02-01', 執行開始時間: '2027-01-04 07:55' }));
  const app = scene.app();
  await recordUse(app, app.company, say('action.ran-doctor', { operator: 'mei' }));
  expect(await scene.history('company', 0)).toMatchObject([{ state: 'used', reason: 'mei ran doctor' }]);
  expect((await doctor(scene)).codes).toEqual(['other-worker']);
});

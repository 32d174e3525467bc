import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { HttpRequest } from '@azure/functions';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { principalHeader } from '../../sandbox/demo/easy-auth.ts';
import { loadReports } from '../../sandbox/sample/reports.ts';
import { listenOnLoopback } from '../../sandbox/services/loopback.ts';
import { actionRoutes, serveConsole } from '../../shared/operations/console/serve.ts';
import { at, notification, task, useScene } from '../support/scene.ts';
import { launchChromium } from './chromium.ts';

const HOSTILE = `"><img src=x onerror="document.title='run'"><script>document.title='run'</script>${'W'.repeat(90)}`;

const scene = useScene('actions');
let browser: Browser;
let server: Awaited<ReturnType<typeof listenOnLoopback>>;
let app: ReturnType<typeof scene.app>;
let page: Page;
let roles: string[];
let base: string;

/** The app runs in this process, so that a test decides when work is done. */
async function serve(incoming, outgoing) {
  const url = new URL(`http://${incoming.headers.host}${incoming.url}`);
  const request = new HttpRequest({
    method: incoming.method,
    url: url.href,
    params: { path: url.pathname.replace('/console', '') },
    headers: {
      ...(incoming.headers as any),
      'x-ms-client-principal': principalHeader({ name: 'me@example.com', roles }),
    },
    body: incoming.method === 'POST' ? { bytes: await buffer(incoming) } : undefined,
  });
  const { status, headers, body } = await serveConsole(app, 'Operator', request);
  outgoing.writeHead(status!, headers as any).end(body);
}

beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: 360, height: 800 } });
  page.setDefaultTimeout(20_000);
  await loadReports(scene.sandbox, scene.data);
  server = await listenOnLoopback(createServer((incoming, outgoing) => void serve(incoming, outgoing)));
  base = `http://127.0.0.1:${server.port}/console/${scene.data.databases.company}`;
});

beforeEach(() => {
  roles = ['Operator'];
  const own = scene.data.databases.company;
  app = scene.app({
    Console__OperatorRole: 'Operator',
    Console__ViewerRole: 'Viewer',
    Console__CompanyRoles: JSON.stringify([
      { Role: 'Own', Access: 'operator', Companies: [own] },
      { Role: 'OwnViewer', Access: 'Viewer', Companies: [own] },
      { Role: 'Other', Access: 'operator', Companies: ['darbOthercsa1'] },
    ]),
  });
});
afterEach(() => page.goto('about:blank'));
afterAll(() => Promise.all([browser?.close(), server?.close()]));

const text = async () => (await page.textContent('main'))!;
const notices = async () => (await page.locator('.notice').allTextContents()).join('\n');
async function press(name: string | RegExp, role: 'button' | 'link' = 'button') {
  await page.locator('main').getByRole(role, { name, exact: true }).first().focus();
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
}
const states = async (lane: string, pkid: number) =>
  (await scene.history(lane, pkid)).map(({ state }) => state);

/** Text stays text, the page fits a phone, and axe finds nothing serious in either scheme. */
async function expectSound(name: string) {
  expect(await page.locator('img, script').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations }: any = await page.evaluate('axe.run({ iframes: false })');
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect(serious.map(({ id, nodes }) => `${name} ${colorScheme} ${id} ${nodes[0].html}`)).toEqual([]);
    if (process.env.SCREENSHOTS)
      await page.screenshot({
        path: `${process.env.SCREENSHOTS}/${name}-${colorScheme}.png`,
        fullPage: true,
      });
  }
}

/** Sends the page's last form twice at once, then once more, and gives the statuses. */
const tapThrice = () =>
  page
    .locator('form:has([name=plan])')
    .last()
    .evaluate((form: any) => [form.action, String(new URLSearchParams(new FormData(form) as any))])
    .then(async ([url, data]) => {
      const headers = { origin: new URL(url).origin };
      const post = async () =>
        (await fetch(url, { method: 'POST', body: data, headers, redirect: 'manual' })).status;
      return [...(await Promise.all([post(), post()])), await post()];
    });

const report = (pkid: number) =>
  task(pkid, {
    主旨: HOSTILE,
    單據別: 'CUSTOMDASH',
    執行方法: 'ScheduledDeck',
    參數: JSON.stringify({ 配置pkid: 3, 收件人: 'boss@example.com', 月份: '{-d1}', 格式: 'HTML' }),
  });

test('a retry that is tapped twice is made once, and the page tells what came of it', async () => {
  await scene.add(notification(1, { 主旨: HOSTILE, 已通知: 'F' }));
  await page.goto(`${base}/event/1?retried`);
  expect(await notices()).not.toContain('由 me@example.com 重試');
  await expectSound('event');
  expect(await tapThrice()).toEqual([303, 303, 303]);
  await app.runOnce();
  await press('重試');
  expect(await notices()).toMatch(/由 me@example\.com 重試。已於 .* 完成/);
  expect([scene.inbox.length, await states('notify', 1)]).toEqual([1, ['retried', 'done']]);

  await page.locator('summary', { hasText: '再執行一次' }).click();
  await press('確定再執行一次');
  expect(await notices()).toContain('尚未結束');
  await app.runOnce();
  expect(scene.inbox).toHaveLength(2);
});

test('a retry whose answer from SQL is lost is shown as made', async () => {
  await scene.add(notification(1, { 已通知: 'F' }));
  await page.goto(`${base}/event/1`);
  const call = app.sql.call.bind(app.sql) as any;
  let cut: Promise<void> | undefined;
  app.sql.call = ((company, name, ...rest) => {
    if (name === 'OPS_RETRY') cut ??= scene.sandbox.link.cutNextAnswer();
    return call(company, name, ...rest);
  }) as any;
  await press('重試');
  await expect(cut).resolves.toBeUndefined();
  expect(await notices()).toContain('由 me@example.com 重試');
  expect(await text()).not.toContain('沒有重試');
  expect(await states('notify', 1)).toEqual(['retried']);
});

test('a retry that fails again says so, with what to mend', async () => {
  await scene.add(notification(1, { 通知帳號: 'nobody' }));
  await app.runOnce();
  await page.goto(`${base}/event/1`);
  await press('重試');
  await app.runOnce();
  await page.reload();
  expect(await notices()).toMatch(/再次失敗.*通知帳號/);
  expect(await notices()).not.toContain('尚未結束');
});

test("a day's failures are listed, then retried together", async () => {
  await scene.add(
    ...[1, 2, 3].map((pkid) =>
      notification(pkid, { 主旨: HOSTILE, 已通知: 'F', 已審核: pkid < 3 ? 'Y' : 'N' }),
    ),
  );
  await page.goto(`${base}/tools`);
  await expectSound('tools');
  await press('重試某一天的失敗項目', 'link');
  await expectSound('retry');
  await press('重試這 2 筆');
  expect(await text()).toContain('紀錄上已重試 2 筆');
  await app.runOnce();
  expect(scene.inbox).toHaveLength(2);
});

test("some of a day's failures are ticked, and only those are retried", async () => {
  await scene.add(...[1, 2, 3].map((pkid) => notification(pkid, { 已通知: 'F' })));
  await page.goto(`${base}/retry`);
  await press('只重試勾選的項目');
  expect(await notices()).toContain('沒有勾選');
  for (const pkid of [1, 3]) await page.getByRole('checkbox', { name: `#${pkid}` }).check();
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  expect(await text()).toMatch(/紀錄上已重試 2 筆[^]*重試這 1 筆/);
  expect(await Promise.all([1, 2, 3].map((pkid) => states('notify', pkid)))).toEqual([
    ['retried'],
    [],
    ['retried'],
  ]);
});

test('a tick on a list that has changed since is said to be outdated, and retries nothing', async () => {
  await scene.add(...[1, 2, 3].map((pkid) => notification(pkid, { 已通知: 'F' })));
  await page.goto(`${base}/retry`);
  const other = await browser.newPage();
  await other.goto(`${base}/retry`);
  await other.getByRole('checkbox', { name: '#1' }).check();
  await Promise.all([other.waitForEvent('load'), other.keyboard.press('Enter')]);
  await other.close();
  await page.getByRole('checkbox', { name: '#2' }).check();
  await press('只重試勾選的項目');
  expect(await notices()).toContain('沒有做任何變更');
  expect(await states('notify', 2)).toEqual([]);
});

test("another site's link exports nothing", async () => {
  const follow = (site) =>
    page.request.get(`${base}/audit?format=csv`, { headers: { 'sec-fetch-site': site } });
  expect((await follow('cross-site')).headers()['content-type']).toContain('text/html');
  expect(await scene.data.rows('auto.skd.work_history')).toEqual([]);
  expect((await follow('same-origin')).headers()['content-type']).toContain('text/csv');
  expect(await scene.data.rows('auto.skd.work_history')).toHaveLength(1);
});

test('a skip passes over one occurrence, however often it is tapped', async () => {
  await scene.add(notification(1, { 主旨: HOSTILE, 通知時間: '2027-01-04 09:00', 參數: '重複=每天 09:00' }));
  await page.goto(`${base}/event/1`);
  await press('略過下一次', 'link');
  expect(await text()).toContain('略過 2027/01/04 09:00 這一次，下次於 2027/01/05 09:00 執行');
  await expectSound('skip');
  expect(await tapThrice()).toEqual([303, 303, 303]);
  await press('確定略過');
  expect(await notices()).toContain('由 me@example.com 略過');
  for (const [time, mails] of [
    ['2027-01-04 09:01', 0],
    ['2027-01-05 09:01', 1],
  ] as const) {
    await scene.sandbox.clock.set(at(time));
    await app.runOnce();
    expect(scene.inbox).toHaveLength(mails);
  }
});

test('a company is paused, and resumed without what is too old', async () => {
  await scene.add(notification(1, { 主旨: HOSTILE, 通知時間: '2027-01-03 07:00' }), notification(2));
  await page.goto(`${base}/pause`);
  await expectSound('pause');
  await press('確定暫停');
  expect(await notices()).toContain('目前已暫停');
  await app.runOnce();
  expect(scene.inbox).toHaveLength(0);

  await press('恢復執行', 'link');
  await page.getByLabel('略過排定在這之前的工作').fill('2027-01-04T00:00');
  await press('列出');
  expect(await text()).toMatch(/將略過：1 筆[^]*將立即送出：1 筆/);
  await expectSound('resume');
  await press('確定依上列內容恢復執行');
  await app.runOnce();
  expect([scene.inbox.length, await states('notify', 1)]).toEqual([1, ['skipped']]);
  expect((await scene.history('company', 0)).map(({ reason }) => reason.includes('me@example.com'))).toEqual([
    true,
    true,
  ]);
});

test('a report is previewed in a sandbox, tested once on oneself, and downloaded', async () => {
  await scene.add(report(1));
  await page.goto(`${base}/event/1`);
  await press('預覽');
  expect(await page.locator('iframe').getAttribute('sandbox')).toBe('');
  expect(await page.frameLocator('iframe').locator('body').textContent()).toContain('範例精密工業');
  await expectSound('preview');
  const [previewed] = await Promise.all([page.waitForEvent('download'), page.click('a[download]')]);
  expect(await readFile(await previewed.path(), 'utf8')).toContain('範例精密工業');

  await page.goto(`${base}/event/1/test`);
  await expectSound('test');
  expect(await tapThrice()).toEqual([303, 303, 303]);
  await press('寄出測試信');
  expect(page.url()).toMatch(/\/mail\/\d+$/);
  const queued = await scene.data.rows('auto.skd.twork_skd_mailqueue');
  expect(queued.map(({ recipients }) => recipients)).toEqual(['me@example.com']);
  expect((await scene.event(1)).已完成 ?? '').toBe('');

  await press('下載檔案', 'link');
  await expectSound('files');
  const [download, response] = await Promise.all([
    page.waitForEvent('download'),
    page.waitForResponse('**/files'),
    page.click('[name=file]'),
  ]);
  expect(response.headers()['content-security-policy']).toMatch(/^sandbox;/);
  expect(download.suggestedFilename()).toMatch(/\.html$/);
  expect(await readFile(await download.path(), 'utf8')).toContain('範例精密工業');
  expect(scene.logs.filter((line) => /me@example.com (previewed|downloaded)/.test(line))).toHaveLength(2);
  await page.goto(`${base}/history`);
  expect(await text()).toMatch(/me@example.com 下載了郵件 \d+ 的 財務報表[^]*me@example.com 預覽了事件 1/);
  roles = ['Viewer'];
  await page.reload();
  expect(await text()).toMatch(/me@example.com 下載了郵件 \d+ 的 （僅操作員可見）/);
});

test('doctor names a bad event', async () => {
  await scene.add(task(7, { 執行方法: HOSTILE.slice(0, 60) }));
  await page.goto(`${base}/tools`);
  await press('開始檢查');
  expect(await text()).toContain('<img src=x');
  await expectSound('doctor');
  expect(await states('company', 0)).toEqual(['used']);
});

test('doctor warns of the settings as the command does, and answers though its use cannot be recorded', async () => {
  app = scene.app({ Console__OperatorRole: 'Operator', Scheduler__AlertRecipients: '' });
  await page.goto(`${base}/tools`);
  const call = app.sql.call.bind(app.sql) as any;
  app.sql.call = ((company, name, ...rest) =>
    name === 'OPS_RECORD_USE' ? Promise.reject(new Error('down')) : call(company, name, ...rest)) as any;
  await press('開始檢查');
  expect(await text()).toContain('工作失敗時不會通知任何人');
});

test('the form refuses what a run would, and what it writes runs', async () => {
  await page.goto(`${base}/parameters`);
  await page.getByLabel('事件種類').selectOption('ScheduledDeck');
  await press('顯示欄位');
  const fill = (key: string, value: string) => page.fill(`[name="key.${key}"]`, value);
  await fill('配置pkid', '99');
  await fill('收件人', 'boss@example.com');
  await fill('月份', '{-d1}');
  await fill('備註', HOSTILE);
  await page.getByLabel('HTML', { exact: true }).check();
  await fill('重複', '每月第 40 天');
  await press('檢查並產生');
  expect(await text()).toMatch(/排程會拒絕[^]*重複/);
  await fill('重複', '每週一 08:00');
  await press('檢查並產生');
  expect(await text()).toMatch(/排程會拒絕[^]*99/);
  await fill('配置pkid', '3');
  await press('檢查並產生');
  expect(await text()).toMatch(/檢查通過[^]*2027\/01\/11（一）08:00/);
  await expectSound('form');

  await scene.add({ ...report(1), 參數: await page.getByLabel('參數', { exact: true }).inputValue() });
  await app.runOnce();
  expect([scene.inbox.length, await states('autopilot', 1)]).toEqual([1, ['done']]);
});

test('an operator finds who got a mail, and exports it', async () => {
  await scene.add(
    notification(41, { 主旨: `=1+1 ${HOSTILE}`, 通知帳號: 'amy@example.com' }),
    notification(42),
  );
  await app.runOnce();
  await page.goto(`${base}/audit`);
  await page.getByLabel('收件人').fill(HOSTILE);
  await press('查詢');
  expect(await notices()).toContain('不是一個完整的電子郵件地址');
  await page.getByLabel('收件人').fill('AMY@example.com');
  await page.getByLabel('開始日期').fill('2027-01');
  await press('查詢');
  expect(await text()).toMatch(/#41[^]*amy@example\.com/);
  expect(await text()).not.toContain('#42');
  await expectSound('audit');
  const exported = async (format: string) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: format }).click(),
    ]);
    return readFile(await download.path(), 'utf8');
  };
  expect(await exported('CSV')).toMatch(/,"=""=.*amy@example\.com/);
  expect(JSON.parse(await exported('JSON')).companies[0].mails).toMatchObject([{ event: 41 }]);
  roles = ['Viewer'];
  expect((await page.goto(`${base}/audit?format=csv`))!.status()).toBe(403);
});

test.each([[[]], [['Viewer']], [['OwnViewer']], [['Other']], [['Other', 'Viewer']], [['Own']]])(
  'every action is for an operator of this company, from our own page: %j',
  async (held) => {
    roles = held;
    await scene.add(notification(1, { 已通知: 'F' }));
    const allowed = held.includes('Own');
    await page.goto(`${base}/event/1`);
    expect((await page.locator('form[method=post]').count()) > 0).toBe(allowed);
    for (const { method, path } of actionRoutes) {
      const address = base + path.replace(/:kind\((\w+).*?\)/, '$1').replace(':pkid', '1');
      if (method === 'GET')
        expect([path, (await page.goto(address))!.status()]).toEqual([path, allowed ? 200 : 403]);
      else {
        const headers = { 'sec-fetch-site': allowed ? 'cross-site' : 'same-origin' };
        expect([path, (await fetch(address, { method, headers })).status]).toEqual([path, 403]);
      }
    }
    expect(await states('notify', 1)).toEqual([]);
  },
);

import { HttpRequest } from '@azure/functions';
import { consoleSettings, principalHeader } from '../../sandbox/demo/easy-auth.ts';
import { createApp } from '../../shared/app.ts';
import { serveConsole } from '../../shared/operations/console/serve.ts';
import { logOnly } from '../../shared/platform/telemetry/telemetry.ts';
import { readSettings } from '../../shared/settings/settings.ts';
import { count, figure, median, timed } from './figures.ts';
import { MORNING, range, type Rig } from './rig.ts';

const EVENTS = 1_000_000;
const A_DAY = 1000;

/** Nothing is pruned: each event is a task that queued a mail, and each mail has its line in the history. */
async function fill({ realEngine }: Rig, { company, auto }: { company: string; auto: string }) {
  const digits = range(6, 0).map(
    (place) => `(VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9)) AS d${place} (n)`,
  );
  const numbers = `(SELECT n, CAST(CAST('${MORNING}' AS datetime) - (${EVENTS} - n) * CAST(${1 / A_DAY} AS float) AS datetime) AS past
    FROM (SELECT 1 + ${range(6, 0)
      .map((place) => `d${place}.n * ${10 ** place}`)
      .join(' + ')} AS n FROM ${digits.join(' CROSS JOIN ')}) AS numbers) AS dated`;
  const tables = [
    [
      company,
      'dbo.sample_calendar',
      'pkid, 主旨, 已審核, 通知帳號, 是否自動執行, 預定時間, 已完成',
      `n, N'庫存警示', 'Y', N'sales@example.com', 'Y', past, 'Y'`,
    ],
    [
      auto,
      'skd.twork_skd_mailqueue',
      'queued_at, status, recipients, subject, event_pkid, due_at',
      `past, 'Y', N'sales@example.com', N'庫存警示', n, past`,
    ],
    [
      auto,
      'skd.work_history',
      'lane, pkid, run_id, scheduled_at, recorded_at, state, attempt, unreported',
      `'mail', n, CAST(n AS varchar(36)), past, past - CAST(${1 / 3} AS float), CASE WHEN n % 5000 = 0 THEN 'bounced' ELSE 'done' END, 1, 0`,
    ],
  ];
  await Promise.all(
    tables.map(async ([database, table, columns, values]) => {
      await realEngine!.query(`INSERT INTO ${table} (${columns}) SELECT ${values} FROM ${numbers}`, database);
    }),
  );
  for (const database of [company, auto]) await realEngine!.query('EXEC sp_updatestats', database);
}

export async function consolePages(rig: Rig) {
  if (!rig.realEngine) return console.log('  Needs a real engine, in TEST_SQL_URL.');
  const data = await rig.company();
  figure(`Adding ${count(EVENTS)} events and mails`, await timed(() => fill(rig, data.databases)), 's');
  const settings = readSettings({ ...rig.settings([data]), ...consoleSettings });
  const app = createApp(
    settings,
    logOnly(() => undefined),
    rig.hostServices,
  );
  const headers = {
    'x-ms-client-principal': principalHeader({ name: 'operator@example.com', roles: ['Operator'] }),
  };
  const ask = async (page: string) => {
    const url = new URL(
      `https://localhost/console/${page === 'overview' ? '' : data.databases.company + page}`,
    );
    const params = { path: url.pathname.slice('/console/'.length) };
    const { status, body } = await serveConsole(
      app,
      'Operator',
      new HttpRequest({ method: 'GET', url: url.href, params, headers }),
    );
    if (status !== 200) throw new Error(`${page} answered ${status}: ${(body as string).slice(-400)}`);
  };
  const pages = [
    'overview',
    '/',
    '/agenda',
    '/history',
    '/history?before=500000',
    '/history?event=500000',
    '/event/500000',
    '/mail/500000',
    '/search',
    '/search?q=500000',
    '/search?q=庫存',
    '/search?q=nobody',
    '/search?state=failed',
    '/search?q=nobody&from=1971-01-01',
    '/search?q=庫存&from=1971-01-01',
    '/search?state=failed&from=1971-01-01',
  ];
  figure(
    'Console: the first page, with its new sessions',
    await timed(() => ask('overview')),
    's',
    rig.inNewSessions({ atMost: 1 }),
  );
  for (const page of pages) {
    // Each session of the pool must have parsed the page's procedures.
    for (const _ of range(5)) await ask(page);
    const seconds = [
      await timed(() => ask(page)),
      await timed(() => ask(page)),
      await timed(() => ask(page)),
    ];
    figure(`Console: ${page}`, median(seconds), 's', { atMost: 1 });
  }
  await app.close();
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { packageRoot } from '../../shared/platform/package-files.ts';
import { command as cli, TSERP_SETTINGS } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'tserp-settings-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(content: unknown): string {
  const path = join(folder, 'settings.json');
  writeFileSync(
    path,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  );
  return path;
}

const refusal = (message: string) => ({ code: 2, out: '', err: expect.stringContaining(message) });
const catalogueOf = (company: unknown) => [{ Host: '127.0.0.1', Companies: [company] }];

test('with no settings at all, it says how to get them', async () => {
  process.chdir(folder);
  onTestFinished(() => process.chdir(packageRoot));
  const none = { TSERP_SETTINGS: '' };
  expect(await cli(['status'], none)).toEqual(refusal('Give --app with'));
  expect(await cli(['doctor'], none)).toMatchObject({ code: 1, out: expect.stringContaining('1 error') });
  expect(await cli(['sql', 'script', '--company', 'darbzdlog1'], none)).toMatchObject({ code: 0 });
});

test('a file that cannot be read is named', async () => {
  const absent = join(folder, 'absent.json');
  expect(await cli(['status', '--settings', absent])).toEqual(refusal(`There is no file ${absent}`));
  expect(await cli(['status', '--settings', folder])).toEqual(refusal(`${folder} is a folder`));
  expect(await cli(['status', '--settings', file('\r\n')])).toEqual(refusal('settings.json is empty'));
});

test.each([
  [{ Values: { Catalogue: catalogueOf('darbzdcsa1'), Scheduler__BatchSize: 5, Scheduler__Schedule: null } }],
  [{ Values: { ' Catalogue ': catalogueOf('darbzdcsa1') } }],
  [[{ name: 'Catalogue', slotSetting: false, value: JSON.stringify(catalogueOf('darbzdcsa1')) }]],
])('%j is read on top of the environment', async (content) => {
  const env = { Catalogue: JSON.stringify(catalogueOf('darbcycsa1')), TSERP_SETTINGS: file(content) };
  const { out } = await cli(['sql', 'script', '--json'], env);
  expect(JSON.parse(out).companies).toMatchObject([{ company: 'darbzdcsa1' }]);
});

const listed = JSON.stringify([{ name: 'Catalogue', value: JSON.stringify(catalogueOf('darb許功csa1')) }]);
const escaped = listed.replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16)}`);

test.each([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${listed}`)],
  ["PowerShell 5.1's UTF-16", Buffer.from(`\ufeff${escaped}\r\n`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${listed}`, 'utf16le').swap16()],
  ["the documented command's ASCII", Buffer.from(`${escaped}\r\n`)],
])('settings saved as %s are read', async (_, bytes) => {
  const { out } = await cli(['sql', 'script', '--json', '--settings', file(bytes)]);
  expect(JSON.parse(out).companies).toMatchObject([{ company: 'darb許功csa1' }]);
});

test('settings saved as Big5 are refused, with the command that the guide gives', async () => {
  const big5 = Buffer.from(listed.replace('許功', '\xb3\x5c\xa5\x5c'), 'latin1');
  const options = '--query "[] | to_string(@)" --output tsv';
  expect(await cli(['status', '--settings', file(big5)])).toEqual(refusal(options));
  expect(readFileSync('docs/deploy.md', 'utf8')).toContain(options);
});

test('a placeholder stops every command that would use it', async () => {
  const Catalogue = JSON.stringify(
    catalogueOf({ Name: 'darbtest', AutoDatabase: 'YOUR-AUTO', LogDatabase: 'YOUR-LOG' }),
  );
  for (const args of [['status'], ['run'], ['sql', 'script'], ['sql', 'install', '--admin', 'sa']])
    expect(await cli(args, { Catalogue })).toEqual(refusal('Catalogue still holds a YOUR-… placeholder'));

  const env = { Catalogue: JSON.stringify(catalogueOf('darbzdcsa1')), MailGun__Sender: 'YOUR-NAME' };
  expect(await cli(['status'], env)).toEqual(refusal('MailGun__Sender still holds'));
  expect(await cli(['sql', 'script'], env)).toMatchObject({ code: 0 });
});

test('--all and --company contradict each other', async () => {
  expect(await cli(['pause', '--all', '--company', 'darbzdcsa1'])).toEqual(refusal('cannot be used with'));
});

test('--version gives the version, and --help fits a terminal', async () => {
  expect((await cli(['--version'])).out.trim()).toBe(
    JSON.parse(readFileSync('package.json', 'utf8')).version,
  );
  expect((await cli(['--help'])).out).not.toMatch(/.{81}/);
});

test('--help describes every command in lower case', async () => {
  expect((await cli(['--help'])).out).not.toMatch(/^ {2}[a-z]+ {2,}[A-Z]/m);
});

test('a reader that leaves early is no error', async () => {
  const child = spawn(process.execPath, ['cli/bin.js', 'sql', 'script', '--company', 'darbzdcsa1'], {
    env: { TSERP_SETTINGS },
  });
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

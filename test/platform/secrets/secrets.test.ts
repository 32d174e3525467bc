import { expect, test, vi } from 'vitest';
import { toMessage } from '../../../shared/faults.ts';
import { createAccount } from '../../../shared/platform/secrets/account.ts';
import { createSecrets, RefusedCredential } from '../../../shared/platform/secrets/secrets.ts';
import { logOnly } from '../../../shared/platform/telemetry/telemetry.ts';
import { MINUTE } from '../../../shared/platform/time/clock.ts';

const source = { name: 'login' };
const login = (password: string) => JSON.stringify({ user: 'erp', password });

function setUp(value: string | undefined) {
  const vault = { value, down: false, reads: 0, now: 0 };
  const clock = { now: () => vault.now };
  const read = async () => {
    vault.reads++;
    if (vault.down) throw new Error('503');
    return vault.value === undefined ? undefined : { value: vault.value, expiresAt: undefined };
  };
  const secrets = createSecrets(
    read,
    clock,
    logOnly(() => undefined),
  );
  return { vault, secrets, account: createAccount(secrets, source, clock) };
}

test('one read serves many callers, and a later value is picked up without anybody waiting', async () => {
  const { vault, secrets } = setUp('one\r\n');
  expect(await Promise.all([secrets.get(source), secrets.get(source)])).toEqual(['one', 'one']);
  expect(vault.reads).toBe(1);
  Object.assign(vault, { value: 'two', now: 6 * MINUTE });
  expect(await secrets.get(source)).toBe('one');
  await vi.waitFor(async () => expect(await secrets.get(source)).toBe('two'));
});

test('an outage leaves the last good value in use, and without one is a channel fault', async () => {
  const { vault, secrets } = setUp('one');
  await secrets.get(source);
  Object.assign(vault, { down: true, now: 60 * MINUTE });
  expect(await secrets.use(source, async (value) => value)).toBe('one');
  await expect(secrets.get({ name: 'other' })).rejects.toMatchObject({
    kind: 'channel',
    message: expect.stringContaining('other'),
  });
});

test('a refusal is final only once the vault has said that there is no newer value', async () => {
  const { vault, secrets } = setUp('one');
  await secrets.get(source);
  const refusal = () =>
    secrets
      .use(source, () => Promise.reject(new RefusedCredential(toMessage('Login failed'))))
      .catch((error) => error);

  vault.down = true;
  const duringOutage = await refusal();
  expect(duringOutage).not.toBeInstanceOf(RefusedCredential);
  expect(duringOutage).toMatchObject({
    kind: 'channel',
    message: 'Login failed. Key Vault could not give the secret login: 503',
  });

  vault.down = false;
  expect(await refusal()).toBeInstanceOf(RefusedCredential);
  vault.value = undefined;
  expect(await refusal()).toBeInstanceOf(RefusedCredential);
});

test('a stale password is tried at most twice in any half hour, however many want it', async () => {
  const { vault, account } = setUp(login('stale'));
  const tries: number[] = [];
  const attempt = async ({ password }) => {
    if (password === 'new') return 'in';
    tries.push(vault.now / MINUTE);
    throw new RefusedCredential(toMessage('Login failed'));
  };
  for (; vault.now < 70 * MINUTE; vault.now += MINUTE / 2) {
    await Promise.allSettled(Array.from({ length: 8 }, () => account.signIn(attempt)));
  }
  expect(tries).toEqual([0, 1, 32, 63]);
  vault.value = login('new');
  expect(await account.signIn(attempt)).toBe('in');
});

test('a malformed login is named and not quoted', async () => {
  await expect(setUp('hunter2').account.current()).rejects.toThrow(
    /^The secret login must be \{"user": "…", "password": "…"\}$/,
  );
  await expect(setUp(undefined).account.current()).rejects.toThrow('no value for the secret login');
});

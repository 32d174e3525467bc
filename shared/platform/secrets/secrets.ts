import { Fault, messageOf } from '../../faults.ts';
import { type Message, say, sentences } from '../../messages/message.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { type Clock, MINUTE, SECOND } from '../time/clock.ts';

/** A Key Vault secret by name, or a value that a setting supplies directly. */
export type SecretSource = { name: string } | { value: string; setting: string };

interface StoredSecret {
  value: string;
  expiresAt: number | undefined;
}

/** Resolves to undefined if the vault has no such secret. */
export type ReadSecret = (name: string) => Promise<StoredSecret | undefined>;

/** A service turned a key or password away. */
export class RefusedCredential extends Fault {
  constructor(reason: Message) {
    super('channel', reason);
  }
}

export class MissingSecret extends Fault {
  constructor(name: string) {
    super('channel', say('secret.missing', { name }));
  }
}

/** Starts the name of every secret that an event may ask for, and of none that a setting may name. */
export const PASSWORD_PREFIX = 'report-password-';

const REFRESH_AFTER = 5 * MINUTE;
const REFRESH_AFTER_FAILURE = 30 * SECOND;

export function describeSecret(source: SecretSource): Message {
  return 'name' in source
    ? say('secret.in-vault', { name: source.name })
    : say('secret.in-setting', { name: source.setting });
}

export type Secrets = ReturnType<typeof createSecrets>;

/** Cached secret values. Once one has been read, no caller waits on Key Vault or fails with it. */
export function createSecrets(read: ReadSecret, clock: Clock, telemetry: Telemetry) {
  const cache = new Map<string, StoredSecret & { refreshAt: number; outage?: Fault }>();
  const reading = new Map<string, Promise<string>>();

  async function get(source: SecretSource): Promise<string> {
    if ('value' in source) return source.value;
    const cached = cache.get(source.name);
    if (!cached) return refresh(source.name);
    if (clock.now() >= cached.refreshAt) void refresh(source.name);
    return cached.value;
  }

  function refresh(name: string): Promise<string> {
    const underWay = reading.get(name) ?? load(name).finally(() => reading.delete(name));
    reading.set(name, underWay);
    return underWay;
  }

  async function fetchSecret(name: string): Promise<StoredSecret> {
    const secret = await read(name).catch((error: unknown) => {
      throw error instanceof Fault
        ? error
        : new Fault('channel', say('secret.unreadable', { name, text: messageOf(error) }));
    });
    // A value stored from a file or a pipe often ends in a line break.
    const value = secret?.value.trim();
    if (!secret || !value) throw new MissingSecret(name);
    return { ...secret, value };
  }

  async function load(name: string): Promise<string> {
    try {
      const secret = await fetchSecret(name);
      cache.set(name, { ...secret, refreshAt: clock.now() + REFRESH_AFTER });
      return secret.value;
    } catch (fault) {
      const cached = cache.get(name);
      if (!cached || !(fault instanceof Fault)) throw fault;
      cached.outage = fault instanceof MissingSecret ? undefined : fault;
      cached.refreshAt = clock.now() + REFRESH_AFTER_FAILURE;
      telemetry.log('WARN', `${fault.message}. The last good value stays in use.`);
      return cached.value;
    }
  }

  return {
    get,

    /** Runs `action` with the secret. If that is refused and the vault has a newer value, runs it again with that. */
    async use<T>(source: SecretSource, action: (value: string) => Promise<T>): Promise<T> {
      const value = await get(source);
      try {
        return await action(value);
      } catch (error) {
        if (!(error instanceof RefusedCredential) || 'value' in source) throw error;
        const newest = await refresh(source.name);
        if (newest !== value) return action(newest);
        // The refusal is not final while the vault may hold a newer value.
        const outage = cache.get(source.name)?.outage;
        throw outage ? new Fault('channel', sentences(error.reason, outage.reason)) : error;
      }
    },

    /** What the vault holds at this moment. */
    async uncached(name: string): Promise<string> {
      return (await fetchSecret(name)).value;
    },

    /** The expiry dates of the secrets read so far. */
    expiries(): { name: string; expiresAt: number }[] {
      return [...cache].flatMap(([name, { expiresAt }]) =>
        expiresAt === undefined ? [] : { name, expiresAt },
      );
    },
  };
}

import pLimit from 'p-limit';
import { z } from 'zod';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { type Clock, MINUTE, SECOND } from '../time/clock.ts';
import { describeSecret, RefusedCredential, type Secrets, type SecretSource } from './secrets.ts';

export interface Login {
  user: string;
  password: string;
}

/** Its keys match in any case. */
const loginSchema = z
  .record(z.string(), z.string().min(1))
  .transform((fields) =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value])),
  )
  .pipe(z.strictObject({ user: z.string(), password: z.string() }));

/** Windows forgets failed sign-ins after 30 minutes at the usual settings, and locks at three or more. */
const FIRST_RETRY_AFTER = MINUTE;
const LATER_RETRIES_AFTER = 31 * MINUTE;
const PROVEN_FOR = 5 * SECOND;

export type Account = ReturnType<typeof createAccount>;

/** A user and password kept as one secret, tried sparingly enough never to lock the account. */
export function createAccount(secrets: Secrets, source: SecretSource, clock: Clock) {
  const oneAtATime = pLimit(1);
  let proven: { value: string; until: number } | undefined;
  let refused: { value: string; until: number; refusal: RefusedCredential } | undefined;

  async function tryOnce<T>(value: string, attempt: (login: Login) => Promise<T>): Promise<T> {
    const earlier = refused?.value === value ? refused : undefined;
    if (earlier && clock.now() < earlier.until) throw earlier.refusal;
    try {
      const result = await attempt(parse(value));
      proven = { value, until: clock.now() + PROVEN_FOR };
      refused = undefined;
      return result;
    } catch (error) {
      if (error instanceof RefusedCredential) {
        const until = clock.now() + (earlier ? LATER_RETRIES_AFTER : FIRST_RETRY_AFTER);
        proven = undefined;
        refused = { value, until, refusal: error };
      }
      throw error;
    }
  }

  function parse(value: string): Login {
    try {
      return loginSchema.parse(JSON.parse(value));
    } catch {
      // The parser's message would quote the password.
      throw new Fault('channel', say('secret.not-a-login', { secret: describeSecret(source) }));
    }
  }

  return {
    async current(): Promise<Login> {
      return parse(await secrets.get(source));
    },

    /** `attempt` throws `RefusedCredential` if the password is turned away. */
    signIn<T>(attempt: (login: Login) => Promise<T>): Promise<T> {
      return secrets.use(source, async (value) => {
        // Parallel sign-ins with a stale password would use up every try at once.
        const { result } = await oneAtATime(async () => {
          const isProven = proven?.value === value && clock.now() < proven.until;
          const result = tryOnce(value, attempt);
          if (!isProven) await result;
          return { result };
        });
        return result;
      });
    },
  };
}

import { Fault, reasonOf } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { type Account, createAccount, type Login } from '../../platform/secrets/account.ts';
import { MissingSecret, RefusedCredential } from '../../platform/secrets/secrets.ts';
import { SqlFault } from '../../platform/sql/errors.ts';
import type { TaskServices } from '../task.ts';

const PROCEDURE = 'erp_customdash_sign_in';

/** The ERP turned the headless account away, as opposed to SQL Server turning away the app's login. */
export class RefusedSignIn extends RefusedCredential {}

/** The ERP user that reports run as. */
export function headlessAccount({ settings, secrets, clock, sql }: TaskServices) {
  const source = { name: settings.ScheduledDeck.LoginSecret };
  /** Each company's ERP has its own users, so one's refusal says nothing about another's. */
  const accounts = new Map<string, Account>();

  async function accountOf(company: Company): Promise<Account> {
    const account = accounts.get(company.id) ?? createAccount(secrets, source, clock);
    accounts.set(company.id, account);
    try {
      // Counting a malformed value as refused has it read again, in case it was mended.
      await secrets.use(source, () =>
        account.current().catch((error: unknown) => {
          throw new RefusedCredential(reasonOf(error));
        }),
      );
      return account;
    } catch (error) {
      if (!(error instanceof MissingSecret || error instanceof RefusedCredential)) throw error;
      throw new Fault('item', say('report.needs-account', { why: error.reason }));
    }
  }

  async function accepts(company: Company, { user, password }: Login): Promise<boolean> {
    try {
      const [[answer]] = await sql.call(company, PROCEDURE, { user, password });
      return answer?.accepted === true;
    } catch (error) {
      if (error instanceof RefusedCredential) throw new Fault('channel', error.reason);
      if (!(error instanceof SqlFault) || error.kind !== 'item') throw error;
      const number = String(error.number);
      throw new Fault('item', say('report.sign-in-failed', { procedure: PROCEDURE, number }));
    }
  }

  return {
    /** Resolves to the user's code. Missing credentials are an `item` fault, and a refusal is a `RefusedSignIn`. */
    async signIn(company: Company): Promise<string> {
      const account = await accountOf(company);
      return account.signIn(async (login) => {
        if (await accepts(company, login)) return login.user;
        throw new RefusedSignIn(say('report.sign-in-refused', { user: login.user, secret: source.name }));
      });
    },

    /** The user's code without signing in, which the ERP may record, and count towards a lockout. */
    async userOf(company: Company): Promise<string> {
      return (await (await accountOf(company)).current()).user;
    },
  };
}

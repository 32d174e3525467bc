import type { ParameterType } from '../../calendar/declaration.ts';
import { type ReportFormat, reportFormats } from '../../documents/formats/all.ts';
import { Fault, reasonOf } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { MissingSecret, PASSWORD_PREFIX, type Secrets } from '../../platform/secrets/secrets.ts';

const NAME = new RegExp(`^${PASSWORD_PREFIX}[a-z\\d-]{1,100}$`);
/** PDF readers disagree about other characters, and look at no more than 127. */
const USABLE = /^[ -~]{8,127}$/;

/** The prefix must be typed too, so that a password entered here by mistake is never quoted as a name. */
export const passwordName: ParameterType<string> = {
  kind: 'text',
  accepted: say('password.accepted', { prefix: PASSWORD_PREFIX }),
  read: (text) => NAME.exec(text.normalize('NFKC').toLowerCase())?.[0],
};

/** Refuses whatever would carry the figures unencrypted. Of the default 格式, it keeps what can be encrypted. */
export function protectedFormats(
  formats: ReportFormat[],
  isDefault: boolean,
  publish: boolean,
): ReportFormat[] {
  if (publish) throw new Fault('item', say('password.no-publishing'));
  const open = formats.filter((format) => !reportFormats[format].encrypts);
  if (open.length > 0 && !isDefault) throw new Fault('item', say('password.open-format', { formats: open }));
  return formats.filter((format) => !open.includes(format));
}

/** From the vault each time: a cached value could lock a report with a password that has been withdrawn. */
export async function readPassword(secrets: Secrets, name: string): Promise<string> {
  const password = await secrets.uncached(name).catch((error: unknown) => {
    // Only this report needs the secret, so other tasks are not held up.
    throw new Fault(error instanceof MissingSecret ? 'item' : 'passing', reasonOf(error));
  });
  if (!USABLE.test(password)) throw new Fault('item', say('password.unusable', { name }));
  return password;
}

import { reasonOf } from '../../faults.ts';
import { type Message, render, say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import { SettingsError } from '../../settings/fields.ts';
import {
  isSqlOnly,
  placeholdersIn,
  readSettings,
  type Settings,
  type SettingValues,
} from '../../settings/settings.ts';
import { error, type Finding, warning } from './finding.ts';

/** Settings that say nothing of where a credential goes, so the other checks can do without them. */
const DISPENSABLE = /^(?:(?:Scheduler__(?!Databases)|Console__)[a-z\d]+|MailGun__Sender\b)/i;

/** `settings` is absent when what is wrong leaves no safe way to check the rest. */
export async function examineSettings(
  reading: Promise<SettingValues>,
): Promise<{ settings?: Settings; findings: Finding[] }> {
  let values: SettingValues;
  try {
    values = await reading;
  } catch (cause) {
    return { findings: [error('setting', reasonOf(cause), say('doctor.give-settings'))] };
  }
  const unfilled = placeholdersIn(values).map((problem) => error('setting', problem, say('doctor.fill-in')));
  const first = tryReading(values);
  const findings = [
    ...unfilled,
    ...first.problems.map((problem) => error('setting', problem, say('doctor.correct-setting'))),
  ];
  if (unfilled.length > 0) return { findings };
  if (first.settings) return { settings: first.settings, findings: settingWarnings(first.settings) };

  const faulty = new Set(
    first.problems.map((problem) =>
      DISPENSABLE.exec(render(problem.values?.setting ?? '', 'en'))?.[0].toLowerCase(),
    ),
  );
  if (faulty.has(undefined)) return { findings };
  const valid = Object.entries(values).filter(
    ([name]) => !faulty.has(name.toLowerCase().split(/__|:/).slice(0, 2).join('__')),
  );
  const sender = faulty.has('mailgun__sender') && { MailGun__Sender: 'doctor@example.com' };
  return { settings: tryReading({ ...Object.fromEntries(valid), ...sender }).settings, findings };
}

function tryReading(values: SettingValues): { settings?: Settings; problems: Message[] } {
  try {
    return { settings: readSettings(values), problems: [] };
  } catch (cause) {
    if (!(cause instanceof SettingsError)) throw cause;
    return { problems: cause.problems };
  }
}

export function settingWarnings({ KeyVault, MailGun, Scheduler }: Settings): Finding[] {
  if (isSqlOnly({ KeyVault })) return [];
  return [
    MailGun.ApiKey !== undefined &&
      warning(
        'secret-in-setting',
        say('doctor.key-in-setting'),
        say('doctor.move-key', { apiKeySecret: MailGun.ApiKeySecret }),
      ),
    Scheduler.AlertRecipients.length === 0 &&
      warning('no-alert-recipients', say('doctor.no-alert-recipients'), say('doctor.set-alert-recipients')),
  ].filter((finding) => finding !== false);
}

export function connectionWarnings({ login, endpoint }: Company): Finding[] {
  return [
    'setting' in login &&
      warning(
        'secret-in-setting',
        say('doctor.password-in-setting', { setting: login.setting }),
        say('doctor.move-login'),
      ),
    endpoint.trustAnyCertificate === true &&
      warning(
        'unverified-certificate',
        say('doctor.unverified-certificate', { host: endpoint.host }),
        say('doctor.pin-certificate'),
      ),
  ].filter((finding) => finding !== false);
}

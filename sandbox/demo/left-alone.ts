import { createApp } from '../../shared/app.ts';
import { inEnglish, type Message } from '../../shared/messages/message.ts';
import { readTrail } from '../../shared/operations/explain/trail.ts';
import { logOnly } from '../../shared/platform/telemetry/telemetry.ts';
import { readSettings } from '../../shared/settings/settings.ts';
import type { Sandbox } from '../sandbox.ts';

export interface Explained {
  pkid: number;
  subject: string;
  reasons: Message[];
}

/** Why the app did nothing for these events, in the words of `why`. */
export async function explainLeftAlone(sandbox: Sandbox, pkids: number[]): Promise<Explained[]> {
  const settings = readSettings(sandbox.settings());
  const silent = logOnly(() => undefined);
  const app = createApp(settings, silent, sandbox.hostServices);
  await using _ = { [Symbol.asyncDispose]: () => app.close() };
  const explained: Explained[] = [];
  for (const company of settings.companies) {
    for (const pkid of pkids) {
      const { subject, steps } = await readTrail(app, company, { kind: 'event', pkid });
      const messages = steps.flatMap(({ findings }) => findings.map(({ message }) => message));
      const distinct = new Map(messages.map((message) => [inEnglish(message), message]));
      explained.push({ pkid, subject, reasons: [...distinct.values()] });
    }
  }
  return explained;
}

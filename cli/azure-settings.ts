import { z } from 'zod';
import { Fault, messageOf } from '../shared/faults.ts';
import { say } from '../shared/messages/message.ts';
import { SECOND } from '../shared/platform/time/clock.ts';
import type { SettingValues } from '../shared/settings/settings.ts';
import type { Terminal } from './session.ts';

// Both are narrow enough to go into a query or a path unescaped.
const APP_NAME = /^[\p{L}\p{N}-]{2,60}$/u;
const RESOURCE_ID =
  /^\/subscriptions\/[\da-f-]{36}\/resourceGroups\/[\p{L}\p{N}_.()-]+\/providers\/Microsoft\.Web\/sites\/[\p{L}\p{N}-]+$/iu;

const RESOURCE_GRAPH = '/providers/Microsoft.ResourceGraph/resources?api-version=2022-10-01';

const found = z.object({ data: z.array(z.object({ id: z.string().regex(RESOURCE_ID) })) });
const settingValue = z
  .string()
  .nullable()
  .transform((text) => text ?? '');
const listed = z.object({ properties: z.record(z.string(), settingValue) });

/** A deployed app's settings as they are now. `name` may also be its resource ID. */
export async function azureSettings(name: string, terminal: Terminal): Promise<SettingValues> {
  if (!APP_NAME.test(name) && !RESOURCE_ID.test(name))
    throw new Fault('item', say('azure.not-a-name', { name }));
  const { credential } = await terminal.hostServices();
  const access = await credential
    .getToken('https://management.azure.com/.default')
    .catch((cause: unknown) => {
      throw new Fault('channel', say('azure.sign-in', { text: messageOf(cause) }), { cause });
    });

  async function post<Answer>(path: string, answer: z.ZodType<Answer>, body?: object): Promise<Answer> {
    try {
      const response = await fetch(`${terminal.managementUrl}${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer ${access?.token}`, 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(30 * SECOND),
      });
      if (response.ok) return answer.parse(await response.json());
      const text = `${response.status} ${await response.text()}`.slice(0, 500);
      if (response.status === 401) throw new Fault('channel', say('azure.sign-in', { text }));
      if (response.status === 403) throw new Fault('channel', say('azure.forbidden', { name, text }));
      if (response.status === 404) throw new Fault('item', say('azure.no-app', { name }));
      throw new Error(text);
    } catch (cause) {
      if (cause instanceof Fault) throw cause;
      throw new Fault('passing', say('azure.failed', { name, text: messageOf(cause) }), { cause });
    }
  }

  /** With no subscriptions named, Resource Graph searches all that the user can read. */
  async function findId(): Promise<string> {
    const { data } = await post(RESOURCE_GRAPH, found, {
      query: `Resources | where type =~ 'microsoft.web/sites' and name =~ '${name}' | project id`,
      options: { resultFormat: 'objectArray' },
    });
    const ids = data.map(({ id }) => id);
    if (ids.length > 1) throw new Fault('item', say('azure.several-apps', { name, ids }));
    if (!ids[0]) throw new Fault('item', say('azure.no-app', { name }));
    return ids[0];
  }

  const id = RESOURCE_ID.test(name) ? name : await findId();
  return (await post(`${id}/config/appsettings/list?api-version=2023-12-01`, listed)).properties;
}

import { anyText, type Declaration } from '../../calendar/declaration.ts';
import { foldName } from '../../calendar/methods.ts';
import type { Parameters } from '../../calendar/parameters.ts';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import type { Company } from '../../platform/company.ts';
import type { SqlClient } from '../../platform/sql/client.ts';
import type { RowOf } from '../../platform/sql/procedures/all.ts';
import { envelopeParameters } from '../envelope.ts';
import { splitParameter } from '../split/people.ts';

export const dispatcherParameters = {
  Dispatcher: {
    type: {
      kind: 'choice',
      choices: ['SKD'],
      accepted: 'SKD',
      read: (text) => foldName(text) === 'SKD' || undefined,
    },
    required: true,
    description: say('dispatcher.about-dispatcher'),
  },
  // Not `required`: `namedProcedure` refuses its absence, and can list the registered names.
  Procedure: {
    type: { ...anyText, accepted: say('dispatcher.accepted-name') },
    description: say('dispatcher.about-procedure'),
  },
  結果表: {
    type: anyText,
    description: say('dispatcher.about-result-table'),
  },
  分送: splitParameter,
  ...envelopeParameters,
} satisfies Declaration;

/** A row of `skd.proc_param`. */
export type Registration = RowOf<'PROC_PARAM_LIST'>;

export async function readRegistrations(sql: SqlClient, company: Company): Promise<Registration[]> {
  const [rows] = await sql.call(company, 'PROC_PARAM_LIST', {});
  return rows;
}

/** `dbo.` and brackets make no difference. */
export function bareProcedure(typed: string): string {
  return foldName(typed)
    .replace(/[[\]]/g, '')
    .replace(/^(?:DBO|SKD)\./, '');
}

/** The procedure that an event names, and its registration if it has one. */
export function namedProcedure(parameters: Parameters, registrations: Registration[]) {
  const { Procedure: typed, 分送: splitBy, ...others } = parameters.read(dispatcherParameters);
  if (typed === undefined) {
    const accepted = registrations.map(({ procedure_name }) => procedure_name);
    throw new Fault('item', say('dispatcher.no-procedure', { accepted }));
  }
  const bare = bareProcedure(typed);
  const registered = registrations.find(({ procedure_name }) => foldName(procedure_name) === bare);
  const name = registered?.procedure_name ?? typed;
  if (registered?.kind === 'self-mailing') {
    if (splitBy) throw new Fault('item', say('split.not-a-list', { name }));
    const keys = Object.entries(others).flatMap(([key, value]) =>
      value && key in envelopeParameters ? key : [],
    );
    if (keys.length > 0) throw new Fault('item', say('envelope.not-an-alert', { name, keys }));
  }
  return { name, registered };
}

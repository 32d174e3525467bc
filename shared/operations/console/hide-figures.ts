import { type Message, type MessageValue, render, say } from '../../messages/message.ts';
import { mayAct } from './access.ts';
import type { Visit } from './route.ts';

export type Reader = Pick<Visit, 'user' | 'company' | 'words'>;

/** Messages about the schedule and the scheduler itself, whose values never come from a company's books. */
const PLAIN_CODES = /^(?:why|work|status|share|schedule|rule|holidays|calendar|recipients|lookup|console)\./;
/** Values that name something or count our own doings. Any other might quote a figure. */
const PLAIN_VALUES = new Set(
  'at due attempts column field key method procedure object database server status seconds minutes limit most pkid operator'.split(
    ' ',
  ),
);

function withoutFigures({ code, values = {} }: Message): Message {
  const hide = (value: MessageValue, plain: boolean): MessageValue => {
    if (typeof value !== 'object') return plain ? value : say('console.withheld');
    return 'code' in value ? withoutFigures(value) : value.map((item) => hide(item, plain));
  };
  const entries = Object.entries(values).map(
    ([name, value]) => [name, hide(value, PLAIN_CODES.test(code) || PLAIN_VALUES.has(name))] as const,
  );
  return { code, values: Object.fromEntries(entries) };
}

export const fitFor = (user: Reader['user'], reason: Message) =>
  mayAct(user) ? reason : withoutFigures(reason);

/** A reason as this user may read it. */
export const tell = ({ user, company }: Reader, reason: Message) =>
  render(fitFor(user, reason), company.language);

export interface Named {
  lane: string;
  subject: string;
  eventSubject?: string | undefined;
}

/** An alert's subject holds its totals, so a viewer knows a mail by its event alone. */
export function subjectFor({ user }: Reader, { lane, subject, eventSubject = '' }: Named): string {
  if (lane === 'mail' || lane === 'publish') return mayAct(user) ? subject : '';
  return subject || eventSubject;
}

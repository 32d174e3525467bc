import { domainToASCII } from 'node:url';
import { Fault, type Reason } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { type AddressRole, markWithin, splitAtMarks } from './copy-marks.ts';

/** Bare addresses in the order typed, each under one header only. */
export type Addressees = Record<AddressRole, string[]>;

interface Recipients extends Addressees {
  /** Entries that are no address, as typed. */
  invalid: string[];
}

/** Mailgun's limit for one message. */
const MAX_RECIPIENTS = 1000;

/** A quoted name before `<…>`, or a remark in brackets: either may hold separators. */
const decoration = /["“][^"“”\r\n]{0,200}["”](?=\s*<)|\([^()@]{0,200}\)/g;
/** `王小明(a@example.com)`, in any brackets, or `王小明:a@example.com`. Both stand for `王小明 <a@example.com>`. */
const afterName =
  /[([【「『《〈]\s?((?:mailto:)?[\w.+&'-]+@[a-z\d.-]+)\s?[)\]】」』》〉]|(?<=\p{sc=Han}) ?: ?([\w.+&'-]+@[a-z\d.-]+)(?=$|[\s,;、]|。(?![a-z\d]))/giu;
/** These separate only where they stand between two addresses: elsewhere they may be part of a name or a mistake. */
const conjunction = /(@[a-z\d.-]+\.[a-z]{2,}) ?[/|。和及與] ?(?=[\w.+&'-]+@)/gi;
/** What RFC 5322 allows before the `@`, unquoted, but for `=`: in `name=a@…` it is no part of the address. */
const dotAtom = /^[\w!#$%&'*+/?^`{|}~-]+(?:\.[\w!#$%&'*+/?^`{|}~-]+)*$/;
const token = /<[^<>]*>|[^\s<]+|</g;
/** `Finance: a@example.com`. Without the space, the colon may be a slip within the address. */
const afterLabel = /(?<![^\s,;、])[\p{L}\p{N}&. -]{1,60}: +(?=[\w.+&'-]+@)/gu;
/** What is left of an address whose `@` was mistyped. It is nobody's name. */
const hostName = /[a-z\d]\.(?:com|net|org|tw|cn)\b/i;
/** An address that is typed under several headers goes under the one that is last in this list. */
const precedence: AddressRole[] = ['cc', 'to', 'bcc'];

/** Reads a list of addresses as people type or paste it. */
export function parseRecipients(typed: string): Recipients {
  const found = new Map<string, { address: string; role: AddressRole }>();
  const invalid = new Set<string>();
  const list = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[^\S\r\n]+/g, ' ')
    .replace(decoration, markWithin);
  for (const { role, text } of splitAtMarks(list)) {
    for (const word of withoutNames(text)) {
      const address = toAddress(word);
      if (address === undefined) {
        invalid.add(word);
        continue;
      }
      const person = found.get(address.toLowerCase()) ?? { address, role };
      if (precedence.indexOf(role) > precedence.indexOf(person.role)) person.role = role;
      found.set(address.toLowerCase(), person);
    }
  }
  const under = (header: AddressRole) =>
    [...found.values()].flatMap(({ address, role }) => (role === header ? address : []));
  return { to: under('to'), cc: under('cc'), bcc: under('bcc'), invalid: [...invalid] };
}

/** The words of a list that should each be an address. */
function withoutNames(list: string): string[] {
  const plain = list
    .replace(conjunction, '$1,')
    .replace(afterName, ' <$1$2> ')
    .replace(afterLabel, (label) => (hostName.test(label) ? label : ' '));
  return plain.split(/[,;、\r\n]/).flatMap((entry) => {
    const words = entry.match(token) ?? [];
    const lastBracketed = words.findLastIndex((word) => word.startsWith('<'));
    return words.filter((word, index) => {
      const isDisplayName = index < lastBracketed && !/^<|@/.test(word) && !hostName.test(word);
      return !isDisplayName && /[\p{L}\p{N}@]/u.test(word);
    });
  });
}

function toAddress(word: string): string | undefined {
  const bare = word.replace(/^[<(["'“\s]*(?:mailto:)?|[>)\]】」』"'”.。/|\s]{1,8}$/gi, '');
  const at = bare.lastIndexOf('@');
  const typedDomain = bare.slice(at + 1);
  if (at < 1 || bare.length > 254 || /[/?#\\%]/.test(typedDomain)) return undefined;
  // A name that runs on from the address would pass for an international top-level domain.
  if (!/[.。](?:[a-z\d-]+|台[灣湾])$/i.test(typedDomain)) return undefined;
  const domain = domainToASCII(typedDomain);
  if (!/^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/.test(domain)) return undefined;
  const user = bare.slice(0, at);
  return dotAtom.test(user) ? `${user}@${domain}` : undefined;
}

export function everyone({ to, cc, bcc }: Addressees): string[] {
  return [...to, ...cc, ...bcc];
}

/** Each address with its mark. Joined with commas, they read back as the same addressees. */
export function markedAddresses({ to, cc, bcc }: Addressees): string[] {
  return [...to, ...cc.map((address) => `cc: ${address}`), ...bcc.map((address) => `bcc: ${address}`)];
}

/** The addresses in `field`, with a warning if some entries were left out. Fails the item if none is usable. */
export function requireRecipients(text: string, field: Reason) {
  const { invalid, ...addressees } = parseRecipients(text);
  const count = everyone(addressees).length;
  if (count === 0) throw new Fault('item', say('recipients.none', { field, text: text.trim() }));
  if (count > MAX_RECIPIENTS) {
    throw new Fault('item', say('recipients.too-many', { field, count, limit: MAX_RECIPIENTS }));
  }
  const entries = invalid.map((entry) => `"${entry}"`);
  const warning = entries.length > 0 ? say('recipients.left-out', { entries, field }) : undefined;
  return { addressees, warning };
}

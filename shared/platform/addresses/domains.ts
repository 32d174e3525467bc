import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { type Addressees, everyone } from './recipients.ts';

export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1).toLowerCase();
}

/** `allowed` is `MailGun__AllowedDomains`. While it is empty, every domain is allowed. */
export function isAllowed(address: string, allowed: string[]): boolean {
  return allowed.length === 0 || allowed.includes(domainOf(address));
}

/** Leaves out the addresses in other domains, with a warning that names them. Fails the item if nobody is left. */
export function withinDomains({ to, cc, bcc }: Addressees, replyTo: string[], allowed: string[]) {
  const keep = (list: string[]) => list.filter((address) => isAllowed(address, allowed));
  const addressees = { to: keep(to), cc: keep(cc), bcc: keep(bcc) };
  const addresses = [...to, ...cc, ...bcc, ...replyTo].filter((address) => !isAllowed(address, allowed));
  const warning = addresses.length > 0 ? say('domains.refused', { addresses }) : undefined;
  if (warning && everyone(addressees).length === 0) throw new Fault('item', warning);
  return { addressees, replyTo: keep(replyTo), warning };
}

import type { HttpRequest } from '@azure/functions';
import { z } from 'zod';
import type { Company } from '../../platform/company.ts';
import { consoleRoles } from '../../settings/console-roles.ts';
import type { Settings } from '../../settings/settings.ts';

const principal = z.object({
  auth_typ: z.literal('aad'),
  name_typ: z.string().optional(),
  role_typ: z.string().optional(),
  claims: z.array(z.object({ typ: z.string(), val: z.string() })),
});

const OBJECT_ID = 'http://schemas.microsoft.com/identity/claims/objectidentifier';

interface Visitor {
  name: string;
  roles: string[];
}

/** Who App Service says has signed in with Entra. Undefined for anything else. */
export function visitorOf({ headers }: HttpRequest): Visitor | undefined {
  let parsed: z.output<typeof principal>;
  try {
    parsed = principal.parse(
      JSON.parse(Buffer.from(headers.get('x-ms-client-principal') ?? '', 'base64').toString()),
    );
  } catch {
    return undefined;
  }
  // App Service may rename claims, and says to what.
  const values = (...types: (string | undefined)[]) =>
    types.flatMap((type) => parsed.claims.flatMap(({ typ, val }) => (typ === type && val) || []));
  const [name] = values('preferred_username', parsed.name_typ, OBJECT_ID, 'oid');
  return name === undefined ? undefined : { name, roles: values('roles', parsed.role_typ) };
}

/** A browser sends the sign-in cookie with a form from any site, but no page can forge these headers. */
export function isFromOwnPage({ headers, url }: HttpRequest): boolean {
  const site = headers.get('sec-fetch-site');
  if (site !== null) return site === 'same-origin';
  return URL.parse(headers.get('origin') ?? '')?.host === new URL(url).host;
}

/** Somebody who has signed in and may use the console. */
export interface User {
  name: string;
  /** Where mail reaches them, if the sign-in says. */
  address: string | undefined;
  /** In the company that is being shown. Outside any, the least that they have in all of theirs. */
  role: 'viewer' | 'operator';
  /** The only companies that they may see. */
  companies: Company[];
  /** Those of them in which they are an operator. */
  operates: Company[];
}

/** Undefined for a visitor whose roles give them no company. */
export function userOf({ name, roles }: Visitor, settings: Settings): User | undefined {
  const held = consoleRoles(settings).filter((role) => roles.includes(role.name));
  const reach = (some: typeof held) =>
    settings.companies.filter((company) => some.some(({ companies }) => companies.includes(company)));
  const companies = reach(held);
  if (companies.length === 0) return undefined;
  const operates = reach(held.filter(({ access }) => access === 'operator'));
  const role = operates.length === companies.length ? 'operator' : 'viewer';
  return { name, address: name.includes('@') ? name : undefined, role, companies, operates };
}

/** An operator of one company may be only a viewer of another. */
export function withinCompany(user: User, company: Company): User {
  return { ...user, role: user.operates.includes(company) ? 'operator' : 'viewer' };
}

export const mayAct = ({ role }: Pick<User, 'role'>) => role === 'operator';

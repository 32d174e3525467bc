import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request as send, type ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { HttpResponseInit } from '@azure/functions';
import { html } from '../../shared/html.ts';
import { wordsIn } from '../../shared/messages/message.ts';
import { respond } from '../../shared/operations/console/page.ts';

const words = wordsIn('zh-TW');
const OPERATOR_ROLE = 'Operator';
const VIEWER_ROLE = 'Viewer';

/** The app settings that turn the console on. */
export const consoleSettings = {
  WEBSITE_AUTH_ENABLED: 'True',
  Console__OperatorRole: OPERATOR_ROLE,
  Console__ViewerRole: VIEWER_ROLE,
};

/** Each account's role, if it has one. */
const accounts = new Map([
  ['operator', OPERATOR_ROLE],
  ['viewer', VIEWER_ROLE],
  ['guest', undefined],
]);
const addressOf = (account: string) => `${account}@example.com`;

const LOGIN = '/.auth/login/aad';
const LOGOUT = '/.auth/logout';
const RETURN_TO = 'post_login_redirect_uri';
const NAME_CLAIM = 'http://schemas.xmlsoap.org/ws/2005/05/identity/claims/emailaddress';
const ROLE_CLAIM = 'http://schemas.microsoft.com/ws/2008/06/identity/claims/role';

const loginFor = (path: string) => `${LOGIN}?${RETURN_TO}=${encodeURIComponent(path)}`;

/** The value of X-MS-CLIENT-PRINCIPAL. */
export function principalHeader({ name, roles }: { name: string; roles: string[] }): string {
  const claims = [{ typ: NAME_CLAIM, val: name }, ...roles.map((val) => ({ typ: 'roles', val }))];
  const principal = { auth_typ: 'aad', name_typ: NAME_CLAIM, role_typ: ROLE_CLAIM, claims };
  return Buffer.from(JSON.stringify(principal)).toString('base64');
}

/** Plays App Service authentication in front of a host: a sign-in page, a session cookie, and the principal. */
export function easyAuth(hostUrl: string) {
  const sessions = new Map<string, string>();

  /** Resolves to an answer of its own, or to nothing once it has passed on the host's. */
  async function serve(
    url: URL,
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<HttpResponseInit | undefined> {
    if (url.pathname === LOGIN) return signIn(url);
    const session = /AppServiceAuthSession=(\w+)/.exec(request.headers.cookie ?? '')?.[1];
    if (url.pathname === LOGOUT) {
      sessions.delete(session ?? '');
      return { status: 302, headers: { location: '/console' } };
    }
    const principal = sessions.get(session ?? '');
    const path = url.pathname + url.search;
    if (!principal) return { status: 302, headers: { location: loginFor(path) } };

    const headers = { ...request.headers, 'x-ms-client-principal': principal };
    const forwarded = send(hostUrl, { path, method: request.method, headers });
    const answered = once(forwarded, 'response') as Promise<[IncomingMessage]>;
    const [[answer]] = await Promise.all([answered, pipeline(request, forwarded)]);
    await pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers));
    return undefined;
  }

  function signIn({ searchParams }: URL): HttpResponseInit {
    const choice = searchParams.get('as') ?? '';
    const asked = searchParams.get(RETURN_TO) ?? '';
    // Like App Service, it leads back to no other site.
    const location = /^\/console[!-~]*$/.test(asked) ? asked : '/console';
    if (accounts.has(choice)) {
      const role = accounts.get(choice);
      const session = randomBytes(16).toString('hex');
      sessions.set(session, principalHeader({ name: addressOf(choice), roles: role ? [role] : [] }));
      const cookie = `AppServiceAuthSession=${session}; Path=/; HttpOnly`;
      return { status: 302, headers: { location, 'set-cookie': cookie } };
    }
    const choices = [...accounts].map(([account, role]) => {
      const remark = role ? words('demo.has-role', { role }) : words('demo.has-no-role');
      return html`<li><a href="${loginFor(location)}&amp;as=${account}">${addressOf(account)}</a>（${remark}）</li>`;
    });
    return respond({
      title: words('demo.sign-in'),
      body: html`<section><p>${words('demo.choose-account')}</p><ul>${choices}</ul></section>`,
    });
  }

  return serve;
}

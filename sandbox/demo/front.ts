import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { HttpResponseInit } from '@azure/functions';
import { listenOnLoopback, LOOPBACK } from '../services/loopback.ts';
import type { ReceivedMail } from '../services/mailgun.ts';
import { easyAuth } from './easy-auth.ts';
import { serveInbox } from './inbox.ts';

/** One address for a person's browser: the inbox, and the host's console behind a sign-in. */
export async function startFront(hostUrl: string, received: ReceivedMail[]) {
  const serveConsole = easyAuth(hostUrl);

  async function answer(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<HttpResponseInit | undefined> {
    // A site that points its own name at this machine would otherwise count as this origin.
    const { host = '' } = request.headers;
    if (![LOOPBACK, 'localhost'].some((name) => host === `${name}:${port}`)) return { status: 421 };
    const url = new URL(`http://${host}${request.url}`);
    if (url.pathname === '/') return { status: 302, headers: { location: '/console' } };
    return url.pathname.startsWith('/inbox')
      ? serveInbox(received, url.pathname)
      : serveConsole(url, request, response);
  }

  const server = createServer((request, response) => {
    answer(request, response)
      .then(
        (own) =>
          own && response.writeHead(own.status ?? 200, own.headers as OutgoingHttpHeaders).end(own.body),
      )
      .catch(() => response.destroy());
  });
  const { port, close } = await listenOnLoopback(server);
  const origin = `http://${LOOPBACK}:${port}`;
  return { urls: { console: `${origin}/console`, inbox: `${origin}/inbox` }, close };
}

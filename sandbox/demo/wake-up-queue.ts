import { randomUUID } from 'node:crypto';
import { createServer } from 'node:https';
import type { LaneName } from '../../shared/engine/model.ts';
import { wakeUpSchema } from '../../shared/engine/wake-ups.ts';
import type { Clock } from '../../shared/platform/time/clock.ts';
import type { Certificate } from '../services/certificate.ts';
import { listenOnLoopback, LOOPBACK, readBody } from '../services/loopback.ts';

/** Takes the app's wake-ups in place of Azurite, which hides a message by the real clock. */
export async function startWakeUpQueue(certificate: Certificate, clock: Clock) {
  /** The earliest first. */
  const held: { lane: LaneName; at: number; text: string }[] = [];

  function hold(xml: string): string {
    const text = Buffer.from(/<MessageText>(.*)<\/MessageText>/.exec(xml)?.[1] ?? '', 'base64').toString();
    const { lane, at } = wakeUpSchema.parse(JSON.parse(text));
    const wakeUp = { lane, at: Date.parse(at), text };
    // A wake-up only says "look now", so one that is already due serves for the next too.
    const repeats =
      wakeUp.at <= clock.now() && held.some((other) => other.lane === lane && other.at <= wakeUp.at);
    if (!repeats) held.push(wakeUp);
    held.sort((a, b) => a.at - b.at);
    return `<QueueMessagesList><QueueMessage><MessageId>${randomUUID()}</MessageId></QueueMessage></QueueMessagesList>`;
  }

  const server = createServer({ ...certificate, keepAliveTimeout: 0 }, (request, response) => {
    readBody(request)
      .then((body) => hold(body.toString()))
      .then((answer) => response.writeHead(201, { 'content-type': 'application/xml' }).end(answer))
      .catch(() => response.writeHead(400).end());
  });
  const { port, close } = await listenOnLoopback(server);
  return { url: `https://${LOOPBACK}:${port}/demo`, held, close };
}

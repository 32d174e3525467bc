import { createServer } from 'node:https';
import { setTimeout as delay } from 'node:timers/promises';
import type { Certificate } from './certificate.ts';
import { sandboxToken } from './credential.ts';
import { listenOnLoopback, LOOPBACK, readBody, sendJson } from './loopback.ts';

/** One record, as the SDK sends it. */
interface Envelope {
  time: string;
  sampleRate: number;
  tags: Record<string, string>;
  data: { baseType: string; baseData: Record<string, unknown> };
}

export interface ApplicationInsights {
  readonly port: number;
  readonly connectionString: string;
  readonly envelopes: Envelope[];
  /** How long each answer takes, in milliseconds. */
  latency: number;
  /** While set, every request gets this status, or no answer at all. */
  fault: number | 'silence' | undefined;
  close: () => Promise<void>;
}

/** Ingestion with local authentication off, so that only a bearer token is accepted. */
export async function startApplicationInsights({ certificate }: { certificate: Certificate }) {
  const server = createServer(certificate, (request, response) => {
    const refuse = (status: number) =>
      sendJson(response, status, { itemsReceived: 0, itemsAccepted: 0, errors: [] });

    async function ingest() {
      const body = await readBody(request);
      await delay(service.latency);
      if (service.fault === 'silence') return;
      if (service.fault) return refuse(service.fault);
      if (request.headers.authorization !== `Bearer ${sandboxToken}`) return refuse(401);
      if (request.method !== 'POST' || request.url !== '/v2.1/track') return refuse(404);
      const batch = JSON.parse(body.toString()) as Envelope[];
      service.envelopes.push(...batch);
      sendJson(response, 200, { itemsReceived: batch.length, itemsAccepted: batch.length, errors: [] });
    }

    ingest().catch(() => refuse(400));
  });

  const { port, close } = await listenOnLoopback(server);
  const service: ApplicationInsights = {
    port,
    connectionString: `InstrumentationKey=00000000-0000-0000-0000-000000000001;IngestionEndpoint=https://${LOOPBACK}:${port}`,
    envelopes: [],
    latency: 0,
    fault: undefined,
    close,
  };
  return service;
}

import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { TokenCredential } from '@azure/identity';
import { type Context, context, createContextKey, ROOT_CONTEXT, trace, TraceFlags } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { TelemetryClient } from 'applicationinsights';
import pLimit from 'p-limit';
import { SECOND } from '../time/clock.ts';
import type { Telemetry } from './telemetry.ts';

interface ApplicationInsightsOptions {
  connectionString: string;
  /** Needed where ingestion asks for an Entra token, as it does when `infra/` has set it up. */
  credential?: TokenCredential | undefined;
}

const FLUSH_WAIT = SECOND;
/** The client silently drops what its queues, of this fixed size, cannot take. */
const CLIENT_QUEUE = 2048;
/** About a minute of mail at full speed. Past it, ingestion is down and memory matters more. */
const MAX_HELD = 60_000;

const severities = { INFO: 'Information', WARN: 'Warning', ERROR: 'Error' } as const;
const REQUEST_IDS = createContextKey('the ids of the request being tracked');

export function applicationInsightsTelemetry(options: ApplicationInsightsOptions): Telemetry {
  // The client files each record under the active OpenTelemetry context.
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  const client = createClient(options);
  const records = recordBuffer(client);

  async function timed<T>(
    call: () => Promise<T>,
    track: (timing: { time: Date; duration: number; success: boolean; resultCode: string }) => void,
  ): Promise<T> {
    const time = new Date();
    const start = performance.now();
    let success = false;
    try {
      const result = await call();
      success = true;
      return result;
    } finally {
      const timing = { time, duration: performance.now() - start, success, resultCode: '' };
      records.add(() => track(timing));
    }
  }

  return {
    log: (level, message, properties) =>
      records.add(() => client.trackTrace({ message, severity: severities[level], properties })),

    event: (name, properties) => records.add(() => client.trackEvent({ name, properties })),

    // The client sums these up between flushes, in a histogram that would ignore a negative value.
    metric: (name, value, properties) => client.trackMetric({ name, value: Math.max(0, value), properties }),

    operation(name, traceParent, body) {
      const parent = contextOf(traceParent);
      const ids = {
        traceId: trace.getSpanContext(parent)?.traceId ?? randomBytes(16).toString('hex'),
        spanId: randomBytes(8).toString('hex'),
        traceFlags: TraceFlags.SAMPLED,
      };
      return timed(
        () => context.with(trace.setSpanContext(ROOT_CONTEXT, ids), body),
        (timing) =>
          context.with(parent.setValue(REQUEST_IDS, ids), () =>
            client.trackRequest({ name, url: '', ...timing }),
          ),
      );
    },

    traceParent() {
      const step = trace.getSpanContext(context.active());
      return step && `00-${step.traceId}-${step.spanId}-01`;
    },

    dependency: ({ type, target, name }, call) =>
      timed(call, (timing) =>
        // The exporter keeps the type and target of a database only, and takes any name for its kind.
        client.trackDependency({ name, target, properties: { 'db.system': type }, ...timing }),
      ),

    // Sending goes on in the background once the wait is over.
    flush: () => Promise.race([records.send(), delay(FLUSH_WAIT, undefined, { ref: false })]),
  };
}

function contextOf(traceParent = ''): Context {
  const [, traceId = '', spanId = ''] = traceParent.split('-');
  const parent = { traceId, spanId, traceFlags: TraceFlags.SAMPLED, isRemote: true };
  return trace.isSpanContextValid(parent) ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
}

function createClient({ connectionString, credential }: ApplicationInsightsOptions): TelemetryClient {
  // The SDK's reports about itself, which also probe the metadata address, have no other switches.
  process.env.APPLICATION_INSIGHTS_NO_STATSBEAT = 'true';
  process.env.APPLICATIONINSIGHTS_SDKSTATS_DISABLED = 'true';
  process.env.APPLICATIONINSIGHTS_OPENTELEMETRY_RESOURCE_METRIC_DISABLED = 'true';
  // Or it looks for a settings file by `__dirname`, which an ES module bundle lacks.
  process.env.APPLICATIONINSIGHTS_CONFIGURATION_CONTENT = '{}';

  // With providers of its own, the client samples nothing, instruments nothing and has no live metrics.
  const client = new TelemetryClient(connectionString, { useGlobalProviders: false });
  const nothing = () => Promise.resolve();
  client.config.azureMonitorOpenTelemetryOptions = {
    azureMonitorExporterOptions: { connectionString, credential, disableOfflineStorage: true },
    resource: resourceFromAttributes({ 'service.name': process.env.WEBSITE_SITE_NAME ?? 'tserp-scheduler' }),
    spanProcessors: [
      {
        // A request is tracked once it has ended, and must get the ids that its children already name.
        onStart: (span, parent) => void Object.assign(span.spanContext(), parent.getValue(REQUEST_IDS)),
        onEnd: () => undefined,
        forceFlush: nothing,
        shutdown: nothing,
      },
    ],
  };
  client.initialize();
  return client;
}

/** Gives the client no more records between two flushes than it can queue, and holds the rest of a burst. */
function recordBuffer(client: TelemetryClient) {
  const held: (() => void)[] = [];
  // While the client is flushing, it ignores another flush.
  const oneAtATime = pLimit(1);
  let room = CLIENT_QUEUE;
  let nextSend: Promise<void> | undefined;

  function add(track: () => void): void {
    if (room > 0) {
      room--;
      track();
    } else if (held.length < MAX_HELD) {
      held.push(context.bind(context.active(), track));
      void send();
    }
  }

  /** Resolves once everything added so far has been sent or given up on. */
  function send(): Promise<void> {
    return (nextSend ??= oneAtATime(async () => {
      nextSend = undefined;
      let released;
      do {
        const flushed = client.flush();
        released = held.splice(0, CLIENT_QUEUE);
        room = CLIENT_QUEUE - released.length;
        for (const track of released) track();
        await flushed;
      } while (released.length > 0);
    }));
  }

  return { add, send };
}

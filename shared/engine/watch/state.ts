import type { BlobServiceClient } from '@azure/storage-blob';
import { z } from 'zod';
import { readReason, reasonJson, reasonParameters, reasonText } from '../../platform/sql/reasons.ts';
import type { Telemetry } from '../../platform/telemetry/telemetry.ts';
import { jsonBlob } from '../json-blob.ts';

const problem = z
  .object({
    company: z.string().optional(),
    title: z.string(),
    title_json: z.string().optional(),
    reason: z.string(),
    reason_json: z.string().optional(),
    since: z.number(),
  })
  .transform(({ title, title_json, reason, reason_json, ...rest }) => ({
    ...rest,
    title: readReason(title, title_json),
    reason: readReason(reason, reason_json),
  }));

/** As in SQL, each message is stored as English text and as JSON. */
function toStored({ title, reason, ...rest }: Problem): z.input<typeof problem> {
  return { ...rest, title: reasonText(title), title_json: reasonJson(title), ...reasonParameters(reason) };
}

const digest = z.object({
  runId: z.string(),
  startedAt: z.number(),
  content: z.object({ subject: z.string(), text: z.string(), html: z.string() }),
  retryAt: z.number(),
  uncertainAt: z.number().optional(),
  memo: z.string().optional(),
});

const look = z.object({
  at: z.number(),
  items: z.array(
    z.object({
      key: z.string(),
      lane: z.string(),
      phase: z.string(),
      since: z.number(),
      toldAs: z.string().optional(),
    }),
  ),
});

const stateSchema = z.object({
  version: z.literal(1).default(1),
  lastTickAt: z.number().optional(),
  /** Lasting trouble that the administrators have been told of. */
  problems: z.record(z.string(), problem).default({}),
  /** By company: history rows that are in a digest, and still marked unreported in SQL. */
  told: z.record(z.string(), z.array(z.number())).default({}),
  /** By company: the unfinished work that the last tick saw. */
  looks: z.record(z.string(), look).default({}),
  /** Digests that have not gone yet. */
  outbox: z.array(digest).default([]),
  bounces: z.object({ readUntil: z.number(), seen: z.array(z.string()) }).optional(),
  prunedAt: z.record(z.string(), z.number()).default({}),
});

export type Problem = z.output<typeof problem>;
export type Problems = Record<string, Problem>;
export type LastCheck = z.output<typeof look>;
export type Digest = z.output<typeof digest>;

/** What must be known while SQL is down. Only the timer, which is a singleton, writes it. */
export type WatchState = z.output<typeof stateSchema>;

export type StateBlob = ReturnType<typeof createStateBlob>;

export function createStateBlob(service: BlobServiceClient, telemetry: Telemetry) {
  const blob = jsonBlob(service, telemetry, 'scheduler.json');
  return {
    load: (): Promise<WatchState> => blob.read(stateSchema, {}),

    async save(state: WatchState): Promise<void> {
      const problems = Object.entries(state.problems).map(([key, known]) => [key, toStored(known)]);
      await blob.write({ ...state, problems: Object.fromEntries(problems) });
    },
  };
}

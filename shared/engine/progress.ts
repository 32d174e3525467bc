import type { BlobServiceClient } from '@azure/storage-blob';
import { z } from 'zod';
import { messageOf } from '../faults.ts';
import { type Message, say, sentences } from '../messages/message.ts';
import type { Company, DatabaseRole } from '../platform/company.ts';
import type { Telemetry } from '../platform/telemetry/telemetry.ts';
import { SECOND } from '../platform/time/clock.ts';
import { showWallTime, toWallTime } from '../platform/time/wall-time.ts';
import { jsonBlob } from './json-blob.ts';
import { logFor } from './log.ts';

const progressSchema = z.object({ writes: z.number(), at: z.number().optional() });

/** How many times a company's statuses have been written, and when last. */
type WorkProgress = z.output<typeof progressSchema>;

export interface Restore {
  /** The databases that went back in time. */
  roles: DatabaseRole[];
  /** How far work had come before that. */
  reachedAt: number | undefined;
}

export function describeRestore(
  { id, databases, timeZone }: Company,
  { roles, reachedAt }: Restore,
): Message {
  return sentences(
    say('restore.paused', { databases: roles.map((role) => databases[role]) }),
    reachedAt !== undefined &&
      say('restore.reached', { time: showWallTime(toWallTime(reachedAt, timeZone)) }),
    say('restore.next-step', { company: id }),
  );
}

/** Mail waits for Storage no longer than this. */
const DEADLINE = 2 * SECOND;

export type SeenProgress = ReturnType<typeof createSeenProgress>;

/**
 * The highest progress that each company was seen to have, kept in `state/progress/<company>.json`. It shows a restore
 * of all three databases together. It only ever repeats what SQL has said, so losing it can cause no pause.
 * With no `service`, it knows only what this process has seen.
 */
export function createSeenProgress(service: BlobServiceClient | undefined, telemetry: Telemetry) {
  const highest = new Map<string, WorkProgress>();
  const storedWrites = new Map<string, number>();
  const of = ({ id }: Company): WorkProgress => highest.get(id) ?? { writes: 0 };

  function note(company: Company, progress: WorkProgress): void {
    if (progress.writes > of(company).writes) highest.set(company.id, progress);
  }

  async function withBlob(company: Company, use: (blob: ReturnType<typeof jsonBlob>) => Promise<void>) {
    if (!service) return;
    await use(jsonBlob(service, telemetry, `progress/${company.id}.json`, DEADLINE)).catch((error: unknown) =>
      logFor(
        telemetry,
        company,
        'WARN',
        `A restore of all its databases could go unnoticed: ${messageOf(error)}`,
      ),
    );
  }

  /** Takes in what other processes have seen. */
  function load(company: Company): Promise<void> {
    return withBlob(company, async (blob) => {
      storedWrites.delete(company.id);
      const stored = await blob.read(progressSchema, { writes: 0 });
      storedWrites.set(company.id, stored.writes);
      note(company, stored);
    });
  }

  async function save(company: Company): Promise<void> {
    const progress = of(company);
    if (progress.writes <= (storedWrites.get(company.id) ?? 0)) return;
    await withBlob(company, async (blob) => {
      await blob.write(progress);
      storedWrites.set(company.id, progress.writes);
    });
  }

  return { of, note, load, save };
}

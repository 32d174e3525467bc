import { json } from 'node:stream/consumers';
import type { BlobServiceClient } from '@azure/storage-blob';
import type { z } from 'zod';
import { statusOf } from '../faults.ts';
import { say } from '../messages/message.ts';
import { callStorage } from '../platform/storage/calls.ts';
import { containers } from '../platform/storage/names.ts';
import type { Telemetry } from '../platform/telemetry/telemetry.ts';

/** A JSON file in the `state` container. */
export function jsonBlob(service: BlobServiceClient, telemetry: Telemetry, name: string, deadline?: number) {
  const blob = service.getContainerClient(containers.state).getBlockBlobClient(name);
  const call = <T>(verb: 'read' | 'write', request: (options: { abortSignal: AbortSignal }) => Promise<T>) =>
    callStorage(telemetry, say(`storage.${verb}`, { path: `state/${name}` }), request, deadline);

  return {
    read: <Stored>(schema: z.ZodType<Stored>, ifMissing: object) =>
      call('read', async (options) => {
        try {
          const { readableStreamBody } = await blob.download(0, undefined, options);
          return schema.parse((readableStreamBody && (await json(readableStreamBody))) ?? ifMissing);
        } catch (error) {
          if (statusOf(error) !== 404) throw error;
          return schema.parse(ifMissing);
        }
      }),

    write: (value: object) =>
      call('write', (options) => blob.uploadData(Buffer.from(JSON.stringify(value)), options)),
  };
}

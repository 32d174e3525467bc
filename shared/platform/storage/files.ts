import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { BlobSASPermissions, type BlobServiceClient, SASProtocol } from '@azure/storage-blob';
import { Fault, statusOf } from '../../faults.ts';
import { type Message, say } from '../../messages/message.ts';
import type { Company } from '../company.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { DAY, HOUR, MINUTE } from '../time/clock.ts';
import { callStorage } from './calls.ts';
import { containers } from './names.ts';

export interface StoredFile {
  /** Within the company's folder. */
  path: string;
  size: number;
}

/** A link signed by a managed identity lasts seven days at most. */
export const LINK_LIFETIME = 7 * DAY - HOUR;
const CLOCK_SKEW = 15 * MINUTE;
const TRANSFER_DEADLINE = 5 * MINUTE;

const contentTypes: Record<string, string> = {
  '.csv': 'text/csv; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.pdf': 'application/pdf',
  '.pptx': 'application/vnd.openxmlformats-officedocument.presentationml.presentation',
  '.xlsx': 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

export function contentTypeOf(path: string): string {
  return contentTypes[extname(path).toLowerCase()] ?? 'application/octet-stream';
}

export function fileNameOf(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

export type Files = ReturnType<typeof createFiles>;

/** Reports and attachments. No path reaches outside its company's folder. */
export function createFiles(service: BlobServiceClient, telemetry: Telemetry) {
  const container = service.getContainerClient(containers.files);

  function transfer<T>(
    action: Message,
    call: (options: { abortSignal: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    return callStorage(telemetry, action, call, TRANSFER_DEADLINE);
  }

  function blobAt(company: Company, path: string) {
    const segments = path.split(/[\\/]/);
    if (path.length > 900 || segments.some((segment) => /^[.\s]*$|[:\p{Cc}]/u.test(segment))) {
      throw new Fault('item', say('storage.bad-path', { path }));
    }
    return container.getBlockBlobClient([company.id, ...segments].join('/'));
  }

  return {
    async save(company: Company, path: string, content: Buffer | { localFile: string }): Promise<void> {
      const blob = blobAt(company, path);
      const blobHTTPHeaders = { blobContentType: contentTypeOf(path) };
      await transfer(say('storage.save-file'), (options) =>
        'localFile' in content
          ? blob.uploadFile(content.localFile, { ...options, blobHTTPHeaders })
          : blob.uploadData(content, { ...options, blobHTTPHeaders }),
      );
    },

    /** Undefined if there is no such file. */
    sizeOf(company: Company, path: string): Promise<number | undefined> {
      const blob = blobAt(company, path);
      return callStorage(telemetry, say('storage.find-file'), async (options) => {
        try {
          return (await blob.getProperties(options)).contentLength;
        } catch (error) {
          if (statusOf(error) === 404) return undefined;
          throw error;
        }
      });
    },

    read(company: Company, path: string): Promise<Buffer> {
      const blob = blobAt(company, path);
      return transfer(say('storage.read-file'), async (options) => {
        const { readableStreamBody } = await blob.download(0, undefined, options);
        return readableStreamBody ? buffer(readableStreamBody) : Buffer.alloc(0);
      });
    },

    /** Reads the file without holding it in memory. */
    sha256Of(company: Company, path: string): Promise<string> {
      const blob = blobAt(company, path);
      return transfer(say('storage.read-file'), async (options) => {
        const { readableStreamBody = [] } = await blob.download(0, undefined, options);
        const hash = createHash('sha256');
        for await (const chunk of readableStreamBody) hash.update(chunk);
        return hash.digest('hex');
      });
    },

    /** The files whose paths start with `prefix`. */
    list(company: Company, prefix: string): Promise<StoredFile[]> {
      const folder = `${company.id}/`;
      return transfer(say('storage.list-files'), (options) =>
        Array.fromAsync(container.listBlobsFlat({ ...options, prefix: folder + prefix }), (blob) => ({
          path: blob.name.slice(folder.length),
          size: blob.properties.contentLength ?? 0,
        })),
      );
    },

    async remove(company: Company, path: string): Promise<void> {
      const blob = blobAt(company, path);
      await callStorage(telemetry, say('storage.delete-file'), (options) => blob.deleteIfExists(options));
    },

    /** A read-only address for one file, good for `LINK_LIFETIME`. */
    link(company: Company, path: string): Promise<string> {
      const blob = blobAt(company, path);
      // Storage judges a signature by its own clock, not by the app's.
      const startsOn = new Date(Date.now() - CLOCK_SKEW);
      const expiresOn = new Date(Date.now() + LINK_LIFETIME);
      return callStorage(telemetry, say('storage.sign-link'), async (options) =>
        blob.generateUserDelegationSasUrl(
          {
            startsOn,
            expiresOn,
            permissions: BlobSASPermissions.parse('r'),
            protocol: SASProtocol.Https,
            contentDisposition: `attachment; filename*=UTF-8''${encodeURIComponent(fileNameOf(path))}`,
          },
          await service.getUserDelegationKey(startsOn, expiresOn, options),
        ),
      );
    },
  };
}

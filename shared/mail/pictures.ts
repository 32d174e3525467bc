import { html } from '../html.ts';
import type { Company } from '../platform/company.ts';
import { logoSize, pngAddress } from '../platform/logo.ts';
import { LOGO_PLACE } from './page.ts';

/** A file that travels within a mail. The HTML refers to a picture as `cid:` and its file name. */
export type Attachment = { filename: string; contentType: string; data: Buffer };

/** Added as a mail is sent, so that the queue does not hold a logo for each mail. */
export function withLogo(page: string, { logo, displayName }: Partial<Company>): string {
  if (!logo) return page;
  const { width, height } = logoSize(logo, 180, 40);
  const { markup } =
    html`<img src="${pngAddress(logo)}" alt="${displayName}" width="${width}" height="${height}" style="display:block;margin:0 0 10px;border-radius:4px">`;
  return page.replace(LOGO_PLACE.markup, () => markup);
}

/** Gmail and Outlook show no picture at a `data:` address, so each becomes a part of the mail. */
export function detachPictures(page: string): { html: string; pictures: Attachment[] } {
  const pictures: Attachment[] = [];
  const detached = page.replace(/(?<=<img src=")data:image\/png;base64,([^"]*)/g, (_, base64: string) => {
    const filename = `picture${pictures.length + 1}.png`;
    pictures.push({ filename, contentType: 'image/png', data: Buffer.from(base64, 'base64') });
    return `cid:${filename}`;
  });
  return { html: detached, pictures };
}

/** As nodemailer takes them. */
export function pictureParts(pictures: Attachment[]) {
  return pictures.map(({ data, ...file }) => ({ ...file, content: data, cid: file.filename }));
}

import MailComposer from 'nodemailer/lib/mail-composer';
import { expect, test } from 'vitest';
import { notificationMail } from '../../shared/calendar/notification.ts';
import { writeSampleNotification } from '../../shared/calendar/notify-lane.ts';

const mailOf = (body: string, subject = '月結') =>
  notificationMail({
    companyName: '範例',
    language: 'zh-TW',
    pkid: 7,
    subject,
    body,
    notifyAt: '2027-01-04T08:00:00',
    plannedAt: '2027-01-05T09:30:00',
  });
const linksIn = (body: string) =>
  [...mailOf(body).html!.matchAll(/<a href="([^"]*)"[^>]*>([^<]*)</g)].map(([, href, text]) => {
    expect(text).toBe(href);
    return href!.replaceAll('&amp;', '&');
  });

test('the time comes before the text, in both bodies', () => {
  const { text, html } = mailOf('請準備資料');
  for (const body of [text, html])
    expect(body).toMatch(/預定時間[^]*09:30[^]*通知時間[^]*08:00[^]*請準備資料/);
});

test.each([
  ['請見https://example.com/a?b=1&c=2，謝謝', ['https://example.com/a?b=1&c=2']],
  ['網址：https://example.com/a。下一句', ['https://example.com/a']],
  [
    '（https://example.com/a）與「https://example.com/b」',
    ['https://example.com/a', 'https://example.com/b'],
  ],
  ['到https://example.com/a填寫或https://example.com查詢', ['https://example.com/a', 'https://example.com']],
  ['https://example.com/a,https://example.com/b', ['https://example.com/a', 'https://example.com/b']],
  ['https://example.com/文件/2027年報表.pdf請查收', ['https://example.com/文件/2027年報表.pdf']],
  ['https://example.com/?部門=財務&a=1 請看', ['https://example.com/?部門=財務&a=1']],
  ['http://erp_01:8080/x\nHTTP://192.0.2.1/a', ['http://erp_01:8080/x', 'HTTP://192.0.2.1/a']],
  [
    'See https://example.com/a_(b). Or (https://example.com/c).',
    ['https://example.com/a_(b)', 'https://example.com/c'],
  ],
  [
    '<https://example.com/a>  https://example.com/b"onclick="x',
    ['https://example.com/a', 'https://example.com/b'],
  ],
  ['javascript:alert(1) file://server/x https://bank.example@other.example https://...', []],
])('%j links only its addresses, and keeps its text', (body, links) => {
  expect(linksIn(body)).toEqual(links);
  expect(mailOf(body).text).toContain(body);
});

test('4,500 Chinese characters are shown whole', () => {
  const body = '請各部門準時結帳。'.repeat(500);
  expect(mailOf(body)).toMatchObject({ text: expect.stringContaining(body) });
  expect(mailOf(body).attachments).toBeUndefined();
});

test.each([
  ['Chinese', '請各部門準時結帳。'.repeat(100_000), '月結'],
  ['markup', `<&"' `.repeat(8000).trim(), '月結'],
  ['blank lines', `甲${'\n'.repeat(40_000)}乙`, '月結'],
  ['addresses', 'https://example.com/1234567 '.repeat(1500).trim(), '月結'],
  ['rare characters', '𠮷'.repeat(20_001), '月結'],
  ['subject', '內容', '主旨'.repeat(50_000)],
])('huge %s: the mail stays under 100 KB, and the whole is attached', async (_, body, title) => {
  const { subject, text, html, attachments } = mailOf(body, title);
  for (const textEncoding of ['quoted-printable', 'base64'] as const) {
    const message = await new MailComposer({ subject, text, html, textEncoding }).compile().build();
    expect(message.length).toBeLessThan(100_000);
  }
  expect(attachments!.map(({ data }) => data.toString())).toEqual([`\uFEFF${title}\r\n\r\n${body}`]);
  expect(html).toContain(attachments![0]!.filename);
  expect(text).toContain(body.slice(0, 500));
  expect(text.isWellFormed()).toBe(true);
  for (const [address] of text.matchAll(/https[!-~]*/g)) expect(address).toBe('https://example.com/1234567');
});

test('the sample that a new process rehearses is a whole notification', async () => {
  const company = { displayName: '範例', language: 'zh-TW', timeZone: 'Asia/Taipei' } as any;
  const mail = await writeSampleNotification(company, Date.parse('2027-01-04T00:00:00Z'));
  expect(mail.subject).toContain('會議');
  expect(mail.html).toContain('08:00');
});

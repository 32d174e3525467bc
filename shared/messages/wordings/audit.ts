import { wordings } from '../wording.ts';

/** The lasting record, and the `audit` command. */
export const audit = wordings({
  'audit.one-address': {
    en: '"{{typed}}" is not one whole address. Give one, such as amy@example.com',
    zh: '「{{typed}}」不是一個完整的電子郵件地址。請輸入一個地址，例如 amy@example.com',
  },
  'audit.days-reversed': {
    en: 'The first day is after the last. Swap them',
    zh: '開始日期晚於結束日期，請對調',
  },
  'audit.not-a-day': {
    en: '"{{typed}}" is no day or month. Write it as 2027-03-15 or 2027-03',
    zh: '「{{typed}}」不是日期或月份。請寫成 2027-03-15 或 2027-03',
  },
  'audit.none': { en: 'No such mail is on record', zh: '寄送紀錄中沒有符合的郵件' },
  'audit.more': {
    en: 'There are older mails. Add --company {{company}} --after {{after}} for the next page, or --csv for them all',
    zh: '還有更早的郵件。加上 --company {{company}} --after {{after}} 可看下一頁，加上 --csv 可匯出全部',
  },
  'audit.file.sent': { en: 'We sent exactly this file', zh: '我們寄出過這個檔案，內容完全相同' },
  'audit.file.unproven': {
    en: 'We may have sent this file: the mails below have only its name on record, or their outcome is unknown',
    zh: '無法確認是否寄出過這個檔案：下列郵件只留有相同的檔名，或寄送結果不明',
  },
  'audit.file.not-sent': {
    en: 'No sent mail that was searched has this file. A file that was opened and saved again is no longer the same',
    zh: '查詢範圍內已寄出的郵件都沒有這個檔案。檔案開啟後若重新存檔，內容就不再相同',
  },
  'audit.file-line': {
    en: '{{name}}, {{bytes}} bytes, SHA-256 {{sha256}}',
    zh: '{{name}}，{{bytes}} 位元組，SHA-256 {{sha256}}',
  },
  'audit.no-recipients': { en: '(not on record)', zh: '（無紀錄）' },
  'audit.header.to': { en: 'To', zh: '收件人' },
  'audit.header.cc': { en: 'Cc', zh: '副本' },
  'audit.header.bcc': { en: 'Bcc', zh: '密件副本' },
  'audit.column.company': { en: 'Company', zh: '公司' },
  'audit.column.number': { en: 'Record', zh: '紀錄編號' },
  'audit.column.time': { en: 'Time', zh: '時間' },
  'audit.column.scheduled': { en: 'Scheduled', zh: '預定時間' },
  'audit.column.event': { en: 'Event', zh: '事件' },
  'audit.column.report': { en: 'Report', zh: '配置pkid' },
  'audit.column.name': { en: 'Name', zh: '名稱' },
  'audit.column.period': { en: 'Period', zh: '期間' },
  'audit.column.conditions': { en: 'Conditions', zh: '條件' },
  'audit.column.copy': { en: 'Copy for', zh: '分送對象' },
  'audit.column.test': { en: 'Test', zh: '測試信' },
  'audit.column.recipient': { en: 'Recipient', zh: '收件地址' },
  'audit.column.header': { en: 'As', zh: '身分' },
  'audit.column.result': { en: 'Result', zh: '結果' },
  'audit.column.detail': { en: 'Detail', zh: '說明' },
  'audit.column.files': { en: 'Files', zh: '附件' },
  'audit.column.bytes': { en: 'Bytes', zh: '位元組' },
  'audit.column.sha256': { en: 'SHA-256', zh: 'SHA-256' },
  'cli.command.audit': {
    en: 'who got which mail and file, from the lasting record',
    zh: '查詢長期寄送紀錄：誰收到了哪封郵件、哪個檔案',
  },
  'cli.option.audit-recipient': { en: 'only mail to this address', zh: '只列出寄給這個地址的郵件' },
  'cli.option.audit-report': {
    en: "only this report or alert: its whole name, or a report's 配置pkid",
    zh: '只列出這份報表或警示：完整名稱，或報表的配置pkid',
  },
  'cli.option.audit-event': { en: "only this event's mail", zh: '只列出這個事件的郵件' },
  'cli.option.audit-from': { en: 'the first day or month', zh: '開始日期或月份' },
  'cli.option.audit-to': { en: 'the last day or month', zh: '結束日期或月份（含）' },
  'cli.option.audit-file': {
    en: 'whether we sent exactly this file, when and to whom',
    zh: '查這個檔案是否由我們寄出、何時寄出、寄給誰',
  },
  'cli.option.audit-after': { en: 'the page after this record', zh: '從這筆紀錄之後接著列出' },
  'cli.option.audit-csv': {
    en: 'every match as CSV, into this file or to the output',
    zh: '將符合的紀錄全部匯出為 CSV；未指定檔案時直接輸出',
  },

  'audit.title': { en: 'Who got what', zh: '寄送紀錄' },
  'audit.filter.recipient': { en: 'Recipient', zh: '收件人' },
  'audit.filter.report': { en: 'Report or alert', zh: '報表或警示' },
  'audit.filter.event': { en: 'Event pkid', zh: '事件編號' },
  'audit.filter.from': { en: 'From', zh: '開始日期' },
  'audit.filter.to': { en: 'To', zh: '結束日期' },
  'audit.filter-hint': {
    en: 'Give a whole address or name. A date may be a day (2027-03-15) or a month (2027-03)',
    zh: '地址與名稱請填完整。日期可填某一天（2027-03-15）或整個月（2027-03）',
  },
  'audit.search': { en: 'Search', zh: '查詢' },
  'audit.export': { en: 'Export all as {{format}}', zh: '全部匯出為 {{format}}' },
  'audit.too-large': {
    en: 'The export is over {{megabytes}} MB. Narrow the dates, or use `audit --csv`',
    zh: '匯出內容超過 {{megabytes}} MB。請縮小日期範圍，或改用 `audit --csv` 指令',
  },
});

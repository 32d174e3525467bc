import { wordings } from '../wording.ts';

/** `retry`, `files`, `why`, `resume`, `status`, `preview` and `pause`. */
export const dailyCommands = wordings({
  'cli.command.retry': { en: 'run failed work again, at once', zh: '立即重新執行失敗的工作' },
  'cli.retry.confirm': { en: 'Retry {{total}} {{total|item|items}}?', zh: '要重試這 {{total}} 筆嗎？' },
  'cli.retry.nothing': { en: 'Nothing to retry', zh: '沒有需要重試的項目' },
  'cli.retry.not-run': {
    en: 'Nothing to retry: it has not run yet. See `why`',
    zh: '不需重試：它還沒執行過。原因請用 `why` 查看',
  },
  'cli.retry.not-failed': {
    en: 'Nothing to retry: it has not failed. See `why`, or add --again to repeat what succeeded',
    zh: '不需重試：它沒有失敗。請用 `why` 查看，或加上 --again 重新執行已成功的工作',
  },
  'cli.retry.effect': { en: '{{effect}} (was: {{reason}})', zh: '{{effect}}（上次的原因：{{reason}}）' },
  'cli.option.again': {
    en: 'also if it succeeded: a report runs again for the same period',
    zh: '已成功的也重新執行；報表會以相同期間重新產生',
  },
  'cli.option.day': {
    en: 'all that was scheduled or failed on a day (default: today)',
    zh: '某一天排定或失敗的所有工作（預設：今天）',
  },
  'cli.option.zombies': {
    en: 'work that is marked as running, and whose worker is gone',
    zh: '標記為執行中，但執行它的程序已不存在的工作',
  },
  'cli.retry.done': { en: 'Retried', zh: '已重試' },
  'cli.retry.give-one': {
    en: "Give one of: an event's pkid, --mail PKID, --day [DATE], --zombies",
    zh: '請指定其中一項：事件的 pkid、--mail PKID、--day [DATE]、--zombies',
  },
  'cli.retry.one-company': {
    en: 'A pkid belongs to one company, so give --company in place of --all',
    zh: 'pkid 只屬於一家公司，請把 --all 改成 --company',
  },
  'cli.retry.again-is-for-one': {
    en: '--again is for one event or one mail',
    zh: '--again 只能用於單一事件或單一郵件',
  },
  'cli.retry.planned': { en: 'Would be retried', zh: '將重試' },
  'cli.retry.left': { en: 'Left as it is', zh: '維持不變' },
  'cli.command.files': {
    en: "download the files that an event's latest run mailed",
    zh: '下載事件最近一次執行所寄出的檔案',
  },
  'cli.files.none': { en: 'It has no files on record', zh: '沒有任何檔案紀錄' },
  'cli.files.run': { en: 'Run', zh: '執行代號' },
  'cli.files.queued': { en: 'Queued', zh: '排入時間' },
  'cli.files.mail': { en: 'Mail', zh: '郵件' },
  'cli.files.file': { en: 'File', zh: '檔案' },
  'cli.option.list': {
    en: 'list the files of every run, and download nothing',
    zh: '列出每次執行的檔案，不下載',
  },
  'cli.option.run': {
    en: 'another run: the start of its id, from --list',
    zh: '改為下載另一次執行：填 --list 所列執行代號的開頭',
  },
  'cli.option.every-run': { en: 'every run that is on record', zh: '下載所有留有紀錄的執行' },
  'cli.option.files-out': {
    en: 'where they go (default: out/files/COMPANY)',
    zh: '存放的資料夾（預設：out/files/公司）',
  },
  'cli.files.downloading': {
    en: 'Downloading {{path}} ({{number}} of {{total}})',
    zh: '正在下載 {{path}}（第 {{number}} 個，共 {{total}} 個）',
  },
  'cli.files.unknown-run': {
    en: 'No run {{run}} has files; see --list',
    zh: '執行代號 {{run}} 沒有檔案，請用 --list 查看',
  },
  'cli.files.saved': {
    en: '  {{bytes}} bytes, SHA-256 {{sha256}}',
    zh: '  {{bytes}} 位元組，SHA-256 {{sha256}}',
  },
  'cli.files.failed': { en: '  Not downloaded: {{problem}}', zh: '  未下載：{{problem}}' },
  'cli.command.why': {
    en: 'explain an event or a mail, from its schedule to each recipient',
    zh: '說明某個事件或郵件的經過，從排程一直到每位收件人',
  },
  'cli.why.older': { en: '… and {{count}} older {{count|mail|mails}}', zh: '……還有 {{count}} 封較早的郵件' },
  'cli.why.no-event': { en: 'no event', zh: '非事件產生' },
  'cli.why.event': { en: 'event {{eventPkid}}', zh: '事件 {{eventPkid}}' },
  'cli.why.default': { en: '{{value}} (default)', zh: '{{value}}（預設值）' },
  'cli.why.occurrence': { en: 'for {{time}}', zh: '排定於 {{time}}' },
  'cli.why.attempt': { en: 'attempt {{attempt}}', zh: '第 {{attempt}} 次' },
  'cli.why.files': { en: 'Files: {{attachments}}', zh: '附件：{{attachments}}' },
  'cli.why.history': { en: 'History:', zh: '歷程：' },
  'cli.why.delivery': { en: 'Delivery of <{{id}}>:', zh: '<{{id}}> 的投遞結果：' },
  'cli.command.resume': {
    en: 'list the old work that would go out, then start work again',
    zh: '先列出會送出的積壓工作，再恢復執行',
  },
  'cli.resume.done': {
    en: 'Resumed: {{going}} old {{going|item|items}} going out, {{skipped}} skipped',
    zh: '已恢復執行：{{going}} 筆積壓工作即將送出，略過 {{skipped}} 筆',
  },
  'cli.resume.not-paused': {
    en: 'It was not paused: {{going}} old {{going|item|items}} going out, {{skipped}} skipped',
    zh: '原本就沒有暫停：{{going}} 筆積壓工作即將送出，略過 {{skipped}} 筆',
  },
  'cli.resume.lane-count': { en: '{{count}} {{lane}}', zh: '{{lane}} {{count}} 筆' },
  'cli.resume.to-skip': { en: 'To skip', zh: '將略過' },
  'cli.resume.goes-on': { en: 'recurs, and goes on at {{time}}', zh: '重複事件，下次於 {{time}} 執行' },
  'cli.resume.to-go': { en: 'To go out at once', zh: '將立即送出' },
  'cli.resume.runs-once': {
    en: 'recurs, and runs once, for {{time}}',
    zh: '重複事件，只補執行 {{time}} 這一次',
  },
  'cli.resume.was-done': { en: 'was done before the restore', zh: '還原前已完成' },
  'cli.resume.maybe-done': { en: 'may have been done before the restore', zh: '還原前可能已完成' },
  'cli.resume.repeats-skip': { en: 'Not to be repeated', zh: '不再重做' },
  'cli.resume.repeats-send': { en: 'To be repeated', zh: '將重做' },
  'cli.resume.repeats-open': { en: 'Would be repeated', zh: '可能重複執行' },
  'cli.option.since': {
    en: 'skip, and mark F, what was scheduled before this time',
    zh: '略過排定在這個時間之前的工作，並標記為 F',
  },
  'cli.option.repeats': {
    en: 'after a restore: skip or send the work that was done already, or may have been',
    zh: '資料庫還原後，已完成或可能已完成的工作要略過（skip）還是重做（send）',
  },
  'cli.resume.confirm': { en: 'Resume?', zh: '要恢復執行嗎？' },
  'cli.resume.restored': {
    en: 'Paused because of a restore. Went back in time: {{roles}}',
    zh: '因資料庫還原而暫停。回到較早狀態的資料庫：{{roles}}',
  },
  'cli.resume.give-repeats': {
    en: 'Give --repeats skip to leave these out, or --repeats send to repeat them',
    zh: '要略過這些工作，請加上 --repeats skip；要重做，請加上 --repeats send',
  },
  'cli.resume.nothing': { en: 'No old work would go out', zh: '沒有會送出的積壓工作' },
  'cli.resume.give-since': {
    en: 'To skip the stale ones, give --since with the earliest time that should still go out',
    zh: '要略過太舊的工作，請用 --since 指定仍要送出的最早時間',
  },
  'cli.command.status': {
    en: 'what is due, running, waiting and failed, and the last tick; for one company, the items too',
    zh: '顯示到期、執行中、等待中與失敗的工作，以及計時器上次觸發的時間；指定單一公司時會列出明細',
  },
  'cli.status.company': { en: 'Company', zh: '公司' },
  'cli.status.state': { en: 'State', zh: '狀態' },
  'cli.status.due': { en: 'Due', zh: '到期' },
  'cli.status.running': { en: 'Running', zh: '執行中' },
  'cli.status.waiting': { en: 'Waiting', zh: '等待中' },
  'cli.status.failed': { en: 'Failed', zh: '失敗' },
  'cli.status.oldest': { en: 'Oldest unfinished', zh: '最早未完成' },
  'cli.status.failures': { en: 'Failed in the last {{days}} days', zh: '最近 {{days}} 天失敗的工作' },
  'cli.status.open': {
    en: 'Under way, or coming within {{days}} days',
    zh: '進行中或 {{days}} 天內將執行的工作',
  },
  'cli.status.tick-unknown': {
    en: 'Last tick: unknown. {{unreadable}}',
    zh: '計時器上次觸發：不明。{{unreadable}}',
  },
  'cli.status.never': { en: 'never', zh: '從未觸發' },
  'cli.status.tick-overdue': {
    en: 'Last tick: {{when}}. That is overdue: is the function app running?',
    zh: '計時器上次觸發：{{when}}。已逾時未觸發，請確認 Function App 是否在執行',
  },
  'cli.command.preview': {
    en: 'write the mail and files of an event or of the coming days, changing and sending nothing',
    zh: '產生某個事件或未來幾天的郵件與檔案供預覽；不變更任何資料，也不寄信',
  },
  'cli.option.preview-at': {
    en: 'as if it were scheduled for this time (default: its own)',
    zh: '假設事件排定在這個時間（預設：事件本身的時間）',
  },
  'cli.option.preview-out': {
    en: 'where they go (default: out/preview/COMPANY-PKID, or out/preview/COMPANY with --days)',
    zh: '存放的資料夾（預設：out/preview/公司-PKID；用 --days 時為 out/preview/公司）',
  },
  'cli.preview.problem': { en: '! No mail: {{problem}}', zh: '! 不會寄信：{{problem}}' },
  'cli.preview.no-mail': { en: 'No mail', zh: '不會寄信' },
  'cli.preview.as-of': { en: '{{lane}}, as of {{time}}', zh: '{{lane}}，以 {{time}} 為準' },
  'cli.command.pause': {
    en: 'start no more work, and list what is unfinished',
    zh: '不再開始新的工作，並列出尚未完成的項目',
  },
  'cli.pause.waiting': {
    en: '{{id}}: paused, {{count}} unfinished',
    zh: '{{id}}：已暫停，還有 {{count}} 筆未完成',
  },
  'cli.pause.waiting-first': {
    en: '{{id}}: not paused yet, {{count}} unfinished',
    zh: '{{id}}：尚未暫停，還有 {{count}} 筆未完成',
  },
  'cli.option.wait': {
    en: 'first let all that is running, waiting or unsent finish; pause anyway when the time is up (default: 30)',
    zh: '先等執行中、等待中與未寄出的工作完成；超過指定分鐘數仍會暫停（預設：30）',
  },
  'cli.pause.idle': {
    en: 'Paused. Nothing is running, waiting or unsent',
    zh: '已暫停。沒有執行中、等待中或未寄出的工作',
  },
  'cli.pause.busy': {
    en: 'Paused. What is running will end; the rest waits for `resume`',
    zh: '已暫停。執行中的工作會做完，其餘要等 `resume` 之後才會繼續',
  },
  'cli.pause.unfinished': { en: 'Unfinished', zh: '未完成' },
  'cli.pause.not-yet': {
    en: 'Do not start the Windows worker yet: it could repeat these, or never send them. `resume`, then `pause --wait`',
    zh: '請先不要啟動 Windows 排程程式，否則這些工作可能重複執行或永遠不會寄出。請先執行 `resume`，再執行 `pause --wait`',
  },
  'cli.why.step': { en: '{{name}}, {{time}}', zh: '{{name}}（{{time}}）' },
});

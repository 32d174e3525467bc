import { wordings } from '../wording.ts';

export const actions = wordings({
  'cli.command.skip': {
    en: "skip an event's next occurrence; a recurring event goes on after it",
    zh: '略過事件的下一次；重複事件之後照常執行',
  },
  'skip.recorded': { en: 'Skipped by {{operator}}', zh: '由 {{operator}} 略過' },
  'skip.goes-on': {
    en: '{{at}} is skipped, and the series goes on at {{next}}',
    zh: '略過 {{at}} 這一次，下次於 {{next}} 執行',
  },
  'skip.ends': {
    en: 'It does not recur, so it is marked F. A retry brings it back',
    zh: '不是重複事件，略過後會標記為 F，之後仍可重試',
  },
  'skip.nothing': { en: 'This event has no coming occurrence to skip', zh: '這個事件沒有可略過的下一次' },
  'skip.under-way': {
    en: 'Event {{pkid}} is running, or its result is being written. Try again when it has ended',
    zh: '事件 {{pkid}} 正在執行或寫回結果，請等結束後再試',
  },
  'skip.missed': {
    en: 'A part was not skipped, because it had begun or was moved. Look at the event again',
    zh: '有部分已開始執行或時間已變動，因此沒有略過。請重新查看這個事件',
  },
  'skip.confirm': { en: 'Skip it?', zh: '確定要略過嗎？' },

  'action.tools': { en: 'Tools', zh: '工具' },
  'action.cannot': { en: 'This cannot be done now', zh: '目前無法執行' },
  'action.outdated': {
    en: 'Nothing was changed, because things are no longer as the page showed them. This is how they are now',
    zh: '頁面顯示之後情況已有變動，因此沒有做任何變更。以下是目前的狀態',
  },
  'action.unknown': {
    en: 'The record cannot be read, so it is not known whether the change was made. Look again when the database answers',
    zh: '目前讀不到紀錄，無法確定變更是否已生效。請在資料庫恢復連線後再查看',
  },
  'action.partly': {
    en: '{{done}} retried, and {{left}} not',
    zh: '已重試 {{done}} 筆，另有 {{left}} 筆沒有重試',
  },
  'action.and-more': {
    en: 'And {{count}} more, which are treated alike',
    zh: '另有 {{count}} 筆未列出，也會一併處理',
  },
  'action.counted': { en: '{{heading}}: {{count}}', zh: '{{heading}}：{{count}} 筆' },
  'action.list': { en: 'List', zh: '列出' },
  'action.choose': { en: 'Choose', zh: '請選擇' },
  'action.recorded': { en: '{{item}}: {{reason}} at {{at}}', zh: '{{item}}：{{at}} {{reason}}' },
  'action.not-ended': { en: 'It has not ended yet. Reload in a moment', zh: '尚未結束，請稍候重新整理' },
  'action.succeeded': { en: 'It was done at {{at}}', zh: '已於 {{at}} 完成' },
  'action.failed-again': {
    en: 'It failed again at {{at}}. Mend this before the next retry',
    zh: '{{at}} 再次失敗。請先排除下列原因再重試',
  },
  'action.not-retryable': { en: 'These cannot be retried:', zh: '下列項目無法重試：' },
  'action.day': { en: 'Day', zh: '日期' },
  'action.retry-day': { en: "Retry a day's failures", zh: '重試某一天的失敗項目' },
  'action.retry-zombies': { en: 'Retry work whose worker is gone', zh: '重試程序已中斷的工作' },
  'action.about-retry': {
    en: 'After an outage, or once a shared cause is mended. The items are listed first',
    zh: '服務中斷之後，或共同的原因已排除時使用。會先列出項目',
  },
  'action.to-retry': { en: 'To retry', zh: '將重試' },
  'action.nothing-to-retry': { en: 'There is nothing to retry', zh: '沒有需要重試的項目' },
  'action.retry-all': { en: 'Retry these {{count}}', zh: '重試這 {{count}} 筆' },
  'action.retry-ticked': { en: 'Retry only the ticked', zh: '只重試勾選的項目' },
  'action.none-ticked': {
    en: 'Nothing was retried, since nothing was ticked',
    zh: '沒有勾選任何項目，因此沒有重試',
  },
  'action.retried-count': {
    en: '{{count}} retried. Open one to see what came of it',
    zh: '紀錄上已重試 {{count}} 筆，點選可查看結果',
  },
  'action.skip': { en: 'Skip the next occurrence', zh: '略過下一次' },
  'action.confirm-skip': { en: 'Yes, skip it', zh: '確定略過' },
  'action.pause': { en: 'Pause', zh: '暫停' },
  'action.about-pause': {
    en: "Stops this company's mail and tasks, as for maintenance",
    zh: '停止這家公司的寄信與工作，例如維護期間',
  },
  'action.pause-effect': {
    en: '{{company}} will send and start nothing until it is resumed. What is running will finish',
    zh: '恢復執行之前，{{company}} 不會寄信，也不會開始新的工作。執行中的工作會做完',
  },
  'action.confirm-pause': { en: 'Yes, pause', zh: '確定暫停' },
  'action.is-paused': { en: '{{company}} is paused', zh: '{{company}} 目前已暫停' },
  'action.is-running': { en: '{{company}} is not paused', zh: '{{company}} 目前沒有暫停' },
  'action.resume': { en: 'Resume', zh: '恢復執行' },
  'action.about-resume': {
    en: 'Lists the old work that would go out, and can skip what is too old',
    zh: '先列出會送出的積壓工作，太舊的可以略過',
  },
  'action.since': { en: 'Skip what was scheduled before', zh: '略過排定在這之前的工作' },
  'action.confirm-resume': { en: 'Yes, resume as listed', zh: '確定依上列內容恢復執行' },
  'action.preview': { en: 'Preview', zh: '預覽' },
  'action.preview-at': { en: 'For another time (optional)', zh: '改用其他時間（可不填）' },
  'action.preview-effect': {
    en: 'A preview sends nothing and changes nothing',
    zh: '預覽不會寄信，也不會變更任何資料',
  },
  'action.busy': {
    en: 'Another preview or test is being made. Try again in a moment',
    zh: '正在產生另一份預覽或測試信，請稍候再試',
  },
  'action.too-large-to-show': {
    en: '{{name}} is too large for this page. Send yourself a test, or use `preview`',
    zh: '{{name}} 太大，無法放進這個頁面。請改寄測試信，或使用 `preview` 指令',
  },
  'action.test': { en: 'Send me a test', zh: '寄測試信給我' },
  'action.test-effect': {
    en: 'The mail of event {{pkid}} ({{subject}}) goes to {{to}} alone, marked as a test. The event does not change',
    zh: '事件 {{pkid}}（{{subject}}）的郵件會標示為測試，只寄給 {{to}}。事件本身不受影響',
  },
  'action.test-copy': { en: 'It is the copy for {{copy}}', zh: '內容是分送給 {{copy}} 的那一份' },
  'action.confirm-test': { en: 'Send the test', zh: '寄出測試信' },
  'action.no-address': {
    en: 'This account has no mail address. Use `send --to`',
    zh: '這個帳號沒有電子郵件地址，請改用 `send --to` 指令',
  },
  'action.files': { en: 'Download files', zh: '下載檔案' },
  'action.no-files': { en: 'No mail on record has a file', zh: '紀錄中的郵件都沒有附件' },
  'action.older-files': { en: 'Older mails', zh: '更早的郵件' },
  'action.too-large-to-download': {
    en: 'The file is over {{megabytes}} MB. Download it with `files --mail {{pkid}}`',
    zh: '檔案超過 {{megabytes}} MB，請用 `files --mail {{pkid}}` 指令下載',
  },
  'action.doctor': { en: 'Check the set-up (doctor)', zh: '健康檢查（doctor）' },
  'action.about-doctor': {
    en: 'Checks the databases, Mailgun, storage and each pending task. It changes nothing',
    zh: '檢查資料庫、Mailgun、儲存體與每個待執行的工作，不會變更任何資料',
  },
  'action.run-doctor': { en: 'Check now', zh: '開始檢查' },
  'action.doctor-too-slow': {
    en: 'The check did not end within {{seconds}} seconds. Run `doctor` from the command line',
    zh: '檢查未能在 {{seconds}} 秒內完成，請改在命令列執行 `doctor`',
  },
  'action.previewed': { en: '{{operator}} previewed event {{pkid}}', zh: '{{operator}} 預覽了事件 {{pkid}}' },
  'action.downloaded': {
    en: '{{operator}} downloaded {{name}} of mail {{pkid}}',
    zh: '{{operator}} 下載了郵件 {{pkid}} 的 {{name}}',
  },
  'action.exported': {
    en: '{{operator}} exported the record as {{format}}',
    zh: '{{operator}} 把寄送紀錄匯出為 {{format}}',
  },
  'action.ran-doctor': { en: '{{operator}} ran doctor', zh: '{{operator}} 執行了健康檢查' },
  'action.own-company-only': {
    en: 'Mailgun, storage and secrets serve all companies, so their findings are shown only to an operator of all',
    zh: 'Mailgun、儲存體與祕密由所有公司共用，檢查結果只顯示給可操作所有公司的人員',
  },

  'form.title': { en: 'Write 參數', zh: '產生參數' },
  'form.about': {
    en: 'Fill in a form, see its next dates, and paste the text into the ERP',
    zh: '填好表單、確認接下來的日期，再把文字貼進 ERP',
  },
  'form.task': { en: 'Kind of event', zh: '事件種類' },
  'form.notification': { en: 'Notification only', zh: '僅通知' },
  'form.change-task': { en: 'Show its fields', zh: '顯示欄位' },
  'form.required': { en: '{{key}} (required)', zh: '{{key}}（必填）' },
  'form.default': { en: 'If left blank: {{value}}', zh: '未填時：{{value}}' },
  'form.about-account': {
    en: "The event's own column, which is checked with the rest. It is not a part of 參數",
    zh: '事件本身的欄位，會一併檢查，但不屬於參數',
  },
  'form.check': { en: 'Check and write', zh: '檢查並產生' },
  'form.refused': {
    en: 'The scheduler would refuse this. Correct it below, and check again',
    zh: '排程會拒絕這樣的內容。請在下方修正後再檢查一次',
  },
  'form.accepted': {
    en: 'The scheduler accepts this. Paste it into the event in the ERP; nothing is saved here',
    zh: '檢查通過。請貼到 ERP 的事件中，這裡不會儲存任何內容',
  },
  'form.left-out': { en: 'Does not run', zh: '不執行' },
});

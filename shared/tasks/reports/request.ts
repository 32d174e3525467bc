import {
  addressList,
  anyText,
  type Declaration,
  flag,
  severalOf,
  wholeNumber,
} from '../../calendar/declaration.ts';
import type { Parameters } from '../../calendar/parameters.ts';
import { type ReportFormat, reportFormats } from '../../documents/formats/all.ts';
import { Fault } from '../../faults.ts';
import { say } from '../../messages/message.ts';
import { everyone, parseRecipients } from '../../platform/addresses/recipients.ts';
import type { WallTime } from '../../platform/time/wall-time.ts';
import { envelopeParameters, withCopies } from '../envelope.ts';
import { splitParameter } from '../split/people.ts';
import { conditionPairs } from './conditions.ts';
import { DEFAULT_DIRECTORY, MAX_FOLDER_LENGTH, outputFolder } from './names.ts';
import { passwordName, protectedFormats } from './password.ts';
import { currentPeriod, readPeriod } from './period.ts';
import { readRange } from './range.ts';

const MAX_PKID = 2_147_483_647;

export const reportParameters = {
  報表: {
    type: { ...anyText, accepted: say('report.accepted-name') },
    description: say('report.about-name'),
  },
  配置pkid: {
    type: wholeNumber({
      min: 0,
      max: MAX_PKID,
      unit: /^#/,
      accepted: say('report.accepted-pkid'),
    }),
    description: say('report.about-configuration'),
  },
  收件人: {
    type: addressList,
    required: true,
    description: say('report.about-recipients'),
  },
  格式: {
    type: severalOf<ReportFormat>(
      (Object.keys(reportFormats) as ReportFormat[]).map((name) => [
        name,
        ...(reportFormats[name].aliases ?? []),
      ]),
    ),
    default: 'EXCEL,HTML',
    description: say('report.about-formats'),
  },
  月份: {
    type: { kind: 'period', accepted: say('report.accepted-period'), read: readPeriod },
    description: say('report.about-period'),
  },
  期間: {
    type: { kind: 'period', accepted: say('report.accepted-range'), read: readRange },
    description: say('report.about-range'),
  },
  條件: { type: conditionPairs, description: say('report.about-conditions') },
  輸出目錄: {
    type: {
      kind: 'text',
      accepted: say('report.accepted-folder', { most: MAX_FOLDER_LENGTH }),
      read: (text) => outputFolder(text.normalize('NFKC')),
    },
    default: DEFAULT_DIRECTORY,
    description: say('report.about-folder'),
  },
  保留天數: {
    type: wholeNumber({
      min: -999_999_999,
      max: 999_999_999,
      unit: /[天日]$/,
      accepted: say('report.accepted-days'),
    }),
    default: '30',
    description: say('report.about-keep-days'),
  },
  發布網址: {
    type: flag,
    default: 'N',
    description: say('report.about-publish'),
  },
  分送: splitParameter,
  無資料不寄: { type: flag, default: 'N', description: say('report.about-skip-empty') },
  密碼名稱: { type: passwordName, secret: true, description: say('password.about') },
  ...envelopeParameters,
} satisfies Declaration;

/** What a ScheduledDeck event's 參數 asks for. */
export type ReportRequest = ReturnType<typeof readRequest>;

const both = (first: string, second: string) =>
  new Fault('item', say('report.one-or-other', { first, second }));

/** Throws as `Parameters.read` does. */
export function readRequest(parameters: Parameters, scheduledAt: WallTime) {
  const { 收件人, 輸出目錄, 保留天數, 分送, 無資料不寄, ...others } = parameters.read(reportParameters);
  const { 報表, 配置pkid, 期間, 月份, 條件 = [], 格式, 發布網址, 密碼名稱, ...envelope } = others;
  const configuration = 報表 ?? 配置pkid;
  if (configuration === undefined) throw new Fault('item', say('report.which'));
  if (報表 && 配置pkid !== undefined) throw both('報表', '配置pkid');
  if (期間 && 月份) throw both('期間', '月份');
  if (發布網址 && 條件.length > 0) throw new Fault('item', say('report.publish-conditions'));
  const recipients = withCopies(收件人.text, envelope);
  const formats = 密碼名稱 ? protectedFormats(格式, parameters.get('格式') === undefined, 發布網址) : 格式;
  const addsMobile = 發布網址 && !格式.includes('HTMLMOBILE');
  return {
    configuration,
    formats: addsMobile ? formats.concat('HTMLMOBILE') : formats,
    /** As typed, so that the mail lane reports any bad entry to the administrators. */
    recipients,
    recipientCount: everyone(parseRecipients(recipients)).length,
    folder: 輸出目錄,
    period: (期間 ?? 月份 ?? currentPeriod)(scheduledAt),
    conditions: 條件,
    /** Zero or less keeps files for ever. */
    keepDays: 保留天數,
    publish: 發布網址,
    splitBy: 分送,
    skipsEmpty: 無資料不寄,
    passwordName: 密碼名稱,
    envelope,
    // A bad entry in 收件人 is not among them, since the mail reports it when it goes.
    warnings: addsMobile ? [say('report.added-mobile')] : [],
  };
}

/** The event's 參數顯示: `排程報表：配置#3（當期）→ 收件人 2 人，格式 EXCEL,HTML`. Throws as `readRequest` does. */
export function describeParameters(parameters: Parameters, scheduledAt: WallTime): string {
  const { configuration, period, recipientCount, formats, publish } = readRequest(parameters, scheduledAt);
  const month = period.current ? '當期' : period.month.replace('-', '/');
  const delivery = `收件人 ${recipientCount} 人，格式 ${formats.join(',')}${publish ? '，發布網址' : ''}`;
  const covered = period.from ? `${period.from}～${period.asOf}`.replaceAll('-', '/') : month;
  const report = typeof configuration === 'number' ? `配置#${configuration}` : configuration;
  return `排程報表：${report}（${covered}）→ ${delivery}`;
}

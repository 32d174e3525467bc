import type { Row } from '../../services/tds/server.ts';
import type { Arguments, Database } from './database.ts';
import { translate } from './dialect.ts';
import { USABLE_KEY } from './schema.ts';

const matches = (...columns: string[]) => columns.map((column) => `${column} GLOB :glob`).join(' OR ');
const within = (time: string) => `(${time} >= :from AND ${time} < :to)`;
const STATUS = "upper(coalesce(iif(lane = 'notify', 已通知, 已完成), ''))";

const SEARCH = `
SELECT pkid, at, exact FROM (
  SELECT lane, pkid, iif(lane = 'notify', 通知時間, 預定時間) AS at, pkid IS :pkid AS exact,
         CASE WHEN ${STATUS} = 'Y' THEN 'done' WHEN ${STATUS} = 'F' THEN 'failed'
              WHEN iif(lane = 'notify', ${translate('$(due notify), $(due autopilot)')}) THEN 'pending'
              ELSE 'excluded' END AS state
  FROM sample_calendar AS e, control AS c, (SELECT 'notify' AS lane UNION SELECT 'autopilot')
  WHERE ${USABLE_KEY} AND iif(lane = 'autopilot', 是否自動執行 = 'Y', 通知 = 'Y' OR 是否自動執行 IS NOT 'Y')
    AND (pkid = :pkid OR
         ((${within('通知時間')} OR ${within('預定時間')}
           OR (:any_age AND ((通知 = 'Y' AND 已通知 IS NOT 'Y') OR (是否自動執行 = 'Y' AND 已完成 IS NOT 'Y')
                             OR coalesce(通知時間, 預定時間) IS NULL)))
          AND (:glob = '**' OR ${matches('主旨', '通知帳號', '執行方法')} OR (:figures AND ${matches('參數')}))))
  UNION ALL
  SELECT 'mail', pkid, queued_at, pkid IS :pkid, CASE status WHEN 'Y' THEN 'done' WHEN 'F' THEN 'failed' ELSE 'pending' END
  FROM twork_skd_mailqueue
  WHERE :pkid IN (pkid, event_pkid) OR ((${within('queued_at')} OR (:any_age AND status <> 'Y'))
        AND (${matches('recipients')} OR (:figures AND ${matches('subject')}))))
WHERE lane = :lane AND state = coalesce(:state, state)
ORDER BY exact DESC, at DESC, pkid DESC LIMIT :max`;

/** `OPS_SEARCH`. GLOB has the brackets of T-SQL's LIKE, and heeds case as a binary collation does. */
export function search(database: Database, given: Arguments): Row[][] {
  const glob = String(given.like).replaceAll('%', '*').replaceAll('_', '?');
  return [database.all(SEARCH, { ...given, glob })];
}

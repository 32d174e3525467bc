import { type Message, say } from '../../messages/message.ts';
import { showWallTime } from '../../platform/time/wall-time.ts';
import type { EventColumns, Item } from '../items.ts';
import { type Explanation, orBlank, remark, trouble } from './explanation.ts';

/** Puts into words the conditions of sql/auto/due.sql that SQL found unmet. The item's phase already tells its status. */
export function unmetConditions({ lane, event, mail }: Item): Explanation[] {
  if (mail) return lane === 'publish' && mail.status !== 'Y' ? [remark(say('why.mail-first'))] : [];
  if (!event) return [trouble(say('why.deleted'))];
  const reasons: Record<EventColumns['unmet'][number], Message | undefined> = {
    ended: undefined,
    'not-approved': say('why.not-approved', { value: orBlank(event.已審核) }),
    'not-notifying': say('why.not-notifying', { value: orBlank(event.通知) }),
    'not-automatic': say('why.not-automatic', { value: orBlank(event.是否自動執行) }),
    'no-recipients': say('why.no-recipients'),
    'no-time': say('why.no-time', { column: lane === 'notify' ? '通知時間' : '預定時間' }),
    disabled: whyDisabled(lane, event),
    'foreign-method': say('why.foreign-method', { method: event.執行方法.trim() }),
    shared: undefined,
  };
  const troubles = event.unmet.flatMap((name) => reasons[name] ?? []).map((reason) => trouble(reason));
  if (!event.owner || !event.unmet.includes('shared')) return troubles;
  return [...troubles, remark(say(event.owner === 'scheduler' ? 'why.handing-over' : `why.${event.owner}`))];
}

function whyDisabled(lane: Item['lane'], { 已完成, 完成時間 }: EventColumns): Message | undefined {
  if (已完成 !== 'Y') return say('why.disabled');
  // Resetting a completed task enables it again.
  if (lane === 'autopilot') return undefined;
  return 完成時間 ? say('why.completed-first', { at: showWallTime(完成時間) }) : say('why.disabled');
}

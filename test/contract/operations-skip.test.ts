import { expect, test } from 'vitest';
import { lastHistoryId, readActions } from '../../shared/operations/history.ts';
import { at, notification, task, useScene } from '../support/scene.ts';

const scene = useScene('opsskip');
const daily = { 參數: '重複=每天 09:00', 通知: 'Y', 預定時間: '2027-01-04 09:00' };
const skip = (pkid: number) => scene.cli(['skip', `${pkid}`, '--yes']);

test('a task and its reminder move on together, and the record says who skipped them', async () => {
  await scene.add(task(1, { ...daily, 通知時間: '2027-01-04 08:30' }));
  const app = scene.app();
  const afterId = await lastHistoryId(app, app.company);
  expect((await skip(1)).code).toBe(0);
  expect(await scene.event(1)).toMatchObject({
    通知時間: at('2027-01-05 08:30'),
    預定時間: at('2027-01-05 09:00'),
  });
  const { entries, lastId } = await readActions(app, app.company, { afterId });
  expect(entries.map(({ state, reason }) => [state, reason?.code])).toEqual([
    ['skipped', 'skip.recorded'],
    ['skipped', 'skip.recorded'],
  ]);
  expect((await readActions(app, app.company, { afterId: lastId })).entries).toEqual([]);
  expect((await readActions(app, app.company, { since: app.clock.now() + 60_000 })).entries).toEqual([]);
});

test('a reminder that has gone is not skipped for the occurrence after', async () => {
  await scene.add(task(1, { ...daily, 通知時間: '2027-01-04 07:55' }));
  await scene.app().runOnce();
  await skip(1);
  expect(await scene.event(1)).toMatchObject({
    通知時間: at('2027-01-05 07:55'),
    預定時間: at('2027-01-05 09:00'),
  });
});

test('a single event is marked F, and a retry brings it back', async () => {
  await scene.add(notification(1, { 通知時間: '2027-01-04 09:00' }));
  await skip(1);
  expect((await scene.event(1)).已通知).toBe('F');
  expect((await skip(1)).code).not.toBe(0);
  await scene.cli(['retry', '1', '--yes']);
  await scene.sandbox.clock.set(at('2027-01-04 09:01'));
  await scene.app().runOnce();
  expect(scene.inbox).toHaveLength(1);
});

test('a retry takes back the skip of a recurring event', async () => {
  await scene.add(notification(1, { ...daily, 通知時間: '2027-01-04 09:00' }));
  await skip(1);
  await scene.cli(['retry', '1', '--yes']);
  const app = scene.app();
  await app.runOnce();
  expect(scene.inbox).toHaveLength(0);
  await scene.sandbox.clock.set(at('2027-01-04 09:01'));
  await app.runOnce();
  expect([scene.inbox.length, (await scene.event(1)).通知時間]).toEqual([1, at('2027-01-05 09:00')]);
});

test('a bad 重複 is refused, since a skip would end the series', async () => {
  await scene.add(notification(1, { 參數: '重複=有空的時候' }));
  expect((await skip(1)).code).not.toBe(0);
  expect(await scene.history('notify', 1)).toEqual([]);
});

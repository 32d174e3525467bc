-- When does each lane next need a drain, and what have the administrators not been told?
CREATE PROCEDURE skd.WORK_PEEK
    @now datetime2(3),
    @settings nvarchar(max),
    @max_notices int,
    @seen_writes bigint = 0, -- as for WORK_GUARD
    @seen_at datetime2(3) = NULL,
    @configure bit = 1 -- 0 only looks: an operator's settings may not be the app's
AS
BEGIN
    SET NOCOUNT ON;
    IF @configure = 1 EXEC [$(auto)].skd.WORK_CONFIGURE @settings;
    IF @configure = 1 EXEC [$(auto)].skd.SHARE_GUARD @now;

    DECLARE @restored varchar(20), @reached_at datetime2(3);
    EXEC [$(auto)].skd.WORK_GUARD @now, @seen_writes, @seen_at, @configure, @restored OUTPUT, @reached_at OUTPUT;

    DECLARE @paused bit, @wall datetime2(3), @zombie_seconds int;
    SELECT @paused = paused, @zombie_seconds = zombie_seconds
    FROM [$(auto)].skd.control;
    -- The caller's zone, since skd.control knows none before the first tick.
    SELECT @wall = DATEADD(minute, utc_offset_minutes, @now) FROM OPENJSON(@settings) WITH (utc_offset_minutes int);

    -- Only for those who tell: a locked event is no reason to wake a drain.
    DECLARE @any_locked bit = 0, @past_time int = 0;
    IF @max_notices > 0 AND @paused = 0
        SELECT @past_time = COUNT(*)
        FROM (SELECT 1 AS found FROM [$(company)].skd.erp_calendar AS e WITH (NOLOCK)
              WHERE e.通知時間 <= @wall AND $(wanted notify)
              UNION ALL
              SELECT 1 FROM [$(company)].skd.erp_calendar AS e WITH (NOLOCK)
              WHERE e.預定時間 <= @wall AND $(wanted autopilot)) AS past_time;
    -- The view reads every open event twice, which an idle company is spared.
    IF @past_time > 0
    BEGIN
        IF EXISTS (SELECT 1 FROM [$(auto)].skd.locked_events WHERE scheduled_at <= @wall) SET @any_locked = 1;
    END

    SELECT @paused AS paused, @any_locked AS any_locked, l.lane, p.due_at, COALESCE(p.due, 0) AS due,
           COALESCE(w.running, 0) AS running, COALESCE(w.waiting, 0) AS waiting,
           (SELECT MIN(state) FROM [$(auto)].skd.share) AS sharing, -- 'overwritten' sorts first
           w.retry_at, w.oldest_waiting_at, w.reason, w.reason_json,
           (SELECT MIN(m.mirror_at) FROM [$(auto)].skd.work AS m
            WHERE m.lane = l.lane AND m.mirror_at IS NOT NULL) AS mirror_at,
           (SELECT DATEADD(second, @zombie_seconds, MIN(d.heartbeat_at)) FROM [$(auto)].skd.drain AS d
            WHERE d.lane = l.lane AND d.state IN ('claiming', 'finishing')) AS expires_at
    FROM (VALUES ('notify'), ('autopilot'), ('mail'), ('publish')) AS l (lane)
    LEFT JOIN (
        SELECT lane, MIN(due_at) AS due_at, SUM(CASE WHEN due_at <= @wall THEN 1 ELSE 0 END) AS due
        FROM [$(auto)].skd.pending_work
        GROUP BY lane
    ) AS p ON p.lane = l.lane
    LEFT JOIN (
        SELECT lane, SUM(CASE WHEN state = 'running' THEN 1 ELSE 0 END) AS running,
               SUM(CASE WHEN state <> 'running' THEN 1 ELSE 0 END) AS waiting,
               MIN(CASE WHEN state <> 'running' THEN retry_at END) AS retry_at,
               MIN(CASE WHEN state <> 'running' THEN scheduled_at END) AS oldest_waiting_at,
               MAX(CASE WHEN state = 'blocked' THEN reason END) AS reason,
               MAX(CASE WHEN state = 'blocked' THEN reason_json END) AS reason_json
        FROM [$(auto)].skd.work
        WHERE lane IN ('notify', 'autopilot', 'mail', 'publish') AND state IN ('running', 'waiting', 'blocked')
        GROUP BY lane
    ) AS w ON w.lane = l.lane;

    SELECT TOP (@max_notices) id, lane, pkid, state, scheduled_at, subject, reason, reason_json
    FROM [$(auto)].skd.work_history
    WHERE unreported = CAST(1 AS bit)
    ORDER BY id;

    SELECT writes, written_at, @restored AS restored, @reached_at AS reached_at FROM [$(auto)].skd.progress;

    IF @max_notices > 0 EXEC [$(auto)].skd.OPS_UNUSABLE @wall;
END

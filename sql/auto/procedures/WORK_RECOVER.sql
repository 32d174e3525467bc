-- Part of WORK_EXCHANGE: frees the work of silent drains, and lets go of retries that are no longer wanted.
CREATE PROCEDURE skd.WORK_RECOVER
    @lane varchar(10),
    @token varchar(36),
    @now datetime2(3),
    @claiming bit,
    @singly bit,
    @expired_retry_at datetime2(3)
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @zombie_seconds int;
    SELECT @zombie_seconds = zombie_seconds FROM [$(auto)].skd.control;

    UPDATE [$(auto)].skd.drain
    SET state = 'expired'
    WHERE lane = @lane AND state IN ('claiming', 'finishing') AND token <> @token
      AND DATEADD(second, @zombie_seconds, heartbeat_at) <= @now;

    IF @@ROWCOUNT > 0
    BEGIN
        DECLARE @silent nvarchar(100) = N'The worker stopped answering, so the outcome is unknown',
                @silent_json nvarchar(100) = N'{"code":"work.worker-silent"}';

        INSERT INTO [$(auto)].skd.work_history
            (lane, pkid, run_id, scheduled_at, recorded_at, state, attempt, reason, reason_json, unreported)
        SELECT w.lane, w.pkid, w.run_id, COALESCE(w.occurrence_at, w.scheduled_at), @now, 'expired', w.attempts + 1,
               @silent, @silent_json, 0
        FROM [$(auto)].skd.work AS w
        JOIN [$(auto)].skd.drain AS d ON d.token = w.token AND d.lane = @lane
        WHERE w.lane = @lane AND w.state = 'running' AND d.state = 'expired';

        -- Its mail may have gone, and is never looked up if the event is disabled meanwhile.
        INSERT INTO [$(auto)].skd.mail_record
            (ended_at, state, run_id, lane, pkid, scheduled_at, event_pkid, task_run_id, report_pkid, name, period,
             conditions, copy_for, code)
        SELECT @now, 'unknown', r.run_id, r.lane, r.pkid, r.scheduled_at, r.event_pkid, r.task_run_id, r.report_pkid,
               r.name, r.period, r.conditions, r.copy_for, 'work.worker-silent'
        FROM [$(auto)].skd.mail_runs AS r
        JOIN [$(auto)].skd.drain AS d ON d.token = r.token AND d.lane = @lane
        WHERE r.lane = @lane AND r.work_state = 'running' AND d.state = 'expired';

        -- Nobody knows which row of a batch was to blame, so only work that ran alone is charged.
        UPDATE w
        SET state = 'waiting', reason = @silent, reason_json = @silent_json, updated_at = @now, retry_at = @expired_retry_at,
            uncertain_at = DATEADD(second, @zombie_seconds, d.heartbeat_at),
            attempts = w.attempts + CASE WHEN @singly = 1 OR w.suspect = 1 THEN 1 ELSE 0 END,
            suspect = CASE WHEN @singly = 1 THEN 0 ELSE 1 END
        FROM [$(auto)].skd.work AS w
        JOIN [$(auto)].skd.drain AS d ON d.token = w.token AND d.lane = @lane
        WHERE w.lane = @lane AND w.state = 'running' AND d.state = 'expired';
    END

    -- The rest reads the calendar, which may be locked.
    IF @claiming = 0 RETURN;
    IF NOT EXISTS (SELECT 1 FROM [$(auto)].skd.work WHERE lane = @lane AND state IN ('waiting', 'blocked')) RETURN;

    DECLARE @unwanted TABLE (pkid bigint PRIMARY KEY);
    INSERT INTO @unwanted (pkid)
    SELECT w.pkid
    FROM [$(auto)].skd.work AS w
    WHERE w.lane = @lane AND w.state IN ('waiting', 'blocked') AND w.retry_at <= @now
      AND NOT EXISTS (SELECT 1 FROM [$(auto)].skd.open_items AS o
                      WHERE o.lane = @lane AND o.pkid = w.pkid AND o.scheduled_at = w.scheduled_at);

    IF @@ROWCOUNT > 0
    BEGIN
        DECLARE @changed nvarchar(100) = N'Not retried: it was disabled, moved, locked or deleted meanwhile',
                @changed_json nvarchar(100) = N'{"code":"work.not-retried"}';

        INSERT INTO [$(auto)].skd.work_history
            (lane, pkid, run_id, scheduled_at, recorded_at, state, attempt, reason, reason_json, unreported)
        SELECT lane, pkid, run_id, COALESCE(occurrence_at, scheduled_at), @now, 'released', attempts + 1, @changed, @changed_json, 0
        FROM [$(auto)].skd.work WHERE lane = @lane AND pkid IN (SELECT pkid FROM @unwanted);

        UPDATE [$(auto)].skd.work
        SET state = 'released', reason = @changed, reason_json = @changed_json, updated_at = @now, mirror_at = @now
        WHERE lane = @lane AND pkid IN (SELECT pkid FROM @unwanted);
    END
END

-- The latest @max items of a lane that match. An event that is no task belongs to notify, even if it asks for no mail.
--   @like     a LIKE pattern for a binary collation, which compares several times faster than one that ignores case
--   @pkid     the number of an event or a mail, which is found first and at any date, as are that event's mails
--   @state    pending, excluded, done or failed
--   @any_age  1: what has not ended is found even before @from
--   @figures  0: the subjects of mails and 參數 are not searched, since a match would give their figures away
CREATE PROCEDURE skd.OPS_SEARCH
    @lane varchar(10),
    @like nvarchar(2000) = NULL,
    @from datetime,
    @to datetime,
    @any_age bit,
    @figures bit,
    @max int,
    @pkid bigint = NULL,
    @state varchar(10) = NULL
AS
BEGIN
    SET NOCOUNT ON;

    DECLARE @is_task int = CASE @lane WHEN 'autopilot' THEN 1 ELSE 0 END,
            @ended varchar(1) = CASE @state WHEN 'done' THEN 'Y' WHEN 'failed' THEN 'F' END;
    -- Up to four branches find the same row. Repeats and unusable keys are dropped after the cut, where they are few.
    DECLARE @rows int = 4 * @max, @largest bigint = 9007199254740991;
    DECLARE @found TABLE (pkid bigint, at datetime2(3), exact int);

    IF @lane <> 'mail'
        INSERT INTO @found (pkid, at, exact)
        SELECT pkid, at, by_number
        FROM (
            SELECT TOP (@rows) e.pkid, CASE @is_task WHEN 1 THEN e.預定時間 ELSE e.通知時間 END AS at, e.by_number
            FROM (
                SELECT 1 AS by_number, * FROM [$(company)].skd.erp_calendar WITH (NOLOCK) WHERE pkid = @pkid
                UNION ALL
                SELECT 0, *
                FROM (
                    SELECT * FROM [$(company)].skd.erp_calendar WITH (NOLOCK)
                    WHERE (通知時間 >= @from AND 通知時間 < @to) OR (預定時間 >= @from AND 預定時間 < @to)
                       OR (通知時間 IS NULL AND 預定時間 IS NULL AND @any_age = 1)
                    UNION ALL
                    SELECT * FROM [$(company)].skd.erp_calendar WITH (NOLOCK)
                    WHERE @any_age = 1 AND 通知 = 'Y' AND (已通知 IS NULL OR 已通知 IN ('', 'N', 'R', 'X', 'F'))
                    UNION ALL
                    SELECT * FROM [$(company)].skd.erp_calendar WITH (NOLOCK)
                    WHERE @any_age = 1 AND 是否自動執行 = 'Y' AND (已完成 IS NULL OR 已完成 IN ('', 'N', 'R', 'X', 'F'))
                ) AS dated
                WHERE @like IS NULL
                   OR CAST(主旨 AS nvarchar(max)) COLLATE Latin1_General_BIN2 LIKE @like
                   OR CAST(通知帳號 AS nvarchar(max)) COLLATE Latin1_General_BIN2 LIKE @like
                   OR CAST(執行方法 AS nvarchar(max)) COLLATE Latin1_General_BIN2 LIKE @like
                   OR (@figures = 1 AND CAST(參數 AS nvarchar(max)) COLLATE Latin1_General_BIN2 LIKE @like)
            ) AS e
            WHERE ((@is_task = 1 AND e.是否自動執行 = 'Y')
                   OR (@is_task = 0 AND (e.通知 = 'Y' OR e.是否自動執行 IS NULL OR e.是否自動執行 <> 'Y')))
              AND (@state IS NULL
                   OR CASE @is_task WHEN 1 THEN e.已完成 ELSE e.已通知 END = @ended
                   OR (@ended IS NULL AND COALESCE(CASE @is_task WHEN 1 THEN e.已完成 ELSE e.已通知 END, '') NOT IN ('Y', 'F')
                       AND @state = (SELECT CASE WHEN (@is_task = 0 AND $(due notify)) OR (@is_task = 1 AND $(due autopilot))
                                                 THEN 'pending' ELSE 'excluded' END
                                     FROM [$(auto)].skd.control AS c)))
            ORDER BY e.by_number DESC, at DESC, e.pkid DESC
        ) AS latest
        WHERE pkid = FLOOR(pkid) AND pkid BETWEEN -@largest AND @largest;
    ELSE
        INSERT INTO @found (pkid, at, exact)
        SELECT TOP (@rows) m.pkid, m.queued_at, m.exact
        FROM (
            SELECT pkid, queued_at, status, 1 AS exact FROM [$(auto)].skd.twork_skd_mailqueue WHERE pkid = @pkid
            UNION ALL
            SELECT pkid, queued_at, status, 0 FROM [$(auto)].skd.twork_skd_mailqueue WHERE event_pkid = @pkid
            UNION ALL
            SELECT pkid, queued_at, status, 0
            FROM (SELECT pkid, queued_at, status, subject, recipients FROM [$(auto)].skd.twork_skd_mailqueue
                  WHERE queued_at >= @from AND queued_at < @to
                  UNION ALL
                  SELECT pkid, queued_at, status, subject, recipients FROM [$(auto)].skd.twork_skd_mailqueue
                  WHERE @any_age = 1 AND status IN ('', 'R', 'F')) AS dated
            WHERE @like IS NULL OR recipients COLLATE Latin1_General_BIN2 LIKE @like
               OR (@figures = 1 AND subject COLLATE Latin1_General_BIN2 LIKE @like)
        ) AS m
        WHERE @state IS NULL OR m.status = @ended OR (@state = 'pending' AND m.status NOT IN ('Y', 'F'))
        ORDER BY m.exact DESC, m.queued_at DESC, m.pkid DESC;

    SELECT TOP (@max) pkid, at, MAX(exact) AS exact FROM @found GROUP BY pkid, at ORDER BY exact DESC, at DESC, pkid DESC;
END

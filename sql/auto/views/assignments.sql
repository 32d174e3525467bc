-- The one place that decides who owns an event while the calendar is shared: scheduler, windows, or unread, which is
-- nobody until the app has read its 參數. `waits` is 1 while the Windows worker may still act on an earlier fetch.
-- NOLOCK is safe: a claim and a fetch exclude each other by the lane's lock, skd.work and skd.share_lease.
CREATE VIEW skd.assignments AS
SELECT s.lane, t.pkid, t.procedure_name, t.report, t.method,
       CASE WHEN s.state = 'overwritten' THEN 'windows'
            -- A run ends where it began.
            WHEN w.state IN ('running', 'waiting', 'blocked') OR w.mirror_at IS NOT NULL
                 OR (w.state = 'released' AND w.uncertain_at IS NOT NULL) THEN 'scheduler'
            WHEN s.lane = 'autopilot' THEN t.task_owner
            -- Completing a task disables its event, and the Windows worker would then drop the notification.
            WHEN t.recurs = 1 OR (t.is_task = 1 AND t.task_owner = 'scheduler') OR t.completed_here = 1
                 OR n.owner = 'scheduler' THEN 'scheduler'
            WHEN t.may_recur = 1 OR (t.is_task = 1 AND t.task_owner = 'unread') THEN 'unread'
            ELSE 'windows' END AS owner,
       -- While we are paused nothing is claimed, and `resume` must see what is coming.
       CASE WHEN t.paused = 0 AND (l.pkid IS NOT NULL OR s.state = 'starting') THEN 1 ELSE 0 END AS waits
FROM skd.share AS s
CROSS JOIN (
    SELECT e.pkid, e.is_task, e.method, c.paused, r.procedure_name, r.recurs,
           CASE WHEN e.method = N'SCHEDULEDDECK' THEN r.report END AS report,
           CASE WHEN r.id IS NULL AND e.mentions_recurrence = 1 THEN 1 ELSE 0 END AS may_recur,
           CASE WHEN e.已完成 = 'Y' AND done.pkid IS NOT NULL THEN 1 ELSE 0 END AS completed_here,
           CASE WHEN CHARINDEX(CONCAT(N'|', e.method, N'|'), c.foreign_methods) > 0
                     OR CHARINDEX(CONCAT(N'|', e.full_method, N'|'), c.foreign_methods) > 0 THEN 'windows'
                WHEN r.id IS NULL AND e.text <> N''
                     AND (e.mentions_recurrence = 1
                          OR ((e.takes_our_keys = 1 OR CHARINDEX(N'DISPATCHER', UPPER(e.text)) > 0)
                              -- Before the app first runs, only what may be ours waits for it.
                              AND (c.paused = 0 OR EXISTS (SELECT 1 FROM skd.share_rule)
                                   OR (e.method = N'SCHEDULEDDECK'
                                       AND EXISTS (SELECT 1 FROM [$(company)].skd.report WHERE number IS NOT NULL))
                                   OR EXISTS (SELECT 1
                                              FROM (VALUES (N'報表='), (N'期間='), (N'條件='), (N'分送='), (N'副本='), (N'回覆='), (N'主旨='),
                                                           (N'訊息='), (N'無資料不寄='), (N'密碼名稱='), (N'月數='), (N'CSV')) AS k (word)
                                              WHERE CHARINDEX(k.word, UPPER(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(e.text,
                                                  N' ', N''), N'"', N''), N'”', N''), N'＝', N'='), N'：', N'='), N':', N'='))) > 0)))) THEN 'unread'
                WHEN r.recurs = 1 THEN 'scheduler'
                WHEN r.new_keys = 1 AND (r.procedure_name IS NOT NULL OR e.takes_our_keys = 1) THEN 'scheduler'
                WHEN r.procedure_name IS NOT NULL THEN COALESCE(by_procedure.owner, 'windows')
                WHEN e.method = N'SCHEDULEDDECK'
                     AND EXISTS (SELECT 1 FROM [$(company)].skd.report AS added WHERE added.number = CAST(r.report AS int)) THEN 'scheduler'
                ELSE COALESCE(by_report.owner, by_method.owner, 'windows') END AS task_owner
    FROM (
        SELECT pkid, 已完成, CASE WHEN 是否自動執行 = 'Y' THEN 1 ELSE 0 END AS is_task,
               UPPER(TRIM(執行方法)) COLLATE DATABASE_DEFAULT AS method,
               UPPER(CONCAT(TRIM(單據別), N'/', TRIM(執行方法))) COLLATE DATABASE_DEFAULT AS full_method,
               CASE WHEN UPPER(TRIM(執行方法)) IN (N'SCHEDULEDDECK', N'FLOWCAST_BASELINEALERT') THEN 1 ELSE 0 END AS takes_our_keys,
               CAST(參數 AS nvarchar(max)) AS text,
               CASE WHEN 參數 LIKE N'%重複%' OR 參數 LIKE N'%重覆%' OR 參數 LIKE N'%重复%' THEN 1 ELSE 0 END AS mentions_recurrence
        FROM [$(company)].skd.erp_calendar WITH (NOLOCK)
    ) AS e
    CROSS JOIN skd.control AS c
    LEFT JOIN skd.share_reading AS r ON r.text_hash = HASHBYTES('SHA2_256', e.text) AND r.is_read = 1
    LEFT JOIN skd.share_rule AS by_procedure ON by_procedure.kind = 'procedure' AND by_procedure.name = r.procedure_name
    LEFT JOIN skd.share_rule AS by_report
        ON by_report.kind = 'report' AND by_report.name = r.report AND e.method = N'SCHEDULEDDECK'
    LEFT JOIN skd.share_rule AS by_method ON by_method.kind = 'method' AND by_method.name = e.method
    LEFT JOIN skd.work AS done ON done.lane = 'autopilot' AND done.pkid = e.pkid AND done.state = 'done'
) AS t
LEFT JOIN skd.share_rule AS n ON n.kind = 'notifications'
LEFT JOIN skd.work AS w ON w.lane = s.lane AND w.pkid = t.pkid
LEFT JOIN skd.share_lease AS l ON l.lane = s.lane AND l.pkid = t.pkid;

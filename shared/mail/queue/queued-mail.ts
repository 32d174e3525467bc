import { jsonText } from '../../platform/sql/rows.ts';

/** What the lasting record says that a mail was about. It must hold no figures. */
export interface RecordTopic {
  name: string;
  /** A report's 配置pkid. */
  report?: number | undefined;
  period?: string | undefined;
  conditions?: string | undefined;
}

/** A row of `twork_skd_mailqueue`, as a task writes it. */
export interface QueuedMail {
  recipients: string;
  /** Where replies go. */
  replyTo?: string | undefined;
  subject: string;
  html: string;
  text: string;
  /** Paths in the company's Blob storage folder. */
  attachments?: string[];
  /** What the publish lane does once the mail has gone. */
  publication?: object | undefined;
  /** Of one person's copy: their value of the 分送 column. */
  copyFor?: string | undefined;
  topic?: RecordTopic | undefined;
}

/** The parameters of `TWORK_SKD_MAILQUEUE_ENQUEUE`. */
export function enqueueParameters(mail: QueuedMail) {
  const { recipients, subject, html, text, attachments, publication, copyFor, replyTo, topic } = mail;
  return {
    recipients,
    reply_to: replyTo ?? null,
    subject,
    html_body: html,
    text_body: text,
    attachments: attachments?.join(';') || null,
    publication: publication ? JSON.stringify(publication) : null,
    copy_for: copyFor ?? null,
    topic: topic ? topicJson(topic) : null,
  };
}

function topicJson({ name, report, period, conditions }: RecordTopic): string {
  return JSON.stringify({
    report,
    name: jsonText(name, 200),
    period: period && jsonText(period, 200),
    // Encoded, it must fit the 4,000 characters that JSON_VALUE returns.
    conditions: conditions ? jsonText(conditions, 1300) : undefined,
  });
}

export function splitAttachments(references: string): string[] {
  return [...new Set(references.split(';').flatMap((reference) => reference.trim() || []))];
}

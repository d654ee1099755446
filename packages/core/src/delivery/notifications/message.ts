import { ServiceError } from '@foreshore/connectors/http';
import type { Passage } from '@foreshore/connectors/trackers';
import { inTenant, type TenantContext, publicUrlOf } from '@foreshore/runtime';
import { messageOf } from '@foreshore/shared/errors';
import type { Outcome } from '@foreshore/shared/schemas/outcome';
import { storable, truncate } from '@foreshore/shared/text';
import { trialEndOf, redactorOf } from '../../commerce/index.ts';
import { type Connection, connectionsOf, postToChat, shutOut } from '../integrations/index.ts';
import { type Mail, type MailBlock, type MailRecord, PATIENCE, sendMail } from '../mail/index.ts';
import { type StatementContent, statementFile } from '../pdf/statement-file.ts';
import { commentOnTicket, openAutomaticTicket } from '../tickets/index.ts';
import { type Payload, sendWebhook, webhooksOf } from '../webhooks/index.ts';
import type { Digest } from './digest.ts';

/** The PDF stays with its run until the mail leaves. */
interface MailedReport {
  runId: string;
  /** It goes to an analyst, who has yet to release it. */
  isDraft?: boolean;
  filename: string;
  subject: string;
  blocks: MailBlock[];
}

/** A campaign's mail. The statement's PDF is drawn as the mail leaves. */
interface MailedAdvisory extends Pick<Mail, 'subject' | 'blocks'> {
  statement?: StatementContent;
}

/** What a delivery holds. `recipient` is for the log, and is no secret. */
export type Message = { recipient: string } & (
  | { channel: 'email'; report: MailedReport }
  | { channel: 'email'; ticketMail: Pick<Mail, 'subject' | 'blocks' | 'headers'> }
  | { channel: 'email'; advisory: MailedAdvisory }
  | { channel: 'email'; digest: Digest }
  | { channel: 'slack' | 'teams'; digest: Digest; connectionId?: string }
  | { channel: 'webhook'; webhookId: string; payload: Payload }
  | { channel: 'ticket'; ticketId: string; passages: Passage[] }
  | { channel: 'ticket'; actionId: string }
);

export interface Outgoing {
  title: string;
  message: Message;
}

type Content = Pick<Mail, 'subject' | 'blocks' | 'attachments' | 'headers'>;

function digestMail({ title, sections, url }: Digest): Content {
  const blocks = sections.flatMap(({ heading, items, more }): MailBlock[] => [
    { heading },
    { items },
    ...(more > 0 ? [{ note: `and ${more.toLocaleString('en')} more` }] : []),
  ]);
  const closing = [{ button: 'Open the console', url }, { note: 'An admin can change these mails under Account.' }];
  return { subject: title, blocks: [title, ...blocks, ...closing] };
}

async function reportMail(
  context: TenantContext,
  { runId, filename, subject, blocks }: MailedReport,
): Promise<Content> {
  const { tenantId } = context;
  const run = await inTenant(context, (db) =>
    db.reportRun.findFirst({ where: { tenantId, id: runId }, select: { pdf: true } }),
  );
  if (!run?.pdf) throw new ServiceError('The report has been deleted', { isFinal: true });
  const attachments = [{ filename, contentType: 'application/pdf', base64: Buffer.from(run.pdf).toString('base64') }];
  return { subject, blocks, attachments };
}

async function advisoryMail({ statement, ...content }: MailedAdvisory): Promise<Content> {
  if (!statement) return content;
  const { name, pdf } = await statementFile(statement);
  return {
    ...content,
    attachments: [{ filename: name, contentType: 'application/pdf', base64: pdf.toString('base64') }],
  };
}

async function through<C extends Connection>(
  context: TenantContext,
  connection: C | undefined,
  send: (connection: C) => Promise<void>,
): Promise<void> {
  if (!connection) throw new ServiceError('The integration has been removed', { isFinal: true });
  if (connection.row.problem)
    throw new ServiceError(`The integration is turned off. ${connection.row.problem}`, { isFinal: true });
  try {
    await send(connection);
  } catch (error) {
    if (error instanceof ServiceError && error.circumstances.isRevoked)
      await shutOut(context, connection.row, error.message);
    throw error;
  }
}

/** Redaction comes last, so that it also holds for what was queued earlier or is sent again. */
function asSeenBy<Stored extends Message>({ runtime, tenantId }: TenantContext, message: Stored): Promise<Stored> {
  return runtime.database.inTenant(tenantId, async (db) => {
    if ('actionId' in message && (await trialEndOf(db)))
      throw new ServiceError('The free trial has finished, so no ticket is opened', { isFinal: true });
    const redact = await redactorOf(db, publicUrlOf(runtime.settings));
    return redact ? { ...redact(message), recipient: message.recipient } : message;
  });
}

async function post(
  context: TenantContext,
  id: string,
  message: Exclude<Message, { channel: 'email' }>,
): Promise<void> {
  if (message.channel === 'ticket') {
    return 'actionId' in message
      ? openAutomaticTicket(context, message.actionId)
      : commentOnTicket(context, message.ticketId, message.passages);
  }
  if (message.channel === 'webhook') {
    const webhook = (await webhooksOf(context)).find(({ row }) => row.id === message.webhookId);
    return through(context, webhook, (connection) => sendWebhook(context, connection, id, message.payload));
  }
  const { channel, digest, connectionId } = message;
  const chat = (await connectionsOf(context, channel)).find(({ row }) => row.id === (connectionId ?? row.id));
  return through(context, chat, (connection) =>
    postToChat(context, channel, connection, { ...digest, footer: `Message ${id}` }),
  );
}

/** Makes one attempt. `id` is the same in every attempt, so that a receiver can tell a repeat. */
export async function sendMessage(
  context: TenantContext,
  id: string,
  stored: Message,
  record: MailRecord,
): Promise<Outcome & { retryAfter?: number }> {
  const envelope = { to: stored.recipient, tenantId: context.tenantId };
  const mail = (content: Content): Promise<Outcome> => {
    const headers = { 'Message-ID': `<${id}@foreshore>`, ...content.headers };
    return sendMail(context.runtime, { ...content, ...envelope, headers }, PATIENCE.ofWorker, record);
  };
  try {
    // A report, an advisory or a ticket shows what the plan allowed when it was written.
    if ('ticketMail' in stored) return await mail(stored.ticketMail);
    if ('advisory' in stored) return await mail(await advisoryMail(stored.advisory));
    if ('report' in stored) return await mail(await reportMail(context, stored.report));
    const message = await asSeenBy(context, stored);
    if (message.channel === 'email') return await mail(digestMail(message.digest));
    await post(context, id, message);
    return { state: 'delivered', problem: null };
  } catch (error) {
    const { isFinal, retryAfter } = error instanceof ServiceError ? error.circumstances : {};
    return { state: isFinal ? 'failed' : 'pending', problem: truncate(storable(messageOf(error)), 500), retryAfter };
  }
}

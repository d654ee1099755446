import { randomUUID } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seconds } from '@foreshore/shared/time';
import { createTransport } from 'nodemailer';

export interface Attachment {
  filename: string;
  content: Buffer;
  contentType: string;
  /** Lets the HTML show it, as `cid:<this>`. */
  cid?: string;
}

export interface Message {
  from: { name: string; address: string };
  to: string;
  replyTo?: string;
  subject: string;
  text: string;
  html: string;
  headers?: Record<string, string>;
  attachments?: Attachment[];
}

/** Nodemailer would otherwise read any file or URL that a message names. */
const CLOSED = { disableFileAccess: true, disableUrlAccess: true };

const TIMEOUTS = { connectionTimeout: seconds(15), greetingTimeout: seconds(15), socketTimeout: seconds(60) };

export async function sendBySmtp(url: string, message: Message): Promise<void> {
  await createTransport({ url, ...TIMEOUTS }).sendMail({ ...message, ...CLOSED });
}

/** Connects and logs in, and sends nothing. */
export async function checkMailServer(url: string): Promise<void> {
  await createTransport({ url, ...TIMEOUTS }).verify();
}

/** Writes the message as an `.eml` file, which any mail program opens. Returns its path. */
export async function writeToFolder(folder: string, message: Message): Promise<string> {
  const composed = await createTransport({ streamTransport: true, buffer: true }).sendMail({ ...message, ...CLOSED });
  const path = join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${randomUUID().slice(0, 8)}`);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(`${path}.part`, composed.message as Buffer, { mode: 0o600 });
  await rename(`${path}.part`, `${path}.eml`);
  return `${path}.eml`;
}

/** Whether the server refused the recipient for good, so that trying again is useless. */
export const isBounce = (error: unknown): boolean =>
  error instanceof Error &&
  Reflect.get(error, 'command') === 'RCPT TO' &&
  Number(Reflect.get(error, 'responseCode')) >= 500;

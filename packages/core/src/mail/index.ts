export { checkMailServer } from '@foreshore/connectors/mail';
export type { Mail, MailBlock, MailItem } from './content.ts';
export { deliverQueuedMail, queueMail, resumeQueuedMail } from './outbox.ts';
export { consoleLink, sendMail } from './send.ts';

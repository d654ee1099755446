export { checkMailServer } from '@foreshore/connectors/mail';
export type { Mail, MailBlock, MailItem } from './content.ts';
export {
  deliverQueuedMail,
  mailNow,
  outboxStatus,
  queueMail,
  queueMailAfter,
  queueMailWith,
  resumeQueuedMail,
} from './outbox.ts';
export { consoleLink, isMailServerUp, type MailRecord, PATIENCE, sendMail } from './send.ts';

export { findingsOf } from './findings.ts';
export { addWebhook, changeWebhook, listWebhooks, removeWebhook, testWebhook } from './manage.ts';
export { matcherOf } from './matching.ts';
export { itemsPerMessage, type Payload, sendWebhook } from './send.ts';
export { type WebhookConnection, webhooksOf } from './store.ts';

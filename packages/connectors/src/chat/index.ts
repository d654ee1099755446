export type { ChatMessage } from './message.ts';
export { exchangeSlackCode, postToSlack, revokeSlackToken, slackAuthorizeUrl, type SlackApp } from './slack.ts';
export { postToTeams } from './teams.ts';

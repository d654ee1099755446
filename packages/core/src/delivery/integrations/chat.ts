import {
  type ChatMessage,
  exchangeSlackCode,
  postToSlack,
  postToTeams,
  type SlackApp,
  slackAuthorizeUrl,
} from '@foreshore/connectors/chat';
import type { TenantContext, Settings } from '@foreshore/runtime';
import { conflict, forbidden, invalid } from '@foreshore/shared/errors';
import { CHANNELS, type ChatSettings, type slackConnection } from '@foreshore/shared/schemas/notifications';
import { storable } from '@foreshore/shared/text';
import { fromNow, minutes } from '@foreshore/shared/time';
import { z } from 'zod';
import { consoleLink } from '../mail/index.ts';
import { saveNotifyConfig } from './notify-config.ts';
import { asUserError, type Connection, connectionOf, type NamedPlace, saveOwn, secretOf } from './store.ts';

type Chat = 'slack' | 'teams';

const POST = { slack: postToSlack, teams: postToTeams };
const STATE_LIFE = minutes(15);

const chatSecret = z.object({ webhookUrl: z.string() });
const signInState = z.object({ tenantId: z.string(), actorId: z.string(), until: z.number() });

function slackAppOf({
  SLACK_CLIENT_ID: clientId,
  SLACK_CLIENT_SECRET: clientSecret,
  SLACK_URL,
}: Settings): SlackApp | undefined {
  return clientId && clientSecret ? { clientId, clientSecret, baseUrl: SLACK_URL.replace(/\/+$/, '') } : undefined;
}

const callbackOf = (settings: Settings): string => consoleLink(settings, '/integrations/slack/oauth/callback');

export const chatChannelOf = ({ settings }: Connection['row']): string =>
  z.object({ channel: z.string() }).parse(settings).channel;

export async function getChat(context: TenantContext, chat: Chat): Promise<ChatSettings | null> {
  const connection = await connectionOf(context, chat);
  return connection ? { ...connection.origin, channel: chatChannelOf(connection.row) } : null;
}

const testMessage = ({ runtime, tenantId, tenantName }: NamedPlace): ChatMessage => ({
  title: `${tenantName}: test message`,
  sections: [],
  url: consoleLink(runtime.settings, '/integrations', { tenant: tenantId }),
  footer: 'Notifications will arrive here.',
});

/** Saves it only once it has taken a test message, so that a wrong URL never replaces one that works. */
async function connect(context: NamedPlace, chat: Chat, channel: string, webhookUrl: string): Promise<void> {
  await POST[chat](context.runtime.network.fetchGuarded, webhookUrl, testMessage(context)).catch(asUserError);
  await saveOwn(context, chat, { settings: { channel: storable(channel) }, secret: { webhookUrl } });
  await saveNotifyConfig(context, chat, { enabled: true, vulns: true });
}

/** Where to send the user to pick a channel. Null when the operator has set up no Slack app. */
export function slackSignInUrl({ runtime: { settings, secrets }, tenantId, actorId }: TenantContext): string | null {
  const app = slackAppOf(settings);
  const state = secrets.seal(JSON.stringify({ tenantId, actorId, until: fromNow(STATE_LIFE).getTime() }));
  return app ? slackAuthorizeUrl(app, callbackOf(settings), state) : null;
}

/** Without this, a link could connect someone's tenant to a stranger's workspace. */
function isOwnState({ runtime, tenantId, actorId }: TenantContext, sealed: string): boolean {
  try {
    const state = signInState.parse(JSON.parse(runtime.secrets.unseal(sealed)));
    return state.tenantId === tenantId && state.actorId === actorId && state.until > Date.now();
  } catch {
    return false;
  }
}

export async function connectSlack(
  context: NamedPlace,
  { webhookUrl, oauth2Code, redirectUri, state = '' }: z.output<typeof slackConnection>,
): Promise<void> {
  if (webhookUrl) return connect(context, 'slack', new URL(webhookUrl).host, webhookUrl);
  const { settings, network } = context.runtime;
  const app = slackAppOf(settings);
  if (!oauth2Code) throw invalid('webhookUrl', 'Give a webhook URL, or the code from Slack.');
  if (!app) throw conflict('The operator has set up no Slack app. Paste a webhook URL instead.');
  if (!isOwnState(context, state))
    throw forbidden('This sign-in at Slack was not started here, or has expired. Start it again.');
  const chosen = await exchangeSlackCode(
    network.fetchTrusted,
    app,
    oauth2Code,
    redirectUri ?? callbackOf(settings),
  ).catch(asUserError);
  await connect(context, 'slack', chosen.channel, chosen.webhookUrl);
}

export const connectTeams = (context: NamedPlace, webhookUrl: string): Promise<void> =>
  connect(context, 'teams', new URL(webhookUrl).host, webhookUrl);

export const postToChat = (
  context: TenantContext,
  chat: Chat,
  { row }: Connection,
  message: ChatMessage,
): Promise<void> =>
  POST[chat](context.runtime.network.fetchGuarded, chatSecret.parse(secretOf(context, row)).webhookUrl, message);

export async function testChat(context: NamedPlace, chat: Chat): Promise<void> {
  const connection = await connectionOf(context, chat);
  if (!connection) throw conflict(`${CHANNELS[chat]} is not connected.`);
  await postToChat(context, chat, connection, testMessage(context)).catch(asUserError);
}

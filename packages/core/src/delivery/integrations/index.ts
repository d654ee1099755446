export { chatChannelOf, connectSlack, connectTeams, getChat, postToChat, slackSignInUrl, testChat } from './chat.ts';
export {
  checkRecipients,
  getNotifyConfig,
  providerNotifyConfig,
  resetNotifyConfig,
  saveNotifyConfig,
} from './notify-config.ts';
export {
  asUserError,
  type Connection,
  connectionOf,
  connectionsOf,
  type NamedPlace,
  removeOwn,
  saveOwn,
  secretOf,
  setShared,
  shutOut,
} from './store.ts';

export { userOfApiKey } from './api-keys.ts';
export { identify } from './identity.ts';
export { endSession, logIn, renewSession, SESSION_IDLE_LIMIT } from './sessions.ts';
export { isFirstSignUp, setupToken, signUp } from './sign-up.ts';

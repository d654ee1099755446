export const ROLES = ['admin', 'editor', 'viewer'] as const;

/** What a call came with. A limited key expires, or works in one tenant only. */
export const CREDENTIALS = ['login', 'key', 'limitedKey', 'readOnlyKey'] as const;

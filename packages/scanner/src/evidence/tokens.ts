/**
 * Credentials that can be told by their form alone. The first group of each pattern is the part that names the issuer,
 * which stays visible. Keys that are meant to be public, such as Stripe's `pk_` or a Google Maps key, are left out.
 */
export const TOKEN_FORMS = {
  privateKey:
    /(-----BEGIN (?:[A-Z]{2,9} )?PRIVATE KEY(?: BLOCK)?-----)(?=(?:\s|\\[rn]){0,8}[\w+/:, -]{20})(?:[^-"'<]|-(?!----))+/g,
  aws: /\b(AKIA)(?![A-Z2-7]{9}EXAMPLE)[A-Z2-7]{16}\b/g,
  azureStorage: /\b(AccountKey=)[A-Za-z0-9+/]{86}==/g,
  googleOauth: /\b(GOCSPX-)[\w-]{28}(?![\w-])/g,
  digitalOcean: /\b(do[por]_v1_)[a-f0-9]{64}\b/g,
  github: /\b(gh[pousr]_(?=[A-Za-z0-9]{36}\b)|github_pat_(?=\w{82}\b))\w+/g,
  gitlab: /\b(glpat-)[\w.-]{20,300}/g,
  npm: /\b(npm_)[A-Za-z0-9]{36}\b/g,
  slack:
    /\b(xox[abpr]-(?=\d{8})|hooks\.slack\.com\/services\/(?=T[A-Z0-9]{8,12}\/B[A-Z0-9]{8,12}\/\w{24}))[\w/-]{20,200}/g,
  stripe: /\b([sr]k_live_)[A-Za-z0-9]{24,250}/g,
  sendgrid: /\b(SG\.)[\w-]{22}\.[\w-]{43}(?![\w-])/g,
  shopify: /\b(shp(?:at|ca|pa|ss)_)[a-fA-F0-9]{32}\b/g,
  languageModel: /\b(sk-(?:proj|svcacct|ant-api\d\d)-)[\w-]{80,300}/g,
  databaseUrl:
    /\b((?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|rediss?|amqps?):\/\/[\w.-]{0,64}:)(?!(?:password|pass|secret)@)[^\s@/"'<>${}*]{4,200}(?=@(?!localhost\b|127\.))/g,
} satisfies Record<string, RegExp>;

export type TokenKind = keyof typeof TOKEN_FORMS;

export interface TokenSighting {
  kind: TokenKind;
  /** The visible start of the token. */
  prefix: string;
}

/** The first credential of each kind in a text. */
export function findTokens(text: string): TokenSighting[] {
  return (Object.keys(TOKEN_FORMS) as TokenKind[]).flatMap((kind) => {
    // A search is quicker than a match that finds nothing.
    const [first] = text.search(TOKEN_FORMS[kind]) === -1 ? [] : text.matchAll(TOKEN_FORMS[kind]);
    return first ? [{ kind, prefix: first[1] ?? '' }] : [];
  });
}

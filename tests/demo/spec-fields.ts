/** `a b{c d}` stands for `a`, `b.c` and `b.d`. Lists are looked through. */
export function pathsOf(text: string): string[] {
  const parents: string[] = [];
  return (text.match(/\w+\{?|\}/g) ?? []).flatMap((word) => {
    if (word === '}') parents.pop();
    else if (word.endsWith('{')) parents.push(word.slice(0, -1));
    else return [[...parents, word].join('.')];
    return [];
  });
}

const RATINGS = '{info low medium high critical}';
const WHOIS_CONTACT = '{name organization street city state postalCode country countryCode telephone fax email}';
const NETWORK_CONTACT = '{id person role phone email country city address}';
const each = (names, fields) => names.replaceAll(/\w+/g, `$&${fields}`);

const ASSETS = ['/assets?withMeta=true&size=1000', '/assets?withMeta=true&isRootCandidate=true'];
const metadata = (kind, fields) => ({ from: ASSETS, fields: `metadata{${kind}{${fields}}}` });

/**
 * The entities that a client of the API may count on, with the replies that hold them. `{id}` stands for each row of
 * the list before it, and `{root}` for the main root asset.
 */
export const ENTITIES = {
  'Auth data': {
    from: ['login'],
    fields: `id email email_domain stripe_key api_key is_demo service_user auth_token created_at analytics_enabled
      user_group_id master{email} proposal tfa_id`,
  },
  'User settings': {
    from: ['/user-settings'],
    fields: 'styleConfig isTrafficMonitoringEnabled isIocDbIntegrationEnabled accessLevel',
  },
  Asset: {
    from: ASSETS,
    fields: `id type value tags{id name isSystem} scanMode isRoot isRootCandidate isFalsePositive isScannable
      rootVerificationStatus rootVerification{file{name content} dnsRecord} lastActiveAt lastScannedAt lastSeenAt createdAt
      totalScans confidence foundOnPages directVulnerabilitiesCount vulnerabilityStats${RATINGS}
      rootVulnerabilityStats${RATINGS} descendantsCount directAndDerivedSubdomainsCount rootAsset locked comment`,
  },
  'DNS record': metadata('dns', 'name type content ttl lastSeenAt'),
  'Traffic metadata': metadata('traffic', 'isWafOrCdn'),
  Screenshot: metadata('screenshot', 'id'),
  Port: metadata('port', 'protocol isOpen deviceType os product version extraInfo{server data}'),
  WHOIS: metadata(
    'whoisRecord',
    `whoisServer createdDate updatedDate expiresDate createdDateNormalized expiresDateNormalized estimatedDomainAge
     contactEmail registrarName registrarIANAID status nameServers registryData dataError
     ${each('registrant administrativeContact technicalContact billingContact', WHOIS_CONTACT)}`,
  ),
  'SSL certificate': metadata(
    'sslCertificate',
    `notValidBefore notValidAfter revocationStatus crlRevocationStatus ocspRevocationStatus serialNumber subject issuer
     signatureAlgorithm sha1Hash pinSha256 alternativeNames commonNames crlURIs ocspURIs PEM chain status`,
  ),
  'SSL connection': metadata(
    'sslConnection',
    `protocols cipherSuites renegotiationSupport sessionResumption compression namedGroups sessionTickets ocspStapling
     ocspStaplingStatus npnProtocols alpnProtocols supportsRc4 supportsAead supportsCbc sniRequired zeroRtt`,
  ),
  GeoIP: metadata(
    'geoip',
    'country region city postalCode lat lng timezone geonameID asn asName asRoute asDomain asType isp connectionType',
  ),
  Subnetwork: metadata(
    'subnetwork',
    `inetnum inetnumFirstString inetnumLastString parent source netname nethandle modified country city address
     org{org name email phone country city address postalCode} as{asn name route domain type}
     ${each('abuseContact adminContact techContact', NETWORK_CONTACT)}
     ${each('mntBy mntLower mntDomains mntRoutes', '{mntner email}')}`,
  ),
  'Map point': { from: ['/map?includeRootAsset=true'], fields: 'assetId assetValue lat lng city country rootAsset' },
  Graph: {
    from: ['/assets/{root}/trace-discovery-forward'],
    fields: 'nodes{id type isRoot isScannable directVulnerabilitiesCount value} edges{from to name}',
  },
  'Scan progress': {
    from: ['/progress/{root}'],
    fields: 'assetAddedAt scanEnabledAt scanStartedAt assetsFoundAt vulnsFoundAt',
  },
  'Scanner config': { from: ['/scan-cfg/global'], fields: 'scanMode' },
  'Issue in a list': { from: ['/vulnerabilities'], fields: 'id name kev' },
  Issue: {
    from: ['/vulnerabilities/{id}'],
    fields: `id name alertId description references solution targets evidence status{id name}
      severity{rating score version} kev{vulnerability added action{due name}} epss{score percentile} cve{id url}
      cwes{id url} euvd{id url} isPossiblyFixed createdAt lastSeenAt asset{tags type rootAsset} jiraIssueUrl
      requests{requestMethod requestURL requestTimestamp roundTripTime requestHeaders responseHeaders requestBody
        responseBody cookieParams}`,
  },
  Technology: {
    from: ['/techs?size=1000'],
    fields: `id name version description website nvdLink nvdData categories{id name} discoveryMethod assetsCount
      vulnerabilitiesCount supported createdAt lastSeenAt`,
  },
  'Audit log entry': { from: ['/audit-log'], fields: 'messageId action isSystem asset timestamp level' },
  'Traffic record': {
    from: ['/traffic?size=1000', '/traffic/malicious'],
    fields: `totalHits srcIp srcPort dstIp dstPort direction protocol threatType firstSeen lastSeen
      malwareData{malware malwarePrintable malwareAlias confidenceLevel reference tags sources}`,
  },
  'IoC record': {
    from: ['/ioc-db'],
    fields: 'assetId assetValue threatTypes sources derivedFrom{domain source} firstSeen lastSeen',
  },
  Subscription: {
    from: ['/v2/subscription'],
    fields: `subscription_id price price_desc plan_desc proposal trial archived archived_at cancelled charge_at refill_at
      state{name color credits_available}`,
  },
  'Subscription status': {
    from: ['/v2/subscription/status'],
    fields: 'isTrial isPaid isAddedByAdmin isSubscriptionActive isSubscriptionExpired trialAssetsLimit',
  },
  Proposal: { from: ['/proposal'], fields: 'name proposal_type{name} key price plan_id' },
  'Price list': {
    from: ['/market_pricing/11'],
    fields: `plan_schema{${each('monthly yearly', '{price_list{key value}}')}}`,
  },
  Payment: {
    from: ['/v2/payment'],
    fields: 'payment_id created_at amount payment_method state{name color reason} invoice{id}',
  },
  'Notification config': { from: ['/notify/cfg'], fields: 'channel enabled vulns scanner minVulnRating' },
  'Slack integration': { from: ['/slack-settings'], fields: 'channel' },
  'Jira settings': { from: ['/jira-settings'], fields: 'url username apiToken projectKey issueType' },
  Report: {
    from: ['/reports/{id}'],
    fields: `id name type{id name} params{filter} status{running completed errors} scanned updated
      output{all_vuln_list all_vuln_stats all_vuln_stats_target}`,
  },
  Member: { from: ['/v2/children'], fields: 'id email username approved accessLevel last_login created_at' },
  Group: { from: ['/groups'], fields: 'id name assets{id value includeChildren isRoot} members{id email}' },
  'Two-factor set-up': { from: ['two-factor'], fields: 'tfa_id tfa_secret tfa_uri' },
  'Email confirmation': { from: ['/account'], fields: 'confirmed' },
  'Contact message': { from: ['/operator/messages'], fields: 'channel message email' },
  'Cloud credentials': {
    from: [],
    fields: 'roleArn externalID tenantID subscriptionID clientID clientSecret key apiKey',
  },
  'Sign-up': { from: [], fields: 'user_details' },
  'Style config': { from: ['/style-cfg'], fields: 'isActive logo' },
  ...Object.fromEntries(
    `root-asset-names vulnerable-asset-names ssl-certificate-statuses tech-categories audit-actions discovery-methods
     traffic-directions threat-types net-protocols ioc-db-sources`
      .split(/\s+/)
      .map((name) => [`Dictionary ${name}`, { from: [`/dictionaries/${name}`], fields: 'id name' }]),
  ),
};

const because = (reason, entity, fields) =>
  Object.fromEntries(pathsOf(fields).map((path) => [`${entity}: ${path}`, reason]));

/** Each field that the demo leaves empty, and why. One that is filled after all fails the test too. */
export const NOT_FILLED = {
  ...because('It belongs to a request, and no reply repeats it.', 'Sign-up', 'user_details'),
  ...because(
    'It belongs to a request, and secrets are never sent back.',
    'Cloud credentials',
    ENTITIES['Cloud credentials'].fields,
  ),
  ...because('Secrets are never sent back.', 'Jira settings', 'apiToken'),
  ...because('The demo has no payment provider. The billing tests cover it.', 'Auth data', 'stripe_key proposal'),
  ...because('A proposal needs a payment provider. The billing tests cover it.', 'Proposal', ENTITIES.Proposal.fields),
  ...because("The demo's one payment, a bank transfer, did not fail.", 'Payment', 'state{reason}'),
  ...because('Checks only read, so their HTTP requests have no body.', 'Issue', 'requests{requestBody}'),
  ...because("None of the demo's reports fails.", 'Report', 'status{errors}'),
  ...because("The demo's servers are Node's, which has dropped NPN.", 'SSL connection', 'npnProtocols'),
  ...because("None of the demo's servers staples. The TLS tests cover it.", 'SSL connection', 'ocspStaplingStatus'),
  ...because(
    "The demo's one plan was paid by bank transfer, and has not ended.",
    'Subscription',
    'archived_at charge_at',
  ),
  ...because("ThreatFox's stand-in gives no aliases.", 'Traffic record', 'malwareData{malwareAlias}'),
  ...because("The demo keeps the product's own look.", 'Style config', 'logo'),
};

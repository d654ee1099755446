-- A ticket may be in any tracker, so its site and key can no longer be read from its URL.
ALTER TABLE "tickets" RENAME COLUMN "jira_id" TO "remote_id";
ALTER TABLE "tickets" ADD COLUMN "site" TEXT, ADD COLUMN "key" TEXT;

UPDATE tickets SET site = 'jira ' || substring(url FROM '^(.*)/browse/'), key = substring(url FROM '[^/]*$')
WHERE url IS NOT NULL;

UPDATE integrations SET kind = 'tracker', settings = jsonb_build_object(
  'tracker', 'jira',
  'site', 'jira ' || (settings ->> 'url'),
  'login', jsonb_build_object('url', settings -> 'url', 'username', settings -> 'username', 'apiUrl', settings -> 'apiUrl'),
  'options', (
    SELECT coalesce(jsonb_object_agg(key, jsonb_build_object('id', value, 'name', value)), '{}')
    FROM jsonb_each_text(settings) WHERE key IN ('projectKey', 'issueType') AND value IS NOT NULL),
  'automatic', settings -> 'automatic',
  'fieldDefaults', settings -> 'fieldDefaults')
WHERE kind = 'jira';

UPDATE deliveries SET message = message || '{"channel": "ticket"}' WHERE message ->> 'channel' = 'jira';

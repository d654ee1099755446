-- AlterTable
ALTER TABLE "staff" ADD COLUMN     "digest_sent_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "gets_digest" BOOLEAN NOT NULL DEFAULT true;

-- CreateTable
CREATE TABLE "comments" (
    "id" BIGSERIAL NOT NULL,
    "tenant_id" UUID NOT NULL,
    "issue_id" UUID NOT NULL,
    "author_id" UUID,
    "text" TEXT NOT NULL,
    "mentions" UUID[] DEFAULT ARRAY[]::UUID[],
    "is_by_staff" BOOLEAN NOT NULL,
    "is_internal" BOOLEAN NOT NULL,
    "is_removed" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "comments_pkey" PRIMARY KEY ("tenant_id","issue_id","id")
);

-- CreateTable
CREATE TABLE "personal_notices" (
    "id" BIGSERIAL NOT NULL,
    "tenant_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "actor_id" UUID,
    "comment_id" BIGINT,
    "issue_id" UUID NOT NULL,
    "issues_count" INTEGER NOT NULL,

    CONSTRAINT "personal_notices_pkey" PRIMARY KEY ("tenant_id","id")
);

-- CreateTable
CREATE TABLE "snoozes" (
    "tenant_id" UUID NOT NULL,
    "action_id" TEXT NOT NULL,
    "is_internal" BOOLEAN NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "issues_count" INTEGER NOT NULL,
    "kev_count" INTEGER NOT NULL,
    "score" DOUBLE PRECISION NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "snoozes_pkey" PRIMARY KEY ("tenant_id","action_id","is_internal")
);

-- CreateIndex
CREATE INDEX "comments_tenant_id_id_idx" ON "comments"("tenant_id", "id");

-- AddForeignKey
ALTER TABLE "comments" ADD CONSTRAINT "comments_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "personal_notices" ADD CONSTRAINT "personal_notices_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "snoozes" ADD CONSTRAINT "snoozes_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CALL isolate_by_tenant('comments');
CALL isolate_by_tenant('personal_notices');
CALL isolate_by_tenant('snoozes');

CREATE FUNCTION acts_for_staff() RETURNS boolean LANGUAGE sql STABLE
AS $$ SELECT EXISTS (
  SELECT FROM memberships
  WHERE tenant_id = current_tenant() AND user_id = nullif(current_setting('foreshore.actor_id', true), '')::uuid AND is_staff AND approved) $$;

CREATE POLICY only_staff_see_internal ON comments AS RESTRICTIVE USING (NOT is_internal OR (SELECT acts_for_staff()));
CREATE POLICY only_staff_see_internal ON snoozes AS RESTRICTIVE USING (NOT is_internal OR (SELECT acts_for_staff()));

-- Every note becomes a comment. It is internal if its author is on the provider's staff in that tenant, or was and has left.
-- A note whose author is not known is internal wherever staff have worked.
WITH staff_seen AS (
  SELECT DISTINCT tenant_id, data ->> 'email' AS email FROM events WHERE action IN ('staff-added', 'staff-removed')
  UNION
  SELECT tenant_id, email FROM memberships JOIN users ON users.id = user_id WHERE is_staff
), written AS (
  SELECT tenant_id, issue_id, actor_id, data ->> 'note' AS text, created_at, id AS event_id FROM events
  WHERE issue_id IS NOT NULL AND data ->> 'note' <> ''
), notes AS (
  SELECT w.*, i.id IS NOT NULL AND i.note IS NULL OR EXISTS (
           SELECT FROM events WHERE tenant_id = w.tenant_id AND issue_id = w.issue_id AND id > w.event_id
             AND action = 'issue-note-changed' AND coalesce(data ->> 'note', '') = '') AS is_removed
  FROM written w LEFT JOIN issues i ON i.tenant_id = w.tenant_id AND i.id = w.issue_id
  UNION ALL
  SELECT tenant_id, id, NULL, note, now(), NULL, false FROM issues i
  WHERE note <> '' AND NOT EXISTS (SELECT FROM written WHERE tenant_id = i.tenant_id AND issue_id = i.id AND text = i.note)
), authors AS (
  SELECT a.tenant_id, a.actor_id, coalesce(m.is_staff, EXISTS (
           SELECT FROM staff_seen s WHERE s.tenant_id = a.tenant_id AND (u.email IS NULL OR s.email = u.email))) AS is_staff
  FROM (SELECT DISTINCT tenant_id, actor_id FROM notes) a
  LEFT JOIN memberships m ON m.tenant_id = a.tenant_id AND m.user_id = a.actor_id
  LEFT JOIN users u ON u.id = a.actor_id
)
INSERT INTO comments (id, tenant_id, issue_id, author_id, text, is_by_staff, is_internal, is_removed, created_at)
SELECT dense_rank() OVER (ORDER BY n.created_at, n.tenant_id, n.actor_id, n.text), n.tenant_id, n.issue_id, n.actor_id, n.text,
       a.is_staff, a.is_staff, n.is_removed, n.created_at
FROM notes n JOIN authors a ON a.tenant_id = n.tenant_id AND a.actor_id IS NOT DISTINCT FROM n.actor_id
ON CONFLICT DO NOTHING;

SELECT setval('comments_id_seq', max(id)) FROM comments;

UPDATE events
SET data = data - 'note',
    action = CASE WHEN action = 'issue-note-changed' AND data ->> 'note' <> '' THEN 'issue-commented' ELSE action END
WHERE issue_id IS NOT NULL AND data ? 'note';

ALTER TABLE "issues" DROP COLUMN "note";

-- A tenant's admins read its audit log, so an internal comment is entered in the operator's.
CREATE FUNCTION log_internal_comments() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  INSERT INTO operator_events (actor_id, origin, action, data)
  SELECT author_id, nullif(current_setting('foreshore.origin', true), '')::jsonb, 'internal-comment-written',
         jsonb_build_object('tenant', t.name, 'issues', count(*))
  FROM written JOIN tenants t ON t.id = tenant_id WHERE is_internal GROUP BY author_id, t.id;
  RETURN NULL;
END $$;

CREATE TRIGGER log_internal_comments AFTER INSERT ON comments REFERENCING NEW TABLE AS written
FOR EACH STATEMENT EXECUTE FUNCTION log_internal_comments();

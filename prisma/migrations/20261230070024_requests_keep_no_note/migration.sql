-- The note of a request is a comment on its issue.
ALTER TABLE "risk_requests" DROP COLUMN "note";

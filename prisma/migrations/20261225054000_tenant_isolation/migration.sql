-- Tenant transactions run as this role. It owns nothing, so row-level security applies to it.
-- Roles span a Postgres server: an administrator may have made and granted it already.
DO $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'foreshore_tenant') THEN
    CREATE ROLE foreshore_tenant NOLOGIN;
  END IF;
  IF NOT EXISTS (
    SELECT FROM pg_auth_members
    WHERE roleid = 'foreshore_tenant'::regrole AND member = (SELECT oid FROM pg_roles WHERE rolname = current_user)
      AND coalesce((to_jsonb(pg_auth_members) ->> 'set_option')::boolean, true)
  ) THEN
    GRANT foreshore_tenant TO CURRENT_USER;
  END IF;
EXCEPTION WHEN insufficient_privilege THEN
  RAISE 'ask an administrator to run: CREATE ROLE foreshore_tenant NOLOGIN; GRANT foreshore_tenant TO %', quote_ident(current_user);
END $$;

GRANT USAGE ON SCHEMA public TO foreshore_tenant;
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT USAGE ON SEQUENCES TO foreshore_tenant;

-- Null when no tenant is set, which matches no row.
CREATE FUNCTION current_tenant() RETURNS uuid LANGUAGE sql STABLE PARALLEL SAFE
AS $$ SELECT nullif(current_setting('foreshore.tenant_id', true), '')::uuid $$;

CREATE PROCEDURE isolate_by_tenant(target regclass, tenant_column name DEFAULT 'tenant_id') LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', target);
  EXECUTE format('CREATE POLICY tenant_isolation ON %s USING (%I = (SELECT current_tenant()))', target, tenant_column);
  EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON %s TO foreshore_tenant', target);
END $$;

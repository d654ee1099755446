-- By default a table is analysed after a tenth of it has changed. A new tenant can be large and still less than that, and
-- until then the planner expects it to have one row.
ALTER TABLE assets SET (autovacuum_analyze_scale_factor = 0.01);
ALTER TABLE links SET (autovacuum_analyze_scale_factor = 0.01);
ALTER TABLE tasks SET (autovacuum_analyze_scale_factor = 0.01);
ALTER TABLE issues SET (autovacuum_analyze_scale_factor = 0.01);

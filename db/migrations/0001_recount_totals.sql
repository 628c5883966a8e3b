-- Totals gained pass rates and the partial mark. They are a cache, and are counted anew when they are next read.
UPDATE "jobs" SET "totals" = NULL, "listed_figures" = NULL, "totals_revision" = NULL;--> statement-breakpoint
DELETE FROM "job_cache";

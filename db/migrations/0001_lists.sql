CREATE TABLE "job_cache" (
	"job_id" text collate "C" NOT NULL,
	"name" text NOT NULL,
	"version" text NOT NULL,
	"value" text NOT NULL,
	CONSTRAINT "job_cache_job_id_name_pk" PRIMARY KEY("job_id","name")
);
--> statement-breakpoint
CREATE TABLE "awaited_reviews" (
	"job_id" text collate "C" NOT NULL,
	"trial_id" text collate "C" NOT NULL,
	"verifier_name" text NOT NULL,
	"since" timestamp with time zone,
	CONSTRAINT "awaited_reviews_trial_id_verifier_name_pk" PRIMARY KEY("trial_id","verifier_name")
);
--> statement-breakpoint
DROP INDEX "events_by_trial";--> statement-breakpoint
DROP INDEX "events_awaiting_review";--> statement-breakpoint
DROP INDEX "trials_awaiting_review";--> statement-breakpoint
DROP INDEX "verifier_results_succeeded";--> statement-breakpoint
DROP INDEX "verifier_results_failed";--> statement-breakpoint
DROP INDEX "jobs_by_age";--> statement-breakpoint
ALTER TABLE "execution_keys" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "log_chunks" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "published_jobs" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "declines" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "queued_runs" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "seats" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "seats" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "artifacts" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "audit_results" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "audit_results" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "audits" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "claims" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "deleted_jobs" ALTER COLUMN "id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "events" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "events" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "executions" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "jobs" ALTER COLUMN "id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "records" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "reviews" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "tasks" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "tasks" ALTER COLUMN "content_hash" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "trials" ALTER COLUMN "id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "trials" ALTER COLUMN "job_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "verifier_results" ALTER COLUMN "trial_id" SET DATA TYPE text collate "C";--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "search_text" text;--> statement-breakpoint
UPDATE "jobs" SET "search_text" = lower(concat_ws(' ', "name", array_to_string("tags", ' '), (SELECT string_agg(concat_ws(' ', a->>'name', a->>'model'), ' ') FROM json_array_elements(regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->'agents') a), regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->'git'->>'branch'));--> statement-breakpoint
ALTER TABLE "jobs" ALTER COLUMN "search_text" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "source" text;--> statement-breakpoint
UPDATE "jobs" SET "source" = coalesce(regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->'origin'->>'format', 'Trialbook');--> statement-breakpoint
ALTER TABLE "jobs" ALTER COLUMN "source" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "git_commit" text;--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "linked_job_id" text collate "C";--> statement-breakpoint
ALTER TABLE "jobs" ADD COLUMN "listed_figures" text;--> statement-breakpoint
ALTER TABLE "records" ADD COLUMN "job_id" text collate "C";--> statement-breakpoint
UPDATE "records" SET "job_id" = (SELECT "job_id" FROM "trials" WHERE "id" = "trial_id");--> statement-breakpoint
ALTER TABLE "records" ALTER COLUMN "job_id" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "pin" text;--> statement-breakpoint
UPDATE "tasks" SET "pin" = regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->>'pin';--> statement-breakpoint
ALTER TABLE "tasks" ALTER COLUMN "pin" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "tasks" ADD COLUMN "verifiers" text[];--> statement-breakpoint
UPDATE "tasks" SET "verifiers" = array(SELECT json_array_elements_text(regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->'verifiers'));--> statement-breakpoint
ALTER TABLE "tasks" ALTER COLUMN "verifiers" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "trials" ADD COLUMN "listed_cost" double precision;--> statement-breakpoint
ALTER TABLE "trials" ADD COLUMN "failed_verifiers" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "verifier_results" ADD COLUMN "job_id" text collate "C";--> statement-breakpoint
UPDATE "verifier_results" SET "job_id" = (SELECT "job_id" FROM "trials" WHERE "id" = "trial_id");--> statement-breakpoint
ALTER TABLE "verifier_results" ALTER COLUMN "job_id" SET NOT NULL;--> statement-breakpoint
ALTER TABLE "job_cache" ADD CONSTRAINT "job_cache_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "awaited_reviews" ADD CONSTRAINT "awaited_reviews_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "awaited_reviews" ADD CONSTRAINT "awaited_reviews_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "awaited_reviews_by_job" ON "awaited_reviews" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "events_provisioning" ON "events" USING btree ("trial_id") WHERE "events"."type" = 'provisioning';--> statement-breakpoint
CREATE INDEX "jobs_by_link" ON "jobs" USING btree ("linked_job_id");--> statement-breakpoint
CREATE INDEX "records_by_job" ON "records" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "tasks_by_pin" ON "tasks" USING btree ("content_hash");--> statement-breakpoint
CREATE INDEX "verifier_results_by_job" ON "verifier_results" USING btree ("job_id","verifier_name","status");--> statement-breakpoint
CREATE INDEX "jobs_by_age" ON "jobs" USING btree ("project_id","created_at","id");--> statement-breakpoint
UPDATE "jobs" SET "totals_revision" = NULL, "git_commit" = regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->'git'->>'commit', "linked_job_id" = regexp_replace("plan", '\\u(0000|d[89a-f]..)', '\\ufffd', 'g')::json->'link'->>'job_id';--> statement-breakpoint
UPDATE "trials" t SET "listed_cost" = coalesce("spend"::json->'selected'->>'cost_usd', "spend"::json->'selected'->>'estimated_cost_usd')::float8, "failed_verifiers" = array(SELECT "verifier_name" FROM "verifier_results" r WHERE r."trial_id" = t."id" AND r."execution_id" = t."executions" - 1 AND NOT r."passed" AND t."verdict" IS NOT NULL ORDER BY r."position");--> statement-breakpoint
INSERT INTO "awaited_reviews" SELECT t."job_id", t."id", r."verifier_name", NULL FROM "trials" t JOIN "verifier_results" r ON r."trial_id" = t."id" AND r."execution_id" = t."executions" - 1 WHERE t."status" = 'awaiting_review' AND r."status" = 'awaiting_review' UNION ALL SELECT "job_id", "trial_id", "verifier_name", "requested_at" FROM "audit_results" WHERE "status" = 'awaiting_review';

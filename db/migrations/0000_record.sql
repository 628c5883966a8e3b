CREATE TABLE "accounts" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"user_id" text NOT NULL,
	"account_id" text NOT NULL,
	"provider_id" text NOT NULL,
	"password" text,
	"access_token" text,
	"refresh_token" text,
	"id_token" text,
	"access_token_expires_at" timestamp with time zone,
	"refresh_token_expires_at" timestamp with time zone,
	"scope" text
);
--> statement-breakpoint
CREATE TABLE "sessions" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"user_id" text NOT NULL,
	"token" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	"ip_address" text,
	"user_agent" text,
	CONSTRAINT "sessions_token_unique" UNIQUE("token")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"name" text NOT NULL,
	"email" text NOT NULL,
	"email_verified" boolean NOT NULL,
	"image" text,
	CONSTRAINT "users_email_unique" UNIQUE("email")
);
--> statement-breakpoint
CREATE TABLE "verifications" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone NOT NULL,
	"updated_at" timestamp with time zone NOT NULL,
	"identifier" text NOT NULL,
	"value" text NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "execution_keys" (
	"trial_id" text collate "C" NOT NULL,
	"execution_id" integer NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "execution_keys_trial_id_execution_id_pk" PRIMARY KEY("trial_id","execution_id"),
	CONSTRAINT "execution_keys_trial_id_key_unique" UNIQUE("trial_id","key")
);
--> statement-breakpoint
CREATE TABLE "log_chunks" (
	"trial_id" text collate "C" NOT NULL,
	"execution_id" integer NOT NULL,
	"file" text NOT NULL,
	"first_line" integer NOT NULL,
	"chunk" text NOT NULL,
	CONSTRAINT "log_chunks_trial_id_execution_id_file_first_line_pk" PRIMARY KEY("trial_id","execution_id","file","first_line")
);
--> statement-breakpoint
CREATE TABLE "published_jobs" (
	"job_id" text collate "C" PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "declines" (
	"job_id" text collate "C" NOT NULL,
	"worker_id" text NOT NULL,
	"reason" text NOT NULL,
	CONSTRAINT "declines_job_id_worker_id_pk" PRIMARY KEY("job_id","worker_id")
);
--> statement-breakpoint
CREATE TABLE "queued_runs" (
	"job_id" text collate "C" PRIMARY KEY NOT NULL,
	"request" text NOT NULL,
	"spent" text NOT NULL,
	"halt" text
);
--> statement-breakpoint
CREATE TABLE "seats" (
	"job_id" text collate "C" NOT NULL,
	"number" integer NOT NULL,
	"ticket" uuid NOT NULL,
	"trial_id" text collate "C",
	"worker_id" text,
	"retries_left" integer NOT NULL,
	"losses" integer NOT NULL,
	"alone" boolean NOT NULL,
	"model_free" boolean NOT NULL,
	CONSTRAINT "seats_job_id_number_pk" PRIMARY KEY("job_id","number")
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" text PRIMARY KEY NOT NULL,
	"host" text NOT NULL,
	"pid" integer NOT NULL,
	"concurrency" integer NOT NULL,
	"draining" boolean NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"heartbeat_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "artifacts" (
	"trial_id" text collate "C" NOT NULL,
	"execution_id" integer NOT NULL,
	"path" text NOT NULL,
	"role" text NOT NULL,
	"media_type" text NOT NULL,
	"sha256" text NOT NULL,
	"size" bigint NOT NULL,
	CONSTRAINT "artifacts_trial_id_execution_id_path_pk" PRIMARY KEY("trial_id","execution_id","path")
);
--> statement-breakpoint
CREATE TABLE "deleted_jobs" (
	"id" text collate "C" PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "events" (
	"job_id" text collate "C" NOT NULL,
	"sequence" bigint GENERATED ALWAYS AS IDENTITY (sequence name "events_sequence_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"timestamp" timestamp with time zone,
	"type" text NOT NULL,
	"status" text NOT NULL,
	"trial_id" text collate "C",
	"execution_id" integer,
	"message" text NOT NULL,
	"data" text NOT NULL,
	CONSTRAINT "events_job_id_sequence_pk" PRIMARY KEY("job_id","sequence")
);
--> statement-breakpoint
CREATE TABLE "executions" (
	"trial_id" text collate "C" NOT NULL,
	"execution_id" integer NOT NULL,
	"job_id" text collate "C" NOT NULL,
	"result" text NOT NULL,
	"receipt" text NOT NULL,
	"search_text" text DEFAULT '' NOT NULL,
	CONSTRAINT "executions_trial_id_execution_id_pk" PRIMARY KEY("trial_id","execution_id")
);
--> statement-breakpoint
CREATE TABLE "job_cache" (
	"job_id" text collate "C" NOT NULL,
	"name" text NOT NULL,
	"version" text NOT NULL,
	"value" text NOT NULL,
	CONSTRAINT "job_cache_job_id_name_pk" PRIMARY KEY("job_id","name")
);
--> statement-breakpoint
CREATE TABLE "jobs" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"tags" text[] DEFAULT '{}' NOT NULL,
	"archived" boolean DEFAULT false NOT NULL,
	"plan" text NOT NULL,
	"search_text" text NOT NULL,
	"source" text NOT NULL,
	"git_commit" text,
	"linked_job_id" text collate "C",
	"created_at" timestamp with time zone NOT NULL,
	"run" integer DEFAULT 0 NOT NULL,
	"heartbeat_at" timestamp with time zone,
	"runner" text,
	"queued" boolean DEFAULT false NOT NULL,
	"ending" text,
	"ending_reason" text,
	"finished_at" timestamp with time zone,
	"revision" integer DEFAULT 0 NOT NULL,
	"totals" text,
	"listed_figures" text,
	"totals_revision" integer,
	"folder_cursor" bigint
);
--> statement-breakpoint
CREATE TABLE "records" (
	"trial_id" text collate "C" NOT NULL,
	"execution_id" integer NOT NULL,
	"job_id" text collate "C" NOT NULL,
	"sequence" integer NOT NULL,
	"kind" text NOT NULL,
	"turn" integer,
	"body" text NOT NULL,
	"search_text" text DEFAULT '' NOT NULL,
	"has_error" boolean DEFAULT false NOT NULL,
	"reward" double precision,
	CONSTRAINT "records_trial_id_execution_id_sequence_pk" PRIMARY KEY("trial_id","execution_id","sequence")
);
--> statement-breakpoint
CREATE TABLE "tasks" (
	"job_id" text collate "C" NOT NULL,
	"name" text NOT NULL,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "tasks_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"content_hash" text collate "C" NOT NULL,
	"pin" text NOT NULL,
	"tags" text[] NOT NULL,
	"verifiers" text[] NOT NULL,
	"plan" text NOT NULL,
	CONSTRAINT "tasks_job_id_name_pk" PRIMARY KEY("job_id","name")
);
--> statement-breakpoint
CREATE TABLE "trials" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"job_id" text collate "C" NOT NULL,
	"position" bigint GENERATED BY DEFAULT AS IDENTITY (sequence name "trials_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"agent" text NOT NULL,
	"task" text NOT NULL,
	"attempt" integer NOT NULL,
	"status" text NOT NULL,
	"executions" integer NOT NULL,
	"verdict" text,
	"outcome" text NOT NULL,
	"score" double precision,
	"reason" text,
	"error_code" text,
	"stop_reason" text,
	"terminated" boolean,
	"truncated" boolean,
	"turns" integer,
	"step_reward_total" double precision,
	"latency_ms" double precision,
	"latency_is_total" boolean,
	"spend" text NOT NULL,
	"listed_cost" double precision,
	"failed_verifiers" text[] DEFAULT '{}' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "verifier_results" (
	"trial_id" text collate "C" NOT NULL,
	"execution_id" integer NOT NULL,
	"job_id" text collate "C" NOT NULL,
	"position" integer NOT NULL,
	"verifier_name" text NOT NULL,
	"status" text NOT NULL,
	"score" double precision,
	"passed" boolean,
	"result" text NOT NULL,
	"search_text" text DEFAULT '' NOT NULL,
	CONSTRAINT "verifier_results_trial_id_execution_id_position_pk" PRIMARY KEY("trial_id","execution_id","position")
);
--> statement-breakpoint
CREATE TABLE "audit_results" (
	"job_id" text collate "C" NOT NULL,
	"trial_id" text collate "C" NOT NULL,
	"verifier_name" text NOT NULL,
	"requested_at" timestamp with time zone NOT NULL,
	"status" text NOT NULL,
	"result" text NOT NULL,
	CONSTRAINT "audit_results_trial_id_verifier_name_pk" PRIMARY KEY("trial_id","verifier_name")
);
--> statement-breakpoint
CREATE TABLE "audits" (
	"job_id" text collate "C" NOT NULL,
	"name" text NOT NULL,
	"audit" text NOT NULL,
	CONSTRAINT "audits_job_id_name_pk" PRIMARY KEY("job_id","name")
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
CREATE TABLE "claims" (
	"trial_id" text collate "C" NOT NULL,
	"verifier_name" text NOT NULL,
	"reviewer" text NOT NULL,
	"ahead" boolean NOT NULL,
	"claimed_at" timestamp with time zone NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "claims_trial_id_verifier_name_reviewer_pk" PRIMARY KEY("trial_id","verifier_name","reviewer")
);
--> statement-breakpoint
CREATE TABLE "reviews" (
	"id" text PRIMARY KEY NOT NULL,
	"trial_id" text collate "C" NOT NULL,
	"verifier_name" text NOT NULL,
	"reviewer" text NOT NULL,
	"corrects" text,
	"position" bigint GENERATED ALWAYS AS IDENTITY (sequence name "reviews_position_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"created_at" timestamp with time zone NOT NULL,
	"review" text NOT NULL,
	CONSTRAINT "reviews_corrects_unique" UNIQUE("corrects")
);
--> statement-breakpoint
CREATE TABLE "rubrics" (
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"rubric" text NOT NULL,
	CONSTRAINT "rubrics_project_id_name_pk" PRIMARY KEY("project_id","name")
);
--> statement-breakpoint
CREATE TABLE "invitations" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"role" text NOT NULL,
	"note" text NOT NULL,
	"created_by" text,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "members" (
	"project_id" text NOT NULL,
	"user_id" text NOT NULL,
	"role" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "members_project_id_user_id_pk" PRIMARY KEY("project_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "projects" (
	"id" text PRIMARY KEY NOT NULL,
	"name" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "secrets" (
	"name" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sign_in_attempts" (
	"id" text PRIMARY KEY NOT NULL,
	"email" text NOT NULL,
	"address" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "tokens" (
	"id" text PRIMARY KEY NOT NULL,
	"project_id" text NOT NULL,
	"name" text NOT NULL,
	"ending" text NOT NULL,
	"user_id" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"used_at" timestamp with time zone
);
--> statement-breakpoint
ALTER TABLE "accounts" ADD CONSTRAINT "accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "execution_keys" ADD CONSTRAINT "execution_keys_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_chunks" ADD CONSTRAINT "log_chunks_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "published_jobs" ADD CONSTRAINT "published_jobs_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "declines" ADD CONSTRAINT "declines_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "declines" ADD CONSTRAINT "declines_worker_id_workers_id_fk" FOREIGN KEY ("worker_id") REFERENCES "public"."workers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "queued_runs" ADD CONSTRAINT "queued_runs_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "seats" ADD CONSTRAINT "seats_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "artifacts" ADD CONSTRAINT "artifacts_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "events" ADD CONSTRAINT "events_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "executions" ADD CONSTRAINT "executions_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "job_cache" ADD CONSTRAINT "job_cache_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "records" ADD CONSTRAINT "records_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tasks" ADD CONSTRAINT "tasks_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "trials" ADD CONSTRAINT "trials_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "verifier_results" ADD CONSTRAINT "verifier_results_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_results" ADD CONSTRAINT "audit_results_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audit_results" ADD CONSTRAINT "audit_results_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "audits" ADD CONSTRAINT "audits_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "awaited_reviews" ADD CONSTRAINT "awaited_reviews_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "awaited_reviews" ADD CONSTRAINT "awaited_reviews_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "claims" ADD CONSTRAINT "claims_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_created_by_users_id_fk" FOREIGN KEY ("created_by") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "members" ADD CONSTRAINT "members_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "tokens" ADD CONSTRAINT "tokens_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "accounts_by_user" ON "accounts" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "sessions_by_user" ON "sessions" USING btree ("user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "users_by_name" ON "users" USING btree (lower("name"));--> statement-breakpoint
CREATE INDEX "verifications_by_identifier" ON "verifications" USING btree ("identifier");--> statement-breakpoint
CREATE INDEX "events_provisioning" ON "events" USING btree ("trial_id") WHERE "events"."type" = 'provisioning';--> statement-breakpoint
CREATE INDEX "executions_by_job" ON "executions" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "jobs_by_age" ON "jobs" USING btree ("project_id","created_at","id");--> statement-breakpoint
CREATE INDEX "jobs_by_link" ON "jobs" USING btree ("linked_job_id");--> statement-breakpoint
CREATE INDEX "records_by_job" ON "records" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "tasks_in_order" ON "tasks" USING btree ("job_id","position");--> statement-breakpoint
CREATE INDEX "tasks_by_pin" ON "tasks" USING btree ("content_hash");--> statement-breakpoint
CREATE INDEX "trials_in_order" ON "trials" USING btree ("job_id","position");--> statement-breakpoint
CREATE INDEX "trials_by_task" ON "trials" USING btree ("job_id","task");--> statement-breakpoint
CREATE INDEX "trials_waiting" ON "trials" USING btree ("job_id","position") WHERE "trials"."status" in ('planned', 'queued');--> statement-breakpoint
CREATE INDEX "verifier_results_by_job" ON "verifier_results" USING btree ("job_id","verifier_name","status");--> statement-breakpoint
CREATE INDEX "audit_results_by_job" ON "audit_results" USING btree ("job_id","status");--> statement-breakpoint
CREATE INDEX "awaited_reviews_by_job" ON "awaited_reviews" USING btree ("job_id");--> statement-breakpoint
CREATE INDEX "reviews_by_trial" ON "reviews" USING btree ("trial_id");--> statement-breakpoint
CREATE UNIQUE INDEX "reviews_one_each" ON "reviews" USING btree ("trial_id","verifier_name","reviewer") WHERE "reviews"."corrects" is null;--> statement-breakpoint
CREATE INDEX "members_by_user" ON "members" USING btree ("user_id");
CREATE TABLE "execution_keys" (
	"trial_id" text NOT NULL,
	"execution_id" integer NOT NULL,
	"key" text NOT NULL,
	CONSTRAINT "execution_keys_trial_id_execution_id_pk" PRIMARY KEY("trial_id","execution_id"),
	CONSTRAINT "execution_keys_trial_id_key_unique" UNIQUE("trial_id","key")
);
--> statement-breakpoint
CREATE TABLE "log_chunks" (
	"trial_id" text NOT NULL,
	"execution_id" integer NOT NULL,
	"file" text NOT NULL,
	"first_line" integer NOT NULL,
	"chunk" text NOT NULL,
	CONSTRAINT "log_chunks_trial_id_execution_id_file_first_line_pk" PRIMARY KEY("trial_id","execution_id","file","first_line")
);
--> statement-breakpoint
CREATE TABLE "published_jobs" (
	"job_id" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
ALTER TABLE "execution_keys" ADD CONSTRAINT "execution_keys_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "log_chunks" ADD CONSTRAINT "log_chunks_trial_id_trials_id_fk" FOREIGN KEY ("trial_id") REFERENCES "public"."trials"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "published_jobs" ADD CONSTRAINT "published_jobs_job_id_jobs_id_fk" FOREIGN KEY ("job_id") REFERENCES "public"."jobs"("id") ON DELETE cascade ON UPDATE no action;
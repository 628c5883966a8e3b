ALTER TABLE "jobs" ADD COLUMN "eval_name" text DEFAULT '' NOT NULL;--> statement-breakpoint
-- PostgreSQL reads no JSON that holds NUL or a lone surrogate. A column has U+FFFD in their place.
UPDATE "jobs" SET "eval_name" = regexp_replace("plan", '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'g')::json -> 'benchmark' ->> 'name';

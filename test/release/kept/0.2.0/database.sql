

CREATE SCHEMA drizzle;

CREATE SCHEMA trialbook_views;

CREATE TABLE drizzle.__drizzle_migrations (
    id integer NOT NULL,
    hash text NOT NULL,
    created_at bigint
);

CREATE SEQUENCE drizzle.__drizzle_migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE drizzle.__drizzle_migrations_id_seq OWNED BY drizzle.__drizzle_migrations.id;

CREATE TABLE public.accounts (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    user_id text NOT NULL,
    account_id text NOT NULL,
    provider_id text NOT NULL,
    password text,
    access_token text,
    refresh_token text,
    id_token text,
    access_token_expires_at timestamp with time zone,
    refresh_token_expires_at timestamp with time zone,
    scope text
);

CREATE TABLE public.annotations (
    job_id text NOT NULL COLLATE pg_catalog."C",
    trial_id text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    kind text NOT NULL,
    text text NOT NULL,
    state text NOT NULL,
    author text NOT NULL,
    author_kind text NOT NULL,
    simulated boolean NOT NULL,
    sequence integer,
    scan_id text,
    verifier text,
    created_at timestamp with time zone,
    annotation text NOT NULL
);

ALTER TABLE public.annotations ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.annotations_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.artifacts (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    path text NOT NULL,
    role text NOT NULL,
    media_type text NOT NULL,
    sha256 text NOT NULL,
    size bigint NOT NULL
);

CREATE TABLE public.audit_results (
    job_id text NOT NULL COLLATE pg_catalog."C",
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    requested_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    result text NOT NULL,
    sampled_from integer,
    rival_id text,
    withdrawn_at timestamp with time zone,
    resent_at timestamp with time zone
);

CREATE TABLE public.audits (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    audit text NOT NULL
);

CREATE TABLE public.awaited_reviews (
    job_id text NOT NULL COLLATE pg_catalog."C",
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    since timestamp with time zone,
    rival_id text
);

CREATE TABLE public.claims (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    reviewer text NOT NULL,
    ahead boolean NOT NULL,
    claimed_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.declines (
    job_id text NOT NULL COLLATE pg_catalog."C",
    worker_id text NOT NULL,
    reason text NOT NULL
);

CREATE TABLE public.deleted_jobs (
    id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.events (
    job_id text NOT NULL COLLATE pg_catalog."C",
    sequence bigint NOT NULL,
    "timestamp" timestamp with time zone,
    type text NOT NULL,
    status text NOT NULL,
    trial_id text COLLATE pg_catalog."C",
    execution_id integer,
    message text NOT NULL,
    data text NOT NULL
);

ALTER TABLE public.events ALTER COLUMN sequence ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_sequence_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.execution_keys (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    key text NOT NULL
);

CREATE TABLE public.executions (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    result text NOT NULL,
    receipt text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL,
    session_id text,
    session_at timestamp with time zone
);

CREATE TABLE public.imported_blobs (
    id bigint NOT NULL,
    importer text NOT NULL,
    stored_at timestamp with time zone NOT NULL,
    digests text[] NOT NULL
);

ALTER TABLE public.imported_blobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.imported_blobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.invitations (
    id text NOT NULL,
    project_id text NOT NULL,
    role text NOT NULL,
    note text NOT NULL,
    created_by text,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.job_cache (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    version text NOT NULL,
    value text NOT NULL
);

CREATE TABLE public.jobs (
    id text NOT NULL COLLATE pg_catalog."C",
    project_id text NOT NULL,
    name text NOT NULL,
    tags text[] DEFAULT '{}'::text[] NOT NULL,
    archived boolean DEFAULT false NOT NULL,
    plan text NOT NULL,
    search_text text NOT NULL,
    source text NOT NULL,
    git_commit text,
    linked_job_id text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    run integer DEFAULT 0 NOT NULL,
    heartbeat_at timestamp with time zone,
    runner text,
    queued boolean DEFAULT false NOT NULL,
    ending text,
    ending_reason text,
    finished_at timestamp with time zone,
    revision integer DEFAULT 0 NOT NULL,
    totals text,
    listed_figures text,
    totals_revision integer,
    folder_cursor bigint,
    ending_cause text,
    eval_name text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.log_chunks (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    file text NOT NULL,
    first_line integer NOT NULL,
    chunk text NOT NULL
);

CREATE TABLE public.members (
    project_id text NOT NULL,
    user_id text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.page_writes (
    id text NOT NULL,
    state text NOT NULL,
    answer text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.projects (
    id text NOT NULL,
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.published_jobs (
    job_id text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.queued_runs (
    job_id text NOT NULL COLLATE pg_catalog."C",
    request text NOT NULL,
    spent text NOT NULL,
    halt text
);

CREATE TABLE public.received_traces (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    project_id text NOT NULL,
    has_root boolean NOT NULL,
    received_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.records (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    sequence integer NOT NULL,
    kind text NOT NULL,
    turn integer,
    body text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL,
    has_error boolean DEFAULT false NOT NULL,
    reward double precision,
    started_ms double precision,
    duration_ms double precision,
    tokens double precision,
    is_outdated boolean DEFAULT false NOT NULL,
    action_digest integer,
    action_failed boolean
);

CREATE TABLE public.reviews (
    id text NOT NULL,
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    reviewer text NOT NULL,
    corrects text,
    "position" bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    review text NOT NULL,
    is_final boolean DEFAULT false NOT NULL
);

ALTER TABLE public.reviews ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.reviews_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.rubrics (
    project_id text NOT NULL,
    name text NOT NULL,
    rubric text NOT NULL,
    version integer DEFAULT 1 NOT NULL
);

CREATE TABLE public.seats (
    job_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    ticket uuid NOT NULL,
    trial_id text COLLATE pg_catalog."C",
    worker_id text,
    retries_left integer NOT NULL,
    losses integer NOT NULL,
    alone boolean NOT NULL,
    model_free boolean NOT NULL
);

CREATE TABLE public.secrets (
    name text NOT NULL,
    value text NOT NULL
);

CREATE TABLE public.sessions (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    user_id text NOT NULL,
    token text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    ip_address text,
    user_agent text
);

CREATE TABLE public.sign_in_attempts (
    id text NOT NULL,
    email text NOT NULL,
    address text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.small_blobs (
    sha256 text NOT NULL,
    content bytea NOT NULL,
    is_compressed boolean DEFAULT false NOT NULL
);

CREATE TABLE public.tasks (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    "position" bigint NOT NULL,
    content_hash text NOT NULL COLLATE pg_catalog."C",
    pin text NOT NULL,
    tags text[] NOT NULL,
    verifiers text[] NOT NULL,
    plan text NOT NULL,
    search_text text
);

ALTER TABLE public.tasks ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tasks_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.tokens (
    id text NOT NULL,
    project_id text NOT NULL,
    name text NOT NULL,
    ending text NOT NULL,
    user_id text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_at timestamp with time zone
);

CREATE TABLE public.trace_retention (
    project_id text NOT NULL,
    days integer NOT NULL
);

CREATE TABLE public.trials (
    id text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    agent text NOT NULL,
    task text NOT NULL,
    attempt integer NOT NULL,
    status text NOT NULL,
    executions integer NOT NULL,
    verdict text,
    outcome text NOT NULL,
    score double precision,
    reason text,
    error_code text,
    stop_reason text,
    terminated boolean,
    truncated boolean,
    turns integer,
    step_reward_total double precision,
    latency_ms double precision,
    latency_is_total boolean,
    spend text NOT NULL,
    listed_cost double precision,
    failed_verifiers text[] DEFAULT '{}'::text[] NOT NULL,
    partly_judged boolean,
    carried_from text,
    superseded integer DEFAULT 0 NOT NULL
);

ALTER TABLE public.trials ALTER COLUMN "position" ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.trials_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.users (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    email_verified boolean NOT NULL,
    image text
);

CREATE TABLE public.verifications (
    id text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    identifier text NOT NULL,
    value text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.verifier_results (
    trial_id text NOT NULL COLLATE pg_catalog."C",
    execution_id integer NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    verifier_name text NOT NULL,
    status text NOT NULL,
    score double precision,
    passed boolean,
    result text NOT NULL,
    search_text text DEFAULT ''::text NOT NULL
);

CREATE TABLE public.waiting_spans (
    id bigint NOT NULL,
    project_id text NOT NULL,
    trial_id text NOT NULL COLLATE pg_catalog."C",
    spans integer NOT NULL,
    bytes integer NOT NULL,
    has_root boolean NOT NULL,
    has_call boolean NOT NULL,
    received_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT (now() + '00:00:00.5'::interval),
    body text NOT NULL
);

ALTER TABLE public.waiting_spans ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.waiting_spans_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.workers (
    id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    concurrency integer NOT NULL,
    draining boolean NOT NULL,
    started_at timestamp with time zone NOT NULL,
    heartbeat_at timestamp with time zone NOT NULL
);

CREATE VIEW trialbook_views.jobs AS
 SELECT (j.id COLLATE "C") AS id,
    j.name,
    j.eval_name AS eval,
    j.source,
    j.tags,
    j.git_commit,
    j.archived,
    (j.linked_job_id COLLATE "C") AS linked_job_id,
    j.created_at,
    j.finished_at,
    j.ending
   FROM public.jobs j
  WHERE ((j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text));

CREATE VIEW trialbook_views.labels AS
 SELECT (t.id COLLATE "C") AS trial_id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    a.text AS name,
    a.author,
    a.author_kind,
    a.simulated,
    (a.state = 'confirmed'::text) AS confirmed,
    a.sequence,
    a.created_at
   FROM ((public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))))
     JOIN public.annotations a ON (((a.trial_id = t.id) AND (a.kind = 'label'::text) AND (a.state = ANY (ARRAY['given'::text, 'confirmed'::text])))));

CREATE VIEW trialbook_views.records AS
 SELECT (t.id COLLATE "C") AS trial_id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    r.sequence,
    r.kind,
    r.turn,
    r.has_error,
    r.reward,
    r.search_text AS text,
    (
        CASE
            WHEN (strpos(r.body, '\u'::text) > 0) THEN regexp_replace(replace(r.body, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE r.body
        END)::jsonb AS body
   FROM ((public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))))
     JOIN public.records r ON (((r.trial_id = t.id) AND (r.execution_id = (t.executions - 1)))));

CREATE VIEW trialbook_views.scores AS
 SELECT (t.id COLLATE "C") AS trial_id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    v.verifier_name AS verifier,
    v.status,
    v.score,
    v.passed,
    (((
        CASE
            WHEN (strpos(v.result, '\u'::text) > 0) THEN regexp_replace(replace(v.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE v.result
        END)::jsonb ->> 'weight'::text))::double precision AS weight,
    ((
        CASE
            WHEN (strpos(v.result, '\u'::text) > 0) THEN regexp_replace(replace(v.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE v.result
        END)::jsonb ->> 'feedback'::text) AS feedback,
    (COALESCE(((
        CASE
            WHEN (strpos(v.result, '\u'::text) > 0) THEN regexp_replace(replace(v.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
            ELSE v.result
        END)::jsonb ->> 'simulated'::text), 'false'::text))::boolean AS simulated
   FROM ((public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))))
     JOIN public.verifier_results v ON (((v.trial_id = t.id) AND (v.execution_id = (t.executions - 1)))));

CREATE VIEW trialbook_views.trials AS
 SELECT (t.id COLLATE "C") AS id,
    (t.job_id COLLATE "C") AS job_id,
    t.agent,
    t.task,
    t.attempt,
    ( SELECT (a.value ->> 'model'::text)
           FROM jsonb_array_elements(((
                CASE
                    WHEN (strpos(j.plan, '\u'::text) > 0) THEN regexp_replace(replace(j.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE j.plan
                END)::jsonb -> 'agents'::text)) a(value)
          WHERE ((a.value ->> 'name'::text) = t.agent)) AS model,
    (( SELECT (a.value ->> 'simulated'::text)
           FROM jsonb_array_elements(((
                CASE
                    WHEN (strpos(j.plan, '\u'::text) > 0) THEN regexp_replace(replace(j.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE j.plan
                END)::jsonb -> 'agents'::text)) a(value)
          WHERE ((a.value ->> 'name'::text) = t.agent)))::boolean AS simulated,
    t.status,
    t.verdict,
    t.outcome,
    t.score,
        CASE t.outcome
            WHEN 'agent_failure'::text THEN (0)::double precision
            WHEN 'scored'::text THEN t.score
            ELSE NULL::double precision
        END AS counts_as,
    t.reason,
    t.error_code,
    t.stop_reason,
    t.executions AS execution_count,
    t.turns,
    t.latency_ms,
    t.latency_is_total,
    (( SELECT
                CASE
                    WHEN (NOT ((COALESCE(sum(u.calls_missing_tokens), (0)::bigint) > COALESCE(sum(u.calls_refused), (0)::bigint)) OR (count(u.executions_unrecorded) > 0))) THEN sum(u.input_tokens)
                    ELSE NULL::double precision
                END AS "case"
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)))::bigint AS input_tokens,
    (( SELECT
                CASE
                    WHEN (NOT ((COALESCE(sum(u.calls_missing_tokens), (0)::bigint) > COALESCE(sum(u.calls_refused), (0)::bigint)) OR (count(u.executions_unrecorded) > 0))) THEN sum(u.output_tokens)
                    ELSE NULL::double precision
                END AS "case"
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)))::bigint AS output_tokens,
    t.listed_cost AS cost_usd,
    ( SELECT (count(
                CASE
                    WHEN (u.cost_usd IS NULL) THEN u.estimated_cost_usd
                    ELSE u.unreported_estimate_usd
                END) > 0)
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)) AS cost_is_estimate,
    ( SELECT ((COALESCE(sum(
                CASE
                    WHEN (
                    CASE
                        WHEN (u.cost_usd IS NULL) THEN u.estimated_cost_usd
                        ELSE u.unreported_estimate_usd
                    END IS NULL) THEN u.calls_missing_cost
                    WHEN (u.cost_usd IS NULL) THEN u.calls_missing_estimate
                    ELSE u.calls_unpriced
                END), (0)::bigint) > COALESCE(sum(u.calls_refused), (0)::bigint)) OR (count(u.executions_unrecorded) > 0))
           FROM ( SELECT (t.spend)::jsonb AS spend) stored(spend),
            LATERAL jsonb_to_recordset(
                CASE
                    WHEN (stored.spend ? 'carried'::text) THEN jsonb_build_array(((stored.spend -> 'carried'::text) -> 'agent'::text))
                    ELSE jsonb_build_array((stored.spend -> 'selected'::text), (stored.spend -> 'retried'::text))
                END) u(input_tokens double precision, output_tokens double precision, cost_usd double precision, estimated_cost_usd double precision, unreported_estimate_usd double precision, calls_missing_tokens integer, calls_missing_cost integer, calls_missing_estimate integer, calls_unpriced integer, calls_refused integer, executions_unrecorded integer)) AS cost_is_partial,
    (((t.spend)::jsonb ? 'carried'::text) AND (t.status <> 'cancelled'::text)) AS carried,
    (( SELECT ((
                CASE
                    WHEN (strpos(e.receipt, '\u'::text) > 0) THEN regexp_replace(replace(e.receipt, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE e.receipt
                END)::jsonb ->> 'started_at'::text)
           FROM public.executions e
          WHERE ((e.trial_id = t.id) AND (e.execution_id = (t.executions - 1)))))::timestamp with time zone AS started_at,
    (( SELECT ((
                CASE
                    WHEN (strpos(e.receipt, '\u'::text) > 0) THEN regexp_replace(replace(e.receipt, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE e.receipt
                END)::jsonb ->> 'completed_at'::text)
           FROM public.executions e
          WHERE ((e.trial_id = t.id) AND (e.execution_id = (t.executions - 1)))))::timestamp with time zone AS completed_at,
    ( SELECT k.tags
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS tags,
    ( SELECT COALESCE(NULLIF(((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'input'::text), 'null'::jsonb), NULLIF(((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'instructions'::text), 'null'::jsonb)) AS "coalesce"
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS input,
    ( SELECT NULLIF(((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'expected'::text), 'null'::jsonb) AS "nullif"
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS expected,
    ( SELECT ((
                CASE
                    WHEN (strpos(k.plan, '\u'::text) > 0) THEN regexp_replace(replace(k.plan, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE k.plan
                END)::jsonb -> 'metadata'::text)
           FROM public.tasks k
          WHERE ((k.job_id = t.job_id) AND (k.name = t.task))) AS metadata,
    ( SELECT NULLIF(((
                CASE
                    WHEN (strpos(e.result, '\u'::text) > 0) THEN regexp_replace(replace(e.result, '\\'::text, '\u005c'::text), '\\u(0000|d[89a-f][0-9a-f]{2})'::text, '\\ufffd'::text, 'g'::text)
                    ELSE e.result
                END)::jsonb -> 'output'::text), 'null'::jsonb) AS "nullif"
           FROM public.executions e
          WHERE ((e.trial_id = t.id) AND (e.execution_id = (t.executions - 1)))) AS output
   FROM (public.trials t
     JOIN public.jobs j ON (((j.id = t.job_id) AND (j.project_id = COALESCE(NULLIF(current_setting('trialbook.project'::text, true), ''::text), 'default'::text)) AND (j.source <> 'Trialbook scan'::text))));

ALTER TABLE ONLY drizzle.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('drizzle.__drizzle_migrations_id_seq'::regclass);

INSERT INTO drizzle.__drizzle_migrations VALUES (1, '88375f8270ccf33cde9dfa4a1bd173b270e7e9e1f5dcc250cca2ea659c384412', 1798536910973);
INSERT INTO drizzle.__drizzle_migrations VALUES (2, '46d3b6f27d86146ef3bdd6b70f27121d6b062736865f963b299aba1e0d787708', 1798783879017);
INSERT INTO drizzle.__drizzle_migrations VALUES (3, 'b923a5706c912670428cf34c1318acf2e791e8ff3f9dbaa3bb3a749e36a06c65', 1798785269586);
INSERT INTO drizzle.__drizzle_migrations VALUES (4, 'bf982374743d343a884162131ce4eef2b6518c6da5172718ed253ce4e87a0c41', 1798787807299);
INSERT INTO drizzle.__drizzle_migrations VALUES (5, '755e39965c6c56980419a6293974bcc0d07b79a63d406686bba2d8728da14f8c', 1798797512060);
INSERT INTO drizzle.__drizzle_migrations VALUES (6, '818ca54b222f505925163b34b2dad04415f23ec1e171db29ff65981bc9fee05e', 1798798354533);
INSERT INTO drizzle.__drizzle_migrations VALUES (7, '73c0ddc5c08a039458ffd8bf695ddffddb5d4d0ba9af314a060295a8b3269862', 1798798790956);
INSERT INTO drizzle.__drizzle_migrations VALUES (8, '22c854a683e44550c944a2d3c40699d5845d0900a3a667e3ee9df4ad8a5a5581', 1798801083248);
INSERT INTO drizzle.__drizzle_migrations VALUES (9, '16e9adf1cfeeafae20539506c05eb385f1e6b19ee84d2ccf70df208672c3f7cd', 1798843918074);
INSERT INTO drizzle.__drizzle_migrations VALUES (10, '1caa98dc12e7d87cdd0d281f501dd8fe89096239b703d25ce5451f653756e767', 1798844564120);
INSERT INTO drizzle.__drizzle_migrations VALUES (11, 'd597153831c290eac0aa38cd4709a61ed071bf4a0635c2a2fc759e3e379f4739', 1798845709980);
INSERT INTO drizzle.__drizzle_migrations VALUES (12, '8c585056a1d6b1b835556c324b0107f0b60bb3ae8898488d8177f6b6e2199c1d', 1798870979415);
INSERT INTO drizzle.__drizzle_migrations VALUES (13, '3206ccc32407cf47debc1755883b06b44a54bdeba304580510aa08a4b3561c52', 1798871610448);
INSERT INTO drizzle.__drizzle_migrations VALUES (14, '883b3831a9fef5ebd716406e3525928ce75c40943a6f19b6492b1c65f71aab0c', 1798872605255);
INSERT INTO drizzle.__drizzle_migrations VALUES (15, '4a9b4f61dfe474fd7e4bc72553203b5fc2f09e67c09f8967532b209d503e5015', 1798874715458);
INSERT INTO drizzle.__drizzle_migrations VALUES (16, '876ca5f40bcef23ecd14bec6f235fc5c0e6e23d571fc181715701516cfc8284c', 1798876095658);
INSERT INTO drizzle.__drizzle_migrations VALUES (17, '11095c68e41a5fe92d260c945ebbf6790f9581659016bf8010e07216dd4bc081', 1798883091219);

INSERT INTO public.accounts VALUES ('YSqmVwtiV5lDCW9POGZuWmwa8zT6aGlN', '2027-01-02 10:15:54.362+00', '2027-01-02 10:15:54.362+00', 'RiyXZjiTxpHjJAhel2B9p6MF0tHo9czQ', 'RiyXZjiTxpHjJAhel2B9p6MF0tHo9czQ', 'credential', '9a5b2225378f4f50174956baff2d854f:f864f22db444e7085f7ddb267e8862544403e4ed328dfd1c9daf9989f5b5b797da4755da448a04cfcb25f1acb107fcd25debc7469bd1214474eb986389340868', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.accounts VALUES ('hErV4moQv0TyrltYnrUDZFrZcyFrd92l', '2027-01-02 10:15:54.549+00', '2027-01-02 10:15:54.549+00', 'RKvvjuEq5Y8rMLcO4V9BvytMAsxfEgIp', 'RKvvjuEq5Y8rMLcO4V9BvytMAsxfEgIp', 'credential', '91582f4f3837c9c1b9d27b00f464dd47:1081b63803f021d9ad8dedd22886a9ad4ddeb0180428a2c05ad513e6aba1c74acb7fe1ef39610a301cf62d8fc1b679fe2cd1ca44c9a84687ad9629b48f36c0db', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'trl_72c580b152c35e4286d367d0', 'ann_60e65fb5029411913de09f08', 1, 'label', 'lucky', 'given', 'luck', 'rule', false, NULL, NULL, 'luck', '2027-01-02 10:15:39.037+00', '{"id":"ann_60e65fb5029411913de09f08","trial_id":"trl_72c580b152c35e4286d367d0","kind":"label","text":"lucky","author":{"kind":"rule","name":"luck"},"verifier":"luck","created_at":"2027-01-02T10:15:39.037Z","changes":[]}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'trl_1ff67b3cd05dd32e9abd265c', 'ann_60e65fb5029411913de09f08', 2, 'label', 'lucky', 'given', 'luck', 'rule', false, NULL, NULL, 'luck', '2027-01-02 10:15:39.169+00', '{"id":"ann_60e65fb5029411913de09f08","trial_id":"trl_1ff67b3cd05dd32e9abd265c","kind":"label","text":"lucky","author":{"kind":"rule","name":"luck"},"verifier":"luck","created_at":"2027-01-02T10:15:39.169Z","changes":[]}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'trl_b3ac0a7ca3ddd5e75e31772a', 'ann_60e65fb5029411913de09f08', 3, 'label', 'lucky', 'given', 'luck', 'rule', false, NULL, NULL, 'luck', '2027-01-02 10:15:39.206+00', '{"id":"ann_60e65fb5029411913de09f08","trial_id":"trl_b3ac0a7ca3ddd5e75e31772a","kind":"label","text":"lucky","author":{"kind":"rule","name":"luck"},"verifier":"luck","created_at":"2027-01-02T10:15:39.206Z","changes":[]}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'trl_0610f16e9d835fd34db33d59', 'ann_911126c1bd0025b4efbdb423', 4, 'label', 'hasty', 'given', 'grader', 'person', false, NULL, NULL, NULL, '2027-01-02 10:15:52.363+00', '{"id":"ann_911126c1bd0025b4efbdb423","trial_id":"trl_0610f16e9d835fd34db33d59","author":{"kind":"person","name":"grader"},"created_at":"2027-01-02T10:15:52.363Z","changes":[],"kind":"label","text":"hasty"}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'trl_0610f16e9d835fd34db33d59', 'ann_695b211acfca30bc58cb7d30', 5, 'label', 'mistaken', 'removed', 'grader', 'person', false, NULL, NULL, NULL, '2027-01-02 10:15:52.363+00', '{"id":"ann_695b211acfca30bc58cb7d30","trial_id":"trl_0610f16e9d835fd34db33d59","author":{"kind":"person","name":"grader"},"created_at":"2027-01-02T10:15:52.363Z","changes":[{"action":"remove","by":"grader","at":"2027-01-02T10:15:52.844Z"}],"kind":"label","text":"mistaken"}');
INSERT INTO public.annotations OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'trl_0610f16e9d835fd34db33d59', 'ann_ab088be4a8a4fdb45d44fc93', 7, 'note', 'Guessed', 'given', 'grader', 'person', false, 1, NULL, NULL, '2027-01-02 10:15:53.299+00', '{"id":"ann_ab088be4a8a4fdb45d44fc93","trial_id":"trl_0610f16e9d835fd34db33d59","author":{"kind":"person","name":"grader"},"sequence":1,"execution_id":0,"created_at":"2027-01-02T10:15:53.299Z","changes":[],"kind":"note","text":"Guessed"}');

INSERT INTO public.artifacts VALUES ('trl_51c789b517355fee19112acc', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:50fcf660a9fca02555cb648d6b220532c6b3a0c356722da22928e1b4ef6ffd60', 251);
INSERT INTO public.artifacts VALUES ('trl_72c580b152c35e4286d367d0', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:6ba9df53ac35eca2fd1ffb7027e6f281170fae2e9d06126b28d9ca5668aadd94', 432);
INSERT INTO public.artifacts VALUES ('trl_72c580b152c35e4286d367d0', 0, 'agent/choice.txt', 'output', 'text/plain', 'sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea', 6);
INSERT INTO public.artifacts VALUES ('trl_72c580b152c35e4286d367d0', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:e9856e77857591db891abfd317d32daf050816b629ef81413847b825aa5b886a', 567);
INSERT INTO public.artifacts VALUES ('trl_72c580b152c35e4286d367d0', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:8e599ffe044fc28bc033b2f235ea71d0310889eea62909a0d09e1df163ba69af', 765);
INSERT INTO public.artifacts VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:4868bc1ce1dc47d8c8aab5fb7f722a572b15d37884a3d900472b06909efdbe83', 455);
INSERT INTO public.artifacts VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:c7779f918bb8960075506712f99413c2b7d0cd12aa5e98d63346a3e084163fda', 1220);
INSERT INTO public.artifacts VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:48ddf254314ee8f19eaeac87baa289d0828109241204b3e9df441cb5e43f7a6a', 1134);
INSERT INTO public.artifacts VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:7cd58501e3c5fa30a2ab0c220d40d0b034edab33bc57db6bdef128a002d22163', 443);
INSERT INTO public.artifacts VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:119288d0a5833fccafb13883a18decadd97f9ef43211c4fff3ec3bacb30439ff', 1236);
INSERT INTO public.artifacts VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:a00a2aa17c64270aa4e4c3daf689a8dd2aa024f826e5b4aeba66a710e2bf3697', 1145);
INSERT INTO public.artifacts VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:d40ce4712ad440f2c06b806ef6e739bf13f391efd316c9516734eb0f45532d40', 427);
INSERT INTO public.artifacts VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:9bdc576f3f95a45c2a62ffb91d93e7ed7a31fa9a0fdda652b6536d37493a9406', 12452);
INSERT INTO public.artifacts VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:a127d615660d5972473b1c93f19393a40b6a03a90e5fd069fd8b6716f246b5e6', 12227);
INSERT INTO public.artifacts VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:0d72dfa0cd65d9b0a2c5c6ca5773bc12e81e5eea82566a27640b5b9ffd08f891', 439);
INSERT INTO public.artifacts VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:a5c74b3d0d78237d72319ccdea48afac74617a20325a2d99ab17d4f18244ef42', 12445);
INSERT INTO public.artifacts VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:1ab6cd55477771e232676276bd150cd086ee2e99fc601bc3f70208c3cbcd09ce', 12224);
INSERT INTO public.artifacts VALUES ('trl_218b150f6b09223af6479e16', 0, 'trace.json', 'original', 'application/json', 'sha256:9417161544975bbe4909a4907a4894a2c5685dc9bf9251c7627fa072514cf5a3', 2557);

INSERT INTO public.audit_results VALUES ('job_f91af7721e72eaf688948718', 'trl_e0b8a18c3f4d45cb4b3df644', 'Which is better?', '2027-01-02 10:15:50.97+00', 'awaiting_review', '{"verifier_name":"Which is better?","verifier_digest":"sha256:7eb666495894cfe4f4ea184a280648db14a5cd79b09fb4118138b9571bd5a6f6","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', NULL, 'trl_0610f16e9d835fd34db33d59', NULL, NULL);
INSERT INTO public.audit_results VALUES ('job_f91af7721e72eaf688948718', 'trl_b3ac0a7ca3ddd5e75e31772a', 'Which is better?', '2027-01-02 10:15:50.97+00', 'succeeded', '{"verifier_name":"Which is better?","verifier_digest":"sha256:7eb666495894cfe4f4ea184a280648db14a5cd79b09fb4118138b9571bd5a6f6","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":null,"scores":{"better":1},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2027-01-02T10:15:51.467Z","choices":{"better":["this"]}}', NULL, 'trl_1ff67b3cd05dd32e9abd265c', NULL, NULL);
INSERT INTO public.audit_results VALUES ('job_f91af7721e72eaf688948718', 'trl_1ff67b3cd05dd32e9abd265c', 'Care audit', '2027-01-02 10:15:51.959+00', 'awaiting_review', '{"verifier_name":"Care audit","verifier_digest":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', NULL, NULL, NULL, NULL);
INSERT INTO public.audit_results VALUES ('job_f91af7721e72eaf688948718', 'trl_b3ac0a7ca3ddd5e75e31772a', 'Care audit', '2027-01-02 10:15:51.959+00', 'awaiting_review', '{"verifier_name":"Care audit","verifier_digest":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', NULL, NULL, NULL, NULL);

INSERT INTO public.audits VALUES ('job_f91af7721e72eaf688948718', 'Which is better?', '{"name":"Which is better?","kind":"human","content_hash":"sha256:7eb666495894cfe4f4ea184a280648db14a5cd79b09fb4118138b9571bd5a6f6","weight":1,"instructions":"Which answer is better?","criteria":[{"name":"better","description":"","weight":1,"min_score":0,"max_score":1,"options":[{"name":"this","value":1},{"name":"tie","value":0.5},{"name":"other","value":0}],"cannot_tell":true}],"minimum":null,"reviews_required":1,"compares":{"candidate":"asks-twice","baseline":"sim-first","baseline_job_id":null}}');
INSERT INTO public.audits VALUES ('job_f91af7721e72eaf688948718', 'Care audit', '{"name":"Care audit","kind":"human","content_hash":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","weight":1,"instructions":"Was the choice sensible?","criteria":[{"name":"sense","description":"It follows the hint.","weight":1,"min_score":1,"max_score":5}],"minimum":null,"reviews_required":1}');

INSERT INTO public.awaited_reviews VALUES ('job_f91af7721e72eaf688948718', 'trl_72c580b152c35e4286d367d0', 'Care', '2027-01-02 10:15:39.048+00', NULL);
INSERT INTO public.awaited_reviews VALUES ('job_f91af7721e72eaf688948718', 'trl_e0b8a18c3f4d45cb4b3df644', 'Which is better?', '2027-01-02 10:15:50.97+00', 'trl_0610f16e9d835fd34db33d59');
INSERT INTO public.awaited_reviews VALUES ('job_f91af7721e72eaf688948718', 'trl_1ff67b3cd05dd32e9abd265c', 'Care audit', '2027-01-02 10:15:51.959+00', NULL);
INSERT INTO public.awaited_reviews VALUES ('job_f91af7721e72eaf688948718', 'trl_b3ac0a7ca3ddd5e75e31772a', 'Care audit', '2027-01-02 10:15:51.959+00', NULL);

INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 1, '2027-01-02 10:15:38.88+00', 'planned', 'planned', NULL, NULL, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 2, '2027-01-02 10:15:38.889+00', 'queued', 'queued', 'trl_0610f16e9d835fd34db33d59', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 3, '2027-01-02 10:15:38.889+00', 'provisioning', 'provisioning', 'trl_0610f16e9d835fd34db33d59', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 4, '2027-01-02 10:15:38.896+00', 'queued', 'queued', 'trl_e0b8a18c3f4d45cb4b3df644', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 5, '2027-01-02 10:15:38.896+00', 'provisioning', 'provisioning', 'trl_e0b8a18c3f4d45cb4b3df644', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 6, '2027-01-02 10:15:38.897+00', 'queued', 'queued', 'trl_72c580b152c35e4286d367d0', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 7, '2027-01-02 10:15:38.897+00', 'provisioning', 'provisioning', 'trl_72c580b152c35e4286d367d0', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 8, '2027-01-02 10:15:38.897+00', 'queued', 'queued', 'trl_1ff67b3cd05dd32e9abd265c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 9, '2027-01-02 10:15:38.897+00', 'provisioning', 'provisioning', 'trl_1ff67b3cd05dd32e9abd265c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 10, '2027-01-02 10:15:38.897+00', 'queued', 'queued', 'trl_b3ac0a7ca3ddd5e75e31772a', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 11, '2027-01-02 10:15:38.897+00', 'provisioning', 'provisioning', 'trl_b3ac0a7ca3ddd5e75e31772a', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 12, '2027-01-02 10:15:38.898+00', 'queued', 'queued', 'trl_51c789b517355fee19112acc', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 13, '2027-01-02 10:15:38.898+00', 'provisioning', 'provisioning', 'trl_51c789b517355fee19112acc', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 14, '2027-01-02 10:15:38.9+00', 'running', 'running', 'trl_0610f16e9d835fd34db33d59', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 15, '2027-01-02 10:15:39.002+00', 'running', 'running', 'trl_e0b8a18c3f4d45cb4b3df644', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 16, '2027-01-02 10:15:39.003+00', 'running', 'running', 'trl_72c580b152c35e4286d367d0', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 17, '2027-01-02 10:15:39.005+00', 'running', 'running', 'trl_1ff67b3cd05dd32e9abd265c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 18, '2027-01-02 10:15:39.005+00', 'running', 'running', 'trl_b3ac0a7ca3ddd5e75e31772a', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 19, '2027-01-02 10:15:39.006+00', 'running', 'running', 'trl_51c789b517355fee19112acc', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 20, '2027-01-02 10:15:39.033+00', 'scoring', 'scoring', 'trl_72c580b152c35e4286d367d0', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 21, '2027-01-02 10:15:39.015+00', 'failed', 'failed', 'trl_51c789b517355fee19112acc', 0, 'The Harness failed: The hint names no door.', '{"score":null,"error_code":"harness_failed","retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 22, '2027-01-02 10:15:39.048+00', 'awaiting_review', 'awaiting_review', 'trl_72c580b152c35e4286d367d0', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 23, '2027-01-02 10:15:39.162+00', 'scoring', 'scoring', 'trl_0610f16e9d835fd34db33d59', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 24, '2027-01-02 10:15:39.168+00', 'scoring', 'scoring', 'trl_1ff67b3cd05dd32e9abd265c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 25, '2027-01-02 10:15:39.163+00', 'awaiting_review', 'awaiting_review', 'trl_0610f16e9d835fd34db33d59', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 26, '2027-01-02 10:15:39.169+00', 'succeeded', 'succeeded', 'trl_1ff67b3cd05dd32e9abd265c', 0, '', '{"score":1,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 27, '2027-01-02 10:15:39.206+00', 'scoring', 'scoring', 'trl_b3ac0a7ca3ddd5e75e31772a', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 28, '2027-01-02 10:15:39.213+00', 'scoring', 'scoring', 'trl_e0b8a18c3f4d45cb4b3df644', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 29, '2027-01-02 10:15:39.206+00', 'succeeded', 'succeeded', 'trl_b3ac0a7ca3ddd5e75e31772a', 0, '', '{"score":1,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 30, '2027-01-02 10:15:39.214+00', 'awaiting_review', 'awaiting_review', 'trl_e0b8a18c3f4d45cb4b3df644', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 31, '2027-01-02 10:15:39.22+00', 'completed', 'completed', NULL, NULL, '', '{"run":0}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 32, '2027-01-02 10:15:48.481+00', 'succeeded', 'succeeded', 'trl_0610f16e9d835fd34db33d59', NULL, 'Reviewed under Care', '{"score":0.375}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 33, '2027-01-02 10:15:49.109+00', 'succeeded', 'succeeded', 'trl_0610f16e9d835fd34db33d59', NULL, 'Review corrected under Care', '{"score":0.125}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 34, '2027-01-02 10:15:49.675+00', 'succeeded', 'succeeded', 'trl_e0b8a18c3f4d45cb4b3df644', NULL, 'Reviewed under Care', '{"score":0}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 35, '2027-01-02 10:15:50.163+00', 'succeeded', 'succeeded', 'trl_e0b8a18c3f4d45cb4b3df644', NULL, 'Settled under Care', '{"score":0.5}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 36, '2027-01-02 10:15:50.97+00', 'audited', 'audited', NULL, NULL, '2 Trials sent to review under Which is better?', '{"audit":"Which is better?"}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 37, '2027-01-02 10:15:51.467+00', 'succeeded', 'succeeded', 'trl_b3ac0a7ca3ddd5e75e31772a', NULL, 'Reviewed under Which is better?', '{"score":1}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 38, '2027-01-02 10:15:51.959+00', 'audited', 'audited', NULL, NULL, '2 Trials sent to review under Care audit', '{"audit":"Care audit"}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 39, '2026-03-14 09:01:01+00', 'planned', 'planned', NULL, NULL, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 40, '2026-03-14 09:01:01+00', 'provisioning', 'provisioning', 'trl_218b150f6b09223af6479e16', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 41, '2026-03-14 09:01:01+00', 'running', 'running', 'trl_218b150f6b09223af6479e16', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 42, '2026-03-14 09:01:31+00', 'succeeded', 'succeeded', 'trl_218b150f6b09223af6479e16', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 43, '2027-01-02 10:15:53.409+00', 'completed', 'completed', NULL, NULL, '', '{"run":0}');

INSERT INTO public.executions VALUES ('trl_51c789b517355fee19112acc', 0, 'job_f91af7721e72eaf688948718', '{"status":"failed","error_code":"harness_failed","error_message":"The Harness failed: The hint names no door.","stop_reason":"error","terminated":null,"truncated":null,"turns":0,"step_reward_total":null,"output":null,"usage":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_f91af7721e72eaf688948718","trial_id":"trl_51c789b517355fee19112acc","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f","name":"unnamed"},"agent_name":"reader","agent_digest":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_digest":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":null,"answered":[],"endpoint":null},"started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.015Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T10:15:38.997Z","completed_at":"2027-01-02T10:15:39.001Z"},{"name":"agent_setup","started_at":"2027-01-02T10:15:39.001Z","completed_at":"2027-01-02T10:15:39.002Z"},{"name":"agent_execution","started_at":"2027-01-02T10:15:39.006Z","completed_at":"2027-01-02T10:15:39.008Z"},{"name":"cleanup","started_at":"2027-01-02T10:15:39.011Z","completed_at":"2027-01-02T10:15:39.011Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.011Z","completed_at":"2027-01-02T10:15:39.015Z"}],"trace_id":null,"artifact_hashes":{"episode.jsonl":"sha256:50fcf660a9fca02555cb648d6b220532c6b3a0c356722da22928e1b4ef6ffd60"}}', 'the harness failed: the hint names no door.', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_72c580b152c35e4286d367d0', 0, 'job_f91af7721e72eaf688948718', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":1,"step_reward_total":1,"output":"Door 2","usage":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_f91af7721e72eaf688948718","trial_id":"trl_72c580b152c35e4286d367d0","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8","name":"named"},"agent_name":"reader","agent_digest":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_digest":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":null,"answered":[],"endpoint":null},"started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.048Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.001Z"},{"name":"agent_setup","started_at":"2027-01-02T10:15:39.001Z","completed_at":"2027-01-02T10:15:39.002Z"},{"name":"agent_execution","started_at":"2027-01-02T10:15:39.003Z","completed_at":"2027-01-02T10:15:39.029Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.029Z","completed_at":"2027-01-02T10:15:39.033Z"},{"name":"scoring","started_at":"2027-01-02T10:15:39.033Z","completed_at":"2027-01-02T10:15:39.039Z"},{"name":"cleanup","started_at":"2027-01-02T10:15:39.039Z","completed_at":"2027-01-02T10:15:39.039Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.039Z","completed_at":"2027-01-02T10:15:39.047Z"}],"recording_ms":1,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:6ba9df53ac35eca2fd1ffb7027e6f281170fae2e9d06126b28d9ca5668aadd94","agent/choice.txt":"sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea","episode.jsonl":"sha256:e9856e77857591db891abfd317d32daf050816b629ef81413847b825aa5b886a","atif-trajectory.json":"sha256:8e599ffe044fc28bc033b2f235ea71d0310889eea62909a0d09e1df163ba69af"}}', 'door 2', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":"environment_terminated","terminated":true,"truncated":false,"turns":1,"step_reward_total":0,"output":null,"usage":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"cost_usd":null,"estimated_cost_usd":0.000152,"calls_missing_tokens":0,"calls_missing_cost":1,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_f91af7721e72eaf688948718","trial_id":"trl_0610f16e9d835fd34db33d59","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8","name":"named"},"agent_name":"sim-first","agent_digest":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_digest":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:38291/v1","protocol":"openai-chat"},"started_at":"2027-01-02T10:15:38.891Z","completed_at":"2027-01-02T10:15:39.163Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T10:15:38.892Z","completed_at":"2027-01-02T10:15:38.895Z"},{"name":"agent_setup","started_at":"2027-01-02T10:15:38.895Z","completed_at":"2027-01-02T10:15:38.899Z"},{"name":"agent_execution","started_at":"2027-01-02T10:15:38.900Z","completed_at":"2027-01-02T10:15:39.155Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.156Z","completed_at":"2027-01-02T10:15:39.162Z"},{"name":"scoring","started_at":"2027-01-02T10:15:39.162Z","completed_at":"2027-01-02T10:15:39.163Z"},{"name":"cleanup","started_at":"2027-01-02T10:15:39.163Z","completed_at":"2027-01-02T10:15:39.163Z"}],"recording_ms":3,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:4868bc1ce1dc47d8c8aab5fb7f722a572b15d37884a3d900472b06909efdbe83","episode.jsonl":"sha256:c7779f918bb8960075506712f99413c2b7d0cd12aa5e98d63346a3e084163fda","atif-trajectory.json":"sha256:48ddf254314ee8f19eaeac87baa289d0828109241204b3e9df441cb5e43f7a6a"}}', '', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'job_f91af7721e72eaf688948718', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":"environment_terminated","terminated":true,"truncated":false,"turns":1,"step_reward_total":1,"output":null,"usage":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"cost_usd":null,"estimated_cost_usd":0.000152,"calls_missing_tokens":0,"calls_missing_cost":1,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_f91af7721e72eaf688948718","trial_id":"trl_1ff67b3cd05dd32e9abd265c","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f","name":"unnamed"},"agent_name":"sim-first","agent_digest":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_digest":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:38291/v1","protocol":"openai-chat"},"started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.169Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.001Z"},{"name":"agent_setup","started_at":"2027-01-02T10:15:39.001Z","completed_at":"2027-01-02T10:15:39.002Z"},{"name":"agent_execution","started_at":"2027-01-02T10:15:39.005Z","completed_at":"2027-01-02T10:15:39.167Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.167Z","completed_at":"2027-01-02T10:15:39.168Z"},{"name":"scoring","started_at":"2027-01-02T10:15:39.168Z","completed_at":"2027-01-02T10:15:39.169Z"},{"name":"cleanup","started_at":"2027-01-02T10:15:39.169Z","completed_at":"2027-01-02T10:15:39.169Z"}],"recording_ms":5,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:7cd58501e3c5fa30a2ab0c220d40d0b034edab33bc57db6bdef128a002d22163","episode.jsonl":"sha256:119288d0a5833fccafb13883a18decadd97f9ef43211c4fff3ec3bacb30439ff","atif-trajectory.json":"sha256:a00a2aa17c64270aa4e4c3daf689a8dd2aa024f826e5b4aeba66a710e2bf3697"}}', '', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":2,"step_reward_total":1,"output":"Door 1","usage":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_f91af7721e72eaf688948718","trial_id":"trl_b3ac0a7ca3ddd5e75e31772a","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f","name":"unnamed"},"agent_name":"asks-twice","agent_digest":"sha256:1be6ca71df464263fbb7adf7b94bda64bfa975419a109cc5001fb92cffd1998f","harness_digest":"sha256:119fb1a768d806de5616035200b8f5f80f2efa18d1b57a8d103f0425cd4724d1","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:38291/v1","protocol":"openai-chat"},"started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.206Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.001Z"},{"name":"agent_setup","started_at":"2027-01-02T10:15:39.001Z","completed_at":"2027-01-02T10:15:39.002Z"},{"name":"agent_execution","started_at":"2027-01-02T10:15:39.006Z","completed_at":"2027-01-02T10:15:39.205Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.205Z","completed_at":"2027-01-02T10:15:39.205Z"},{"name":"scoring","started_at":"2027-01-02T10:15:39.206Z","completed_at":"2027-01-02T10:15:39.206Z"},{"name":"cleanup","started_at":"2027-01-02T10:15:39.206Z","completed_at":"2027-01-02T10:15:39.206Z"}],"recording_ms":3,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:d40ce4712ad440f2c06b806ef6e739bf13f391efd316c9516734eb0f45532d40","episode.jsonl":"sha256:9bdc576f3f95a45c2a62ffb91d93e7ed7a31fa9a0fdda652b6536d37493a9406","atif-trajectory.json":"sha256:a127d615660d5972473b1c93f19393a40b6a03a90e5fd069fd8b6716f246b5e6"}}', 'door 1', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":2,"step_reward_total":0,"output":"Door 1","usage":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_f91af7721e72eaf688948718","trial_id":"trl_e0b8a18c3f4d45cb4b3df644","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"task_pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8","name":"named"},"agent_name":"asks-twice","agent_digest":"sha256:1be6ca71df464263fbb7adf7b94bda64bfa975419a109cc5001fb92cffd1998f","harness_digest":"sha256:119fb1a768d806de5616035200b8f5f80f2efa18d1b57a8d103f0425cd4724d1","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:38291/v1","protocol":"openai-chat"},"started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.214Z","phases":[{"name":"environment_setup","started_at":"2027-01-02T10:15:38.996Z","completed_at":"2027-01-02T10:15:39.001Z"},{"name":"agent_setup","started_at":"2027-01-02T10:15:39.001Z","completed_at":"2027-01-02T10:15:39.002Z"},{"name":"agent_execution","started_at":"2027-01-02T10:15:39.002Z","completed_at":"2027-01-02T10:15:39.212Z"},{"name":"artifact_collection","started_at":"2027-01-02T10:15:39.212Z","completed_at":"2027-01-02T10:15:39.213Z"},{"name":"scoring","started_at":"2027-01-02T10:15:39.213Z","completed_at":"2027-01-02T10:15:39.214Z"},{"name":"cleanup","started_at":"2027-01-02T10:15:39.214Z","completed_at":"2027-01-02T10:15:39.214Z"}],"recording_ms":5,"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:0d72dfa0cd65d9b0a2c5c6ca5773bc12e81e5eea82566a27640b5b9ffd08f891","episode.jsonl":"sha256:a5c74b3d0d78237d72319ccdea48afac74617a20325a2d99ab17d4f18244ef42","atif-trajectory.json":"sha256:1ab6cd55477771e232676276bd150cd086ee2e99fc601bc3f70208c3cbcd09ce"}}', 'door 1', NULL, NULL);
INSERT INTO public.executions VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":null,"terminated":null,"truncated":null,"turns":2,"step_reward_total":null,"output":"No.","usage":{"calls":2,"input_tokens":200,"cached_input_tokens":null,"output_tokens":20,"cost_usd":null,"estimated_cost_usd":0.0007,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"metadata":{"trialbook.job":"live"}}', '{"job_id":"job_2db0505c4287d8d22a771719","trial_id":"trl_218b150f6b09223af6479e16","attempt":1,"execution_id":0,"benchmark":{"name":"Unnamed service","content_hash":null},"task_pin":{"name":"Is it raining?","content_hash":"sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d","data":"sha256:d127094d6d7f87ad76761302d64b849662ba6de3c5424c69cd927e66f5612428","environment":null,"verifiers":null},"agent_name":"gpt-4o","agent_digest":null,"harness_digest":null,"verifier_digests":[],"model":{"requested":"gpt-4o","answered":["gpt-4o"],"endpoint":null},"started_at":"2026-03-14T09:01:01.000Z","completed_at":"2026-03-14T09:01:31.000Z","phases":[{"name":"agent_execution","started_at":"2026-03-14T09:01:01.000Z","completed_at":"2026-03-14T09:01:31.000Z"}],"trace_id":"00000000000000000000000000000001","artifact_hashes":{}}', 'no. trialbook.job: live', NULL, NULL);

INSERT INTO public.jobs VALUES ('job_f91af7721e72eaf688948718', 'default', 'Doors', '{kept}', false, '{"id":"job_f91af7721e72eaf688948718","name":"Doors","tags":["kept"],"created_at":"2027-01-02T10:15:38.880Z","origin":{"kind":"run","eval_file":"doors.eval.ts"},"link":null,"benchmark":{"name":"Doors","content_hash":"sha256:5d0f409ed31564b94359af99767313205830751b0a8c71272bd559c92a11f28b"},"agents":[{"name":"sim-first","model":"openai/sim-first","harness":"native","version":null,"content_hash":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_hash":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","settings":{},"simulated":true},{"name":"asks-twice","model":"openai/sim-first","harness":"custom","version":null,"content_hash":"sha256:1be6ca71df464263fbb7adf7b94bda64bfa975419a109cc5001fb92cffd1998f","harness_hash":"sha256:119fb1a768d806de5616035200b8f5f80f2efa18d1b57a8d103f0425cd4724d1","settings":{},"simulated":true},{"name":"reader","model":null,"harness":"custom","version":null,"content_hash":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_hash":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","settings":{},"simulated":false}],"verifiers":[{"name":"won","kind":"deterministic","content_hash":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","weight":1,"minimum":null,"instructions":"","criteria":[]},{"name":"luck","kind":"deterministic","content_hash":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","weight":0,"minimum":null,"instructions":"","criteria":[]},{"name":"Care","kind":"human","content_hash":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","weight":1,"minimum":null,"instructions":"Was the choice sensible?","criteria":[{"name":"sense","description":"It follows the hint.","weight":1,"min_score":1,"max_score":5}]}],"attempts":1}', 'doors kept sim-first openai/sim-first asks-twice openai/sim-first reader ', 'Trialbook', NULL, NULL, '2027-01-02 10:15:38.88+00', 0, '2027-01-02 10:15:39.725+00', NULL, false, 'completed', NULL, '2027-01-02 10:15:39.22+00', 8, '{"trials":6,"tasks":2,"statuses":{"succeeded":4,"awaiting_review":1,"failed":1},"partial":false,"agents":[{"name":"sim-first","job_id":"job_f91af7721e72eaf688948718","model":"openai/sim-first","simulated":true,"score":0.5625,"interval":[0.13598036871090452,0.9056862979557623],"score_range":[0,1],"score_errors_as_zero":0.5625,"pass_rate":0.5,"passes":{"passed":1,"failed":1,"tasks":2},"tasks":2,"trials":2,"outcomes":{"pending":0,"cancelled":0,"scored":2,"agent_failure":0,"infrastructure_error":0,"unscored":0},"verdicts":{"failed":1,"passed":1},"stop_reasons":{"environment_terminated":2},"pass_at_k":[0.5],"pass_hat_k":[0.5],"latency":{"p50_ms":204.5,"p95_ms":247.25,"mean_ms":204.5,"trials":2,"is_total":false},"cost_per_trial":{"value":0.000152,"partial":false,"estimated":true},"tokens_per_trial":{"value":128,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}},{"name":"asks-twice","job_id":"job_f91af7721e72eaf688948718","model":"openai/sim-first","simulated":true,"score":0.75,"interval":[0.2242541554777719,0.9424125111888948],"score_range":[0,1],"score_errors_as_zero":0.75,"pass_rate":0.5,"passes":{"passed":1,"failed":1,"tasks":2},"tasks":2,"trials":2,"outcomes":{"pending":0,"cancelled":0,"scored":2,"agent_failure":0,"infrastructure_error":0,"unscored":0},"verdicts":{"failed":1,"passed":1},"stop_reasons":{},"pass_at_k":[0.5],"pass_hat_k":[0.5],"latency":{"p50_ms":200.5,"p95_ms":204.55,"mean_ms":200.5,"trials":2,"is_total":false},"cost_per_trial":{"value":0.000304,"partial":false,"estimated":true},"tokens_per_trial":{"value":256,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":4,"input_tokens":480,"cached_input_tokens":80,"output_tokens":32,"cost_usd":null,"estimated_cost_usd":0.000608,"calls_missing_tokens":0,"calls_missing_cost":4,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}},{"name":"reader","job_id":"job_f91af7721e72eaf688948718","model":null,"simulated":false,"score":0,"interval":[0,0.8294065978792222],"score_range":[0,1],"score_errors_as_zero":0,"pass_rate":0,"passes":{"passed":0,"failed":1,"tasks":1},"tasks":1,"trials":2,"outcomes":{"pending":1,"cancelled":0,"scored":0,"agent_failure":1,"infrastructure_error":0,"unscored":0},"verdicts":{"unassessed":1,"error":1},"stop_reasons":{"error":1},"pass_at_k":[0],"pass_hat_k":[0],"latency":{"p50_ms":13.5,"p95_ms":23.849999999999998,"mean_ms":13.5,"trials":2,"is_total":false},"cost_per_trial":{"value":0,"partial":false,"estimated":false},"tokens_per_trial":{"value":0,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}}],"spend":{"selected":{"calls":6,"input_tokens":720,"cached_input_tokens":120,"output_tokens":48,"cost_usd":0,"estimated_cost_usd":0.000912,"calls_missing_tokens":0,"calls_missing_cost":6,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0,"unreported_estimate_usd":0.000912,"calls_unpriced":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}},"simulated_judges":[]}', '{"statuses":{"succeeded":4,"awaiting_review":1,"failed":1},"trials":6,"partial":false,"score":0.75,"errors":1,"spend":0.000912}', 8, 7258, NULL, 'Doors');
INSERT INTO public.jobs VALUES ('job_2db0505c4287d8d22a771719', 'default', 'live', '{}', false, '{"id":"job_2db0505c4287d8d22a771719","name":"live","tags":[],"created_at":"2026-03-14T09:01:01.000Z","origin":{"kind":"import","format":"OpenTelemetry","source":"Unnamed service","headline":[],"live":true},"link":null,"benchmark":{"name":"Unnamed service","content_hash":null},"agents":[{"name":"gpt-4o","model":"gpt-4o","harness":null,"version":null,"content_hash":null,"harness_hash":null,"simulated":false}],"verifiers":[],"attempts":1}', 'live gpt-4o gpt-4o ', 'OpenTelemetry', NULL, NULL, '2026-03-14 09:01:01+00', 0, NULL, NULL, false, 'completed', NULL, '2027-01-02 10:15:53.409+00', 1, '{"trials":1,"tasks":1,"statuses":{"succeeded":1},"partial":false,"agents":[{"name":"gpt-4o","job_id":"job_2db0505c4287d8d22a771719","model":"gpt-4o","simulated":false,"score":null,"interval":null,"score_range":[0,1],"score_errors_as_zero":null,"pass_rate":null,"passes":{"passed":0,"failed":0,"tasks":0},"tasks":0,"trials":1,"outcomes":{"pending":0,"cancelled":0,"scored":0,"agent_failure":0,"infrastructure_error":0,"unscored":1},"verdicts":{"measured":1},"stop_reasons":{},"pass_at_k":[],"pass_hat_k":[],"latency":{"p50_ms":30000,"p95_ms":30000,"mean_ms":30000,"trials":1,"is_total":false},"cost_per_trial":{"value":0.0007,"partial":false,"estimated":true},"tokens_per_trial":{"value":220,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":2,"input_tokens":200,"cached_input_tokens":null,"output_tokens":20,"cost_usd":null,"estimated_cost_usd":0.0007,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}}],"spend":{"selected":{"calls":2,"input_tokens":200,"cached_input_tokens":null,"output_tokens":20,"cost_usd":null,"estimated_cost_usd":0.0007,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}},"simulated_judges":[]}', '{"statuses":{"succeeded":1},"trials":1,"partial":false,"score":null,"errors":0,"spend":0.0007}', 1, NULL, NULL, 'Unnamed service');

INSERT INTO public.members VALUES ('default', 'RiyXZjiTxpHjJAhel2B9p6MF0tHo9czQ', 'owner', '2027-01-02 10:15:54.183478+00');
INSERT INTO public.members VALUES ('default', 'RKvvjuEq5Y8rMLcO4V9BvytMAsxfEgIp', 'reviewer', '2027-01-02 10:15:54.390879+00');

INSERT INTO public.projects VALUES ('default', 'First project', '2027-01-02 10:15:54.141405+00');

INSERT INTO public.received_traces VALUES ('trl_218b150f6b09223af6479e16', 'default', true, '2027-01-02 10:15:53.504012+00');

INSERT INTO public.records VALUES ('trl_51c789b517355fee19112acc', 0, 'job_f91af7721e72eaf688948718', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T10:15:38.997Z","ended_at":"2027-01-02T10:15:39.000Z","duration_ms":3.485,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL, 1798884938997, 3.485, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_72c580b152c35e4286d367d0', 0, 'job_f91af7721e72eaf688948718', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T10:15:38.997Z","ended_at":"2027-01-02T10:15:38.998Z","duration_ms":1.321,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL, 1798884938997, 1.321, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_72c580b152c35e4286d367d0', 0, 'job_f91af7721e72eaf688948718', 2, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T10:15:39.025Z","ended_at":"2027-01-02T10:15:39.026Z","duration_ms":0.935,"error":null,"kind":"environment.step","action":"open","arguments":{"door":2},"observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 2 a prize.', false, 1, 1798884939025, 0.935, NULL, false, -855096424, false);
INSERT INTO public.records VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T10:15:38.893Z","ended_at":"2027-01-02T10:15:38.894Z","duration_ms":1.175,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL, 1798884938893, 1.175, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T10:15:38.902Z","ended_at":"2027-01-02T10:15:39.117Z","duration_ms":215.305,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"user","content":"Try door 2."}],"messages_offset":0,"message_count":1,"tools":["open","finish"],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'try door 2. open door: 1', false, NULL, 1798884938902, 215.305, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', 3, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":3,"turn":1,"started_at":"2027-01-02T10:15:39.153Z","ended_at":"2027-01-02T10:15:39.153Z","duration_ms":0.258,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"tool_call_id":"call_1","observation":"Empty.","reward":0,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 empty.', false, 0, 1798884939153, 0.258, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'job_f91af7721e72eaf688948718', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T10:15:38.997Z","ended_at":"2027-01-02T10:15:38.999Z","duration_ms":2.129,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL, 1798884938997, 2.129, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'job_f91af7721e72eaf688948718', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T10:15:39.005Z","ended_at":"2027-01-02T10:15:39.149Z","duration_ms":143.505,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"user","content":"Try the first one."}],"messages_offset":0,"message_count":1,"tools":["open","finish"],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'try the first one. open door: 1', false, NULL, 1798884939005, 143.505, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'job_f91af7721e72eaf688948718', 3, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":3,"turn":1,"started_at":"2027-01-02T10:15:39.164Z","ended_at":"2027-01-02T10:15:39.164Z","duration_ms":0.177,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"tool_call_id":"call_1","observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 a prize.', false, 1, 1798884939164, 0.177, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T10:15:38.997Z","ended_at":"2027-01-02T10:15:39.000Z","duration_ms":2.9,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL, 1798884938997, 2.9, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T10:15:39.006Z","ended_at":"2027-01-02T10:15:39.172Z","duration_ms":166.228,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think."},{"role":"user","content":"Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. "},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. which? open door: 1', false, NULL, 1798884939006, 166.228, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', 3, 'model.call', 2, '{"schema":"plural.episode/v1","sequence":3,"turn":2,"started_at":"2027-01-02T10:15:39.176Z","ended_at":"2027-01-02T10:15:39.198Z","duration_ms":22.014,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think again."},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"repeats":[{"at":1,"record":2,"from":1,"count":1}],"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think again. which? open door: 1', false, NULL, 1798884939176, 22.014, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', 4, 'environment.step', 2, '{"schema":"plural.episode/v1","sequence":4,"turn":2,"started_at":"2027-01-02T10:15:39.204Z","ended_at":"2027-01-02T10:15:39.205Z","duration_ms":0.18,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 a prize.', false, 1, 1798884939204, 0.18, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2027-01-02T10:15:38.997Z","ended_at":"2027-01-02T10:15:38.997Z","duration_ms":0.29,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL, 1798884938997, 0.29, NULL, false, NULL, NULL);
INSERT INTO public.records VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2027-01-02T10:15:39.003Z","ended_at":"2027-01-02T10:15:39.130Z","duration_ms":127.156,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think."},{"role":"user","content":"Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. Open one door. "},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. open one door. which? open door: 1', false, NULL, 1798884939003, 127.156, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 3, 'model.call', 2, '{"schema":"plural.episode/v1","sequence":3,"turn":2,"started_at":"2027-01-02T10:15:39.131Z","ended_at":"2027-01-02T10:15:39.204Z","duration_ms":73.252,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"system","content":"Think again."},{"role":"user","content":"Which?"}],"messages_offset":0,"message_count":3,"repeats":[{"at":1,"record":2,"from":1,"count":1}],"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'think again. which? open door: 1', false, NULL, 1798884939131, 73.252, 128, false, 116123286, NULL);
INSERT INTO public.records VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 4, 'environment.step', 2, '{"schema":"plural.episode/v1","sequence":4,"turn":2,"started_at":"2027-01-02T10:15:39.207Z","ended_at":"2027-01-02T10:15:39.207Z","duration_ms":0.144,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"observation":"Empty.","reward":0,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 empty.', false, 0, 1798884939207, 0.144, NULL, false, -816906815, false);
INSERT INTO public.records VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', 1, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":1,"turn":1,"started_at":"2026-03-14T09:01:02.000Z","ended_at":"2026-03-14T09:01:02.800Z","duration_ms":800,"error":null,"kind":"model.call","model":"gpt-4o","messages":[{"role":"user","content":"Is it raining?"}],"messages_offset":0,"message_count":1,"tools":[],"text":"","reasoning":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"sky","arguments":"{\"city\":\"Oslo\"}"}}],"finish_reason":null,"usage":{"input_tokens":100,"output_tokens":10,"reasoning_tokens":null,"cached_input_tokens":null,"cost_usd":null},"estimated_cost_usd":0.00035}', 'is it raining? sky city: oslo', false, NULL, 1773478862000, 800, 110, false, 1596935825, NULL);
INSERT INTO public.records VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', 2, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2026-03-14T09:01:03.000Z","ended_at":"2026-03-14T09:01:03.800Z","duration_ms":800,"error":null,"kind":"environment.step","action":"sky","arguments":{"city":"Oslo"},"tool_call_id":"c1","observation":"clear","reward":null,"terminated":null,"truncated":null,"info":{},"view":null}', 'sky city: oslo clear', false, NULL, 1773478863000, 800, NULL, false, 748242130, false);
INSERT INTO public.records VALUES ('trl_218b150f6b09223af6479e16', 0, 'job_2db0505c4287d8d22a771719', 3, 'model.call', 2, '{"schema":"plural.episode/v1","sequence":3,"turn":2,"started_at":"2026-03-14T09:01:04.000Z","ended_at":"2026-03-14T09:01:04.800Z","duration_ms":800,"error":null,"kind":"model.call","model":"gpt-4o","messages":[{"role":"assistant","content":null,"tool_calls":[{"id":"c1","type":"function","function":{"name":"sky","arguments":"{\"city\":\"Oslo\"}"}}]},{"role":"tool","tool_call_id":"c1","content":"clear"}],"messages_offset":1,"message_count":3,"tools":[],"text":"No.","reasoning":null,"tool_calls":[],"finish_reason":null,"usage":{"input_tokens":100,"output_tokens":10,"reasoning_tokens":null,"cached_input_tokens":null,"cost_usd":null},"estimated_cost_usd":0.00035}', 'no.', false, NULL, 1773478864000, 800, 110, false, NULL, false);

INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_00b59f944d2f6acdc6d47449', 'trl_0610f16e9d835fd34db33d59', 'Care', 'grader', NULL, 1, '2027-01-02 10:15:48.481+00', '{"id":"rev_00b59f944d2f6acdc6d47449","trial_id":"trl_0610f16e9d835fd34db33d59","verifier_name":"Care","reviewer":"grader","scores":{"sense":4},"feedback":"","created_at":"2027-01-02T10:15:48.481Z"}', false);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_e47b7fd84aa6ca809205d5cc', 'trl_0610f16e9d835fd34db33d59', 'Care', 'grader', 'rev_00b59f944d2f6acdc6d47449', 2, '2027-01-02 10:15:49.109+00', '{"id":"rev_e47b7fd84aa6ca809205d5cc","trial_id":"trl_0610f16e9d835fd34db33d59","verifier_name":"Care","reviewer":"grader","scores":{"sense":2},"feedback":"","corrects":{"review_id":"rev_00b59f944d2f6acdc6d47449","reason":"Slipped"},"created_at":"2027-01-02T10:15:49.109Z"}', false);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_215b610464a2441c595f3e12', 'trl_e0b8a18c3f4d45cb4b3df644', 'Care', 'grader', NULL, 3, '2027-01-02 10:15:49.675+00', '{"id":"rev_215b610464a2441c595f3e12","trial_id":"trl_e0b8a18c3f4d45cb4b3df644","verifier_name":"Care","reviewer":"grader","scores":{"sense":1},"feedback":"","created_at":"2027-01-02T10:15:49.675Z"}', false);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_1e2a2d90a6794fca0eeaf6a9', 'trl_e0b8a18c3f4d45cb4b3df644', 'Care', 'owner', NULL, 4, '2027-01-02 10:15:50.163+00', '{"id":"rev_1e2a2d90a6794fca0eeaf6a9","trial_id":"trl_e0b8a18c3f4d45cb4b3df644","verifier_name":"Care","reviewer":"owner","scores":{"sense":5},"feedback":"","settles":{"reason":"Allowed"},"created_at":"2027-01-02T10:15:50.163Z"}', true);
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_06957518039302aae4fe4985', 'trl_b3ac0a7ca3ddd5e75e31772a', 'Which is better?', 'grader', NULL, 5, '2027-01-02 10:15:51.467+00', '{"id":"rev_06957518039302aae4fe4985","trial_id":"trl_b3ac0a7ca3ddd5e75e31772a","verifier_name":"Which is better?","reviewer":"grader","scores":{"better":"this"},"feedback":"","created_at":"2027-01-02T10:15:51.467Z"}', false);

INSERT INTO public.secrets VALUES ('cookies', '160c2f4d8155f23b5da1f20f31a3a2ed1092caff7964319b');

INSERT INTO public.sessions VALUES ('q9MXMXVWgB8rLsHOGJJijE4feDHgmRnw', '2027-01-02 10:15:54.365+00', '2027-01-02 10:15:54.365+00', 'RiyXZjiTxpHjJAhel2B9p6MF0tHo9czQ', 'tavznKMQ8I0YpOay3wwtFfEc2In2gIy5', '2027-02-01 10:15:54.365+00', '', '');
INSERT INTO public.sessions VALUES ('Q9SCJhudJpbYrqJL2g5lxM18BsNIQxkQ', '2027-01-02 10:15:54.551+00', '2027-01-02 10:15:54.551+00', 'RKvvjuEq5Y8rMLcO4V9BvytMAsxfEgIp', 'm1v88pNeHz6T4oEhQzRAUvW9jnsXHHJ0', '2027-02-01 10:15:54.551+00', '', '');

INSERT INTO public.small_blobs VALUES ('sha256:50fcf660a9fca02555cb648d6b220532c6b3a0c356722da22928e1b4ef6ffd60', '\x7b22736368656d61223a22706c7572616c2e657069736f64652f7631222c2273657175656e6365223a312c22737461727465645f6174223a22323032372d30312d30325431303a31353a33382e3939375a222c22656e6465645f6174223a22323032372d30312d30325431303a31353a33392e3030305a222c226475726174696f6e5f6d73223a332e3438352c226b696e64223a22656e7669726f6e6d656e742e7265736574222c227475726e223a6e756c6c2c226f62736572766174696f6e223a2254727920746865206669727374206f6e652e222c22696e666f223a7b7d2c2276696577223a6e756c6c2c226572726f72223a6e756c6c7d0a', false);
INSERT INTO public.small_blobs VALUES ('sha256:6ba9df53ac35eca2fd1ffb7027e6f281170fae2e9d06126b28d9ca5668aadd94', '\x7b0a2020227461736b223a207b0a20202020226e616d65223a20226e616d6564222c0a2020202022696e707574223a202254727920646f6f7220322e222c0a20202020226578706563746564223a20322c0a202020202274616773223a205b0a20202020202022677261646564220a202020205d2c0a20202020226d65746164617461223a207b7d0a20207d2c0a2020226f7574707574223a2022446f6f722032222c0a2020227374617465223a207b0a20202020227072697a65223a20322c0a2020202022776f6e223a20747275650a20207d2c0a20202273746f705f726561736f6e223a206e756c6c2c0a2020227465726d696e61746564223a20747275652c0a2020227472756e6361746564223a2066616c73652c0a2020227475726e73223a20312c0a202022636f7374223a207b0a2020202022757364223a20302c0a2020202022657374696d61746564223a2066616c73652c0a2020202022636f6d706c657465223a20747275650a20207d2c0a20202274696d65223a207b0a20202020227365636f6e6473223a20302e3032352c0a202020202269735f746f74616c223a2066616c73650a20207d0a7d', false);
INSERT INTO public.small_blobs VALUES ('sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea', '\x446f6f722032', false);
INSERT INTO public.small_blobs VALUES ('sha256:e9856e77857591db891abfd317d32daf050816b629ef81413847b825aa5b886a', '\x0b1b010080aaaaaaeaffee9793019fd5354cd5c1c3dde41687bb9fe2e2a0612a1ea1e066a216a2aae610616066bb5f175b1543341c06f838d0720a870186c1dcd0e71855b85f3794f187e700c232350d93e525951cf96d753028fcdb58460639835283568ef75041f0bdbf1c7b77ecfdcdf5e4ce74bada61b87cc280254e56eb15bc8f4d434d59ee7301397bf2cee0992482c0b226cd32b354ab5cb8c2a0361590b46932c85f8575bd20b720dcf4af8b396be72d0c923c3268db0dd6c4afad4c56cd1a24db0fde3dd4d3c2c1f6fe4ccb98d477b07ab3b7c3e94c89a5f202ed4c6710c6b21005212f2c3008fadd66965a401bf431415eba6adb99ffe8164dff5c189cf22b68fc23d1ca3a27099523a86a6383aa4dc6309d1f612a6c90e49141dbbe1f06', true);
INSERT INTO public.small_blobs VALUES ('sha256:8e599ffe044fc28bc033b2f235ea71d0310889eea62909a0d09e1df163ba69af', '\x0b7e010080aaaaaaeaff1e9753029fd51dd4d4c3dcccf4969704887b9c322140415d4dcc43c375715011f38c4c0785a7f7f6eff55ea9574cb7aac3c361381c0e631c1e0e30c1746c68e880eec97f9fe0f049d9bb07358eb5c0e2e7fbdbafc363384e5060628eb5b8b8c2425a729309e3ac2fc368c269a457339fd7d3795a3514a4f92f0a52db3f1757587cd58bdb96c16fd364069a0cf9ed3ccfcbeb3c0db315bc7d661119f7572a02fb44f19960d1c8afd4a020761edacbadd4bf055d8185ee0cfbe75949d2f0d5a02031138bcf7758186da6831e0edabc0fda0ea33d2d476dc6df4679eade020f076fa39089d95fbb44504829bbe05372a1eeaaa8b582d49afa72d0de2d77d13baaa7733050d8f61224414e1b61bd5381826fd73d531176c8c85a6b8335bd7f28d40b537bf867e8b834e23ddd449d2599ee02d16a1d6a112af277443fee2dfea72314e85b9ac7c1bc0879f1e7756f1cd2779961f571398dbd7f0890fe168b4f2e93b418f8399554f1c919c23850b971af5014c5156411b1cb913996ab937aa332dc68436581d5bd832dadb4e8d3a5d61b25ba3129422d7c5b5667d3b06978f4614f595adac99d85be29ec8192b0f5eb42cf3758149f6945effd65', true);
INSERT INTO public.small_blobs VALUES ('sha256:4868bc1ce1dc47d8c8aab5fb7f722a572b15d37884a3d900472b06909efdbe83', '\x7b0a2020227461736b223a207b0a20202020226e616d65223a20226e616d6564222c0a2020202022696e707574223a202254727920646f6f7220322e222c0a20202020226578706563746564223a20322c0a202020202274616773223a205b0a20202020202022677261646564220a202020205d2c0a20202020226d65746164617461223a207b7d0a20207d2c0a2020226f7574707574223a206e756c6c2c0a2020227374617465223a207b0a20202020227072697a65223a20322c0a2020202022776f6e223a2066616c73650a20207d2c0a20202273746f705f726561736f6e223a2022656e7669726f6e6d656e745f7465726d696e61746564222c0a2020227465726d696e61746564223a20747275652c0a2020227472756e6361746564223a2066616c73652c0a2020227475726e73223a20312c0a202022636f7374223a207b0a2020202022757364223a20302e3030303135322c0a2020202022657374696d61746564223a20747275652c0a2020202022636f6d706c657465223a20747275650a20207d2c0a20202274696d65223a207b0a20202020227365636f6e6473223a20302e3235322c0a202020202269735f746f74616c223a2066616c73650a20207d0a7d', false);
INSERT INTO public.small_blobs VALUES ('sha256:c7779f918bb8960075506712f99413c2b7d0cd12aa5e98d63346a3e084163fda', '\x8b61020080aaaaaaeaff1e9753009fd53554cdd3c0ddf59e875b9c32234141d3542c5c21cc442c55453dd2c1c0acb6d8c2bc7cade28bd6cea06ebc48245ebcf8d531978b84f8d168d48d8df1332351fcd71d6dbad39a10b02dbda6c5d2569a647a7b781834fad7892742f0064d5355ca31290206375c4ece9fdcf0ee5df063385fedf576fe0503e29c79357f00bfcfbd262dc2716d08defacb68f055382380f851aaf04aacb652238581f6ca08dc97c540fe36aa0f86701401eff5f99a45eaeb606150781684fd307814fa7eb528d52a3510e578d17d0b0e28eb3737a0446fd6fb0b2e99c18ff6ec94276f954c8b9dd2b240f2f21d6fb0526be9931ac2ef1d551642406f546130092bb1b62197e3cfc334a2cc730b21c1c54f234ed2dfc17a031559b831836cc430980b977607076a39827019bc54de5a594f73a96d1641e8bf05e0c2a0526ac2853f7b1b1b27a3065462bba3640484c0e826747d6ee563cc9da7c9a37ef93c9ab083d39a814731b3543ffb4aac0d01fb07060cfb81e00f1c02d14a652c210a8294c0f817b4c1a0370c95d52bbc758d2a5fc41e831d9c81748d9ff12a637d253793d9294d77ca9127ab34bb499ac6de7272f40f036a5ad6a494e375da39eb9cf3e360bd3bf08c12bd593f9e51d832dfd74d9d1dc62bb6b4296db0dfca34adf87134634796a542f7879941629c7ac6c70e6e8ac10a67e6e7bae9d37a2ae877aa197e8551aa6be1d6c247d0dac9406be72918e7735a1a19149e05613f8e9701', true);
INSERT INTO public.small_blobs VALUES ('sha256:48ddf254314ee8f19eaeac87baa289d0828109241204b3e9df441cb5e43f7a6a', '\x8b36020080aaaaaaeaff9e9753809cd52d55d5c2dcccf496870c80bcc729130214d455c53c345c17031551cf707030ffdb64efa3935af5b63387076e3f12177f241289f3d4da8984485c89828ea9c7af08b681ed7f9f40fe13b3b3776c146b0103bfdeffbc9dee6a9841002151acc5c60006b8252bcf4a6eea8c6b58c6690be36bb88c63985610c0cd7da1e7da1e360630f0552f765b95dbe6592b9c35baedbc2cebeb32abc570bd65e346820077c5c2609e505c463040319fb6d8884180de5bb7975ba9ff0b08c83560b20997b2ee585cfc997797f19b9bab89218ab927c718c070eb781c0288712730ff9e3b090ece5202386624767907035aeaf924d549ea77258d9accb80cabd47f31c16a6f5e25ac133631c848e4ae87e8bcb7c74ba8b5bde8010ef18057bd9ef193332501d7884c8502df04015c6bb2dea564d06d47c1a542100dab40c0d68be74ee348905da8dab5672c4ce4402f0518751c1fefc0b8451f9281bdd5bcb3e57ac342609496027ccd7bc2a2b2c6ea458077fe13c3ed8997b7b658e8cde5482b1318ada66194536fb0a7942d88595ffb40a05602ea85b0dd3384d27243ea4925d8bfc043ad3509331b763469be169e28a9e077def931c0fb5e9d7d51981b9740e879a8e4a0a7e5383eac4bb1c5e29205e00baeec92c53013a35fc078c53f208941a57974aa65fa15052113662b25b23912c572653a91fd7bd07c256e9a1c8bd5dca24b975a6ff8c04f34a0e2266debb73acb416262bcbd734b3f818519bfd1f75e0a6bd355d7d10d0c149731c0711c3f06', true);
INSERT INTO public.small_blobs VALUES ('sha256:7cd58501e3c5fa30a2ab0c220d40d0b034edab33bc57db6bdef128a002d22163', '\x7b0a2020227461736b223a207b0a20202020226e616d65223a2022756e6e616d6564222c0a2020202022696e707574223a202254727920746865206669727374206f6e652e222c0a20202020226578706563746564223a20312c0a202020202274616773223a205b5d2c0a20202020226d65746164617461223a207b7d0a20207d2c0a2020226f7574707574223a206e756c6c2c0a2020227374617465223a207b0a20202020227072697a65223a20312c0a2020202022776f6e223a20747275650a20207d2c0a20202273746f705f726561736f6e223a2022656e7669726f6e6d656e745f7465726d696e61746564222c0a2020227465726d696e61746564223a20747275652c0a2020227472756e6361746564223a2066616c73652c0a2020227475726e73223a20312c0a202022636f7374223a207b0a2020202022757364223a20302e3030303135322c0a2020202022657374696d61746564223a20747275652c0a2020202022636f6d706c657465223a20747275650a20207d2c0a20202274696d65223a207b0a20202020227365636f6e6473223a20302e3135372c0a202020202269735f746f74616c223a2066616c73650a20207d0a7d', false);
INSERT INTO public.small_blobs VALUES ('sha256:119288d0a5833fccafb13883a18decadd97f9ef43211c4fff3ec3bacb30439ff', '\x8b69020080aaaaaaeaff1e9793039fd52d54cdddd3c3e596877b9c32234141c3542c5c21d4442c75f1c848033373b26f8e75d65246a745aec0cbc8cacacac8590e6d2a272791c849dcd8183f3312d47fdd50a73b2f018435f712f2c06baa1af9f9e16050f96f679918e40c6a0ba571f4a18130daf17ab4ee68c75767c95de8f432dc6ed75f3060899977f3069c1f7b092da9f8a582c6c18d3783cf24110496472a2a0b4b1b0a576e3068bd08487ace06fa5eb93c18c21920bc96ef43bbf3614ea5b6830a0f3048322b68db0d1e89bf40d27336e052b43089ed4ff2d7e0889c7e1bacbd20a7dd0677c64defcea7e1622f064ca34523e7610a3943f9e537ce60e15ac30757d0ef0d453383d02b17184c2a8da5b9b168fb9ff7b1799d67436164e353f393f6e7f0cea0a9e62fb0075d5960302749f50e0e685506ba0c3ea4e79a96a3df416b34fe371018c2a070a82a493e2c96c2492f054aec37a4084208f4b385dabe5715687397690ea05f3e8f8e36485832f028e68b503efac2d22a08db1ba26a7903b91dbb409452e94b10034909f47fa1571874dfa0ac0793acbdf9a69f2c15e4466ba0bdc5aff822637e259791f35398ee1c3d4fa2349b496bf3bdc66419ef065c5b5a42e3e8afe3d60ed65a7719cd04aecf13f2aafb714666c97c5fbe6e0777bd62a9d7c62ba67066e8967c6c4ddb1075b750dd6e7a10e9bb9ef0b18a8b66b0d089fb79584bfabfc6c115fe0a25cea7742e4b12733106b5d2d9a0952e5350f6e7902b1b249915b4edfbd3', true);
INSERT INTO public.small_blobs VALUES ('sha256:a00a2aa17c64270aa4e4c3daf689a8dd2aa024f826e5b4aeba66a710e2bf3697', '\x0b3c020080aaaaaaeaff9e9793839cd52d55cdc3dcdcf5169700c8bb9f322140415d55cc5dc355550c54443d33d2c12c9dec6e306a2d640b5adc97ed656565e564652504b0be12899cc44820c7e5f12765bbf2bf2fe070c7e2dd131b27aa60e1fdf2eb63ff34c30c0a1899135597225890969d5996e37c3d84a8a7180f239efd358ec729800269fe0b8350fb762982852fbabae56cfc32cfa3c17944bf1c4fa7f3db6936272bf5e6edb71a14f81b5601fb82ea0b82054e65bfa4c6020af49e3ef6faa8f4b782824211b34b38d4b462f5e967ded986ffa4f99ad8c5a9f4ec052358691db74d010bae0cf6cf6b4773f02ba3405241165f56b030ea71de6bb3d7e3c5686b267b380f5a4fbf31a1506f41254a676c62b021b3bf1da2b9b4ef9ddc71279dcd8e2a0eb0a977828feb1a6f1974d6718ce45c09095d502044d9059fb3cf613d32b30e41749c01054baf411a8e7b906a46d36ebd601506884e246a60cdb67dbe83222d851077ac8dca2a4ee88195c19a512b0854d68c45b9c4da9382e0c31de3ed5197d7ee94d89bcfa1973aa8de0ec3a4a71621e75c2cb072817a95feb0a22b637b6650d2b686dcb34aa88dc6c39d35dae8da4e264ba02a83c50ebcefd696fee3000a827b007418a021815274d1e8c1ccf3b67d9a67b5a4eab343102a21f1d9819888d11770dce24fa0c4a0f3600e3eca0c0b0c2112ce5eceec4a624ef5467514fdc7600ec4dc20982bed565af2f94af40008fd5583a54d5ace9f7652a3a4c478dbe507cf33ae1943ef26555baebef0fc000bbd565f30c2b66d3f06', true);
INSERT INTO public.small_blobs VALUES ('sha256:d40ce4712ad440f2c06b806ef6e739bf13f391efd316c9516734eb0f45532d40', '\x7b0a2020227461736b223a207b0a20202020226e616d65223a2022756e6e616d6564222c0a2020202022696e707574223a202254727920746865206669727374206f6e652e222c0a20202020226578706563746564223a20312c0a202020202274616773223a205b5d2c0a20202020226d65746164617461223a207b7d0a20207d2c0a2020226f7574707574223a2022446f6f722031222c0a2020227374617465223a207b0a20202020227072697a65223a20312c0a2020202022776f6e223a20747275650a20207d2c0a20202273746f705f726561736f6e223a206e756c6c2c0a2020227465726d696e61746564223a20747275652c0a2020227472756e6361746564223a2066616c73652c0a2020227475726e73223a20322c0a202022636f7374223a207b0a2020202022757364223a20302e3030303330342c0a2020202022657374696d61746564223a20747275652c0a2020202022636f6d706c657465223a20747275650a20207d2c0a20202274696d65223a207b0a20202020227365636f6e6473223a20302e3139362c0a202020202269735f746f74616c223a2066616c73650a20207d0a7d', false);
INSERT INTO public.small_blobs VALUES ('sha256:9bdc576f3f95a45c2a62ffb91d93e7ed7a31fa9a0fdda652b6536d37493a9406', '\x8b51180080aaaaaaeaff1e9793019fd52d54d5c337bd24e4e19497004880cc4830d0301373530833514b51518f8c3430d336bc7e78662d23ff68d1405659595989acc46e23b3fa25424e4e22278c5832d0a9e6f897510a15e2f2b76e28fd444b44c03a5789734b6b2a79a0e7878341a1bf95b827046750348ad2d0454580b7fe72b0ee60fdabb3c19dc2f1dade6e975f30201e228bd65b6bad15ce1eaa444d99bba520f8f666f091784000f12349e685585ba1420a03adc2085ce7d920bf1792c7793a0301aff2d5e844cd98a46893995a18241e33c2b61b3c127d22709d670312c99229e9fed4fc14e255c36dc959106abed8dcc56b2cbaf3b9f5fefa00b9b5e481e6b68ff38ccebb4f3983854a89772a08bf37489e0901e5ab282d30e8332bb1be073653e28f16bb09cc5e0b49d8d07facc42f85d80c394bdb58ff561000ed8724b73fa7d44fdfb0ff212f7beff238a2a8d060fdec5d9f2b76897834d09c6738137c8801ce0304e49538a6e79296039a4a8c732afd2367d18481502c9913df69d43427918efa04678a1bd280000bd241b830fd5a814ff858b907666130f8cc216ce0b84480ef8c308872afe42c6241c0f606ca13f10dc1edd83b421c13a73275252445a89d96abcda022a678036143e2b56aa7f983b820386f0d72557f20d7362eb7e099ce8d7dec271aba3c579c66d3e7a25d2d43706aef0654342d5169e87ef762e960b83b7903eb4e2f47d5a9bba8566f578d05ef5beb5e58dd42f19a2c34f11e1313bbc5af1dc820b452d4614a1a951fa620d467194a241f252f3e2d132c6e36f01b9a6179519d79fba23af3f6a431b3ad23cdfb3bcc7e2d4a2b78f3cebd415c36e9e966916daf10cfce3eb8fe21a21fbe37aba4ff603eb9d0671c4688db88705912ef00b411542a19a854eecd743cc6b99041e231236cfbfe34', true);
INSERT INTO public.small_blobs VALUES ('sha256:a127d615660d5972473b1c93f19393a40b6a03a90e5fd069fd8b6716f246b5e6', '\x0be1170080aaaaaaeaff9e9793839cd52d55d5ddcdccf592109700c8535e1c2001322140415c4ddc5dc374315011f3c8c800f37b37f60fe5ad56f604acfd06f02391b848bcb88888b51389442225dabb41a8631af612156fbbeffd020e0fcae89fd438d6020e5e2e3f5ff74fd30da0808939d6e2e3040ea4257f3d60d038043c4cd374a2e14407330c164181347ca720b57dfa388183f77af5b7b3c1db3058438325bcf5e3783e8e83199de42b7785d3a000ef5404dc1714cc040e9067decb470c040a9e0fce77d73297fa514041ae13251f713b5c172a18bf73ccfb5b6c2ca080fe49c3a438c531af09852670d256da36052cb430b8bf5f2b095fb8ca2890988905f3020eacb6c35e9bbdb617a39d39b9c3b9d3baff5327c4bab6f04c18fe64a1fc1c4cc48cf76da497472c73079bcaee68add6b832b5dcc5bd5f0b955d2db49b6a6ddd6eebdf0a02600b64250ff65cf3fb11c3e3476e8f47abe3230895cc8ade1bbc950a15759ba0406a4d3e604a2c6ad66f052095e0c48637a0e0b69620542ee6b0ab12b349bbaf998a30e40ae5420d38b36d6ff7204a8bc125279656f3225eea4c85c119ab15849a974449a5f3a5a38280e141d3e95c0ff7046d9cd68631c29c07a6ef3b6b478c16634af90b127da82bbc0b1aeeb5c893551acc60de2aa2d6ecf08eb170b53e7babd4def16b75ca58db69736cd4a34441bd32b5675b45f53335e2354909ca4307d1369d0d1078afc4186a11445b5278d92d2dfea70eb22e10552a04123b1b40c9c6b3ba33e3b6bd0954cc2d164c5ea6ce48154c5eacfe688f7a44a0de7792a5693f42e8927267912de1cd5ec9ae532c19c916fd5bca3e47e658eed2cf75445e9d36541670b698e847229516315d6b9d0b08a5de43b174b10a7fd779d7c0e63485852f17ea3a5258474e34b7d6e200f20c0ed65230d304dbb67d1b', true);
INSERT INTO public.small_blobs VALUES ('sha256:0d72dfa0cd65d9b0a2c5c6ca5773bc12e81e5eea82566a27640b5b9ffd08f891', '\x7b0a2020227461736b223a207b0a20202020226e616d65223a20226e616d6564222c0a2020202022696e707574223a202254727920646f6f7220322e222c0a20202020226578706563746564223a20322c0a202020202274616773223a205b0a20202020202022677261646564220a202020205d2c0a20202020226d65746164617461223a207b7d0a20207d2c0a2020226f7574707574223a2022446f6f722031222c0a2020227374617465223a207b0a20202020227072697a65223a20322c0a2020202022776f6e223a2066616c73650a20207d2c0a20202273746f705f726561736f6e223a206e756c6c2c0a2020227465726d696e61746564223a20747275652c0a2020227472756e6361746564223a2066616c73652c0a2020227475726e73223a20322c0a202022636f7374223a207b0a2020202022757364223a20302e3030303330342c0a2020202022657374696d61746564223a20747275652c0a2020202022636f6d706c657465223a20747275650a20207d2c0a20202274696d65223a207b0a20202020227365636f6e6473223a20302e3230352c0a202020202269735f746f74616c223a2066616c73650a20207d0a7d', false);
INSERT INTO public.small_blobs VALUES ('sha256:a5c74b3d0d78237d72319ccdea48afac74617a20325a2d99ab17d4f18244ef42', '\x0b4e180080aaaaaaeaff1e9793039fd53554d53cd2c3f592a738e72500122033120c34cdc4dc15c24cd45245d4231d0cccd2c9ae5d3aacdd163aac2f2c7bf9b2f265e5c95a06c1eaca4924128944184102e4d265d88d9482724cffad1b64b8d19210b1ceada6d9d29aa58cf47cf73010fad7880742f406a2a92a8d7d52440417ce47e78f2ebc7b17fd4bec5eede572fe0503e23132eef363ab4973e17e114467c3c5e033f38808e27bae851762b595841406da2a23729b6783f257a8de5302bc8c88f7fa388ca5d443b030c83c15c46d37b867fac2a9ae50ada51a5ef7a7b6e790a09872b1ce758a2917eb3ba729f6e16cfdcbb7ce43632923cd7648f3dc727897375848245d49107f6fa8652644c8439416180c8595583f04aa5be64f8bdd04066b42356c58fd58890f85e98339b507ebdf0a02a0fb21c9fae72d0fb7efd8ff90977da32fd324a488ce0fd60fa56197e0ce404b99e14ca44309e07c061165254ef959f2729c7215c539a1f49f99451306959214ce7ca551fd2589f4d4275226de90474458901ebf45d6c70a7cc2a6c603edead4e03150dcc0698940ba936190eab521b36041c4f6012416fc81e877ec1d81a7cc596e7d095e116b77cbd5d9a021a6d845dc90796dda6bf924164215e40c4a537f20af6d1cd660e5d60d7848c38dc63ecf4883c35441a27d9331d8b7770312cd4b521afbd77de5ac73cebf0458f704d2292efbce2b2e0777d2949d3b1beac342289f7ff706ab2b41b3d1215d536662f7e8c70e24555a29e930794dca0f3baa34943a96e86caa65f1dd32c1e26703bfa1199693e23438be3e6a8ddce2ebb33f9d46385c01f6244a2b0c5fdf593048dbc6df5c2db22d169786e73eba5e0c9c3f2e6fcbaa0f2e1f56e92bcd226a67a05497cc2b006d44ad8d0cb4361e4cbf3fa559c820f35410b77d7f1a', true);
INSERT INTO public.small_blobs VALUES ('sha256:1ab6cd55477771e232676276bd150cd086ee2e99fc601bc3f70208c3cbcd09ce', '\x8bdf170080aaaaaaeaff9e9793839cd52d4ccdccddccf59210874c803ce5c5011220130214c4d4c4dc354c170315318f747030bf776377286fb56e4fc0da6fc07e242e2e122f5e44d4da8944239112eddd20d4310d7b898ab7ddf7be80dd9d22da0715f6398181f7ebaf9fc787ae7a50c0c4ec73b27e02035282a57a1c500fae9dbba93bb9b11bdb693e771d2890829fe42497a7f51318f8cca39d2f1ae7be6f34f50de17c1e864b37f47a3092afd919a6060578a324605e90301218405ef8285fde1128783cb8deddd292f2570205314f146cc4e5e3bc5242ffc63e1e675f584001fd978249e910fbb805149ac048d968df15b0d0ca60febd561cbf709656203e120bc6150c3475d31f6b7dac9babae8d3e99f652d575fbb74e54f256dc3349f19385e273682666bc6d93bdde7d5a2ad8557687c63a2d1b53c9edeffd5e291d72a2c39473a90e5bff5610005b212bd1da7dd59fbb77f7efb90374d6c55b102a9815bdf6782b142aea364181e41cacc31058d42a6d452015e0a40dab41c1bc2527542e2d615721664db96d919230e44ac2852a307adf3feea122c53b171f584b8eab58c90b2506a39b5a81cb710d9494479f1d143874779a4ed7723811b465da0ac630621e9efb4a9fce182de510e217b85897377897a0b9571f276b9575abcd7f89a85507bca14f5c6d88b3b51aeef8b53aa5fab66a4e4da36e190579642a8fb6b2e8672ec45b9012090f1d45db773642e04989c5e52488366bf81157795688b507d4280338ec6a02259ac0d495eeba7dffd027abd9270c56a54e49160c56ab616eba7a4248bccf140bdd7d8aa16bc25d440e8037ce4276a360c14436cbd72cdbe8997dba29bf960979742a9759c0d492d34458291ec398f3523f12e83dd64a162fd1ef32ee12d89f86a0f0cd626133b96de258724b2d769117309030d204fbbe7f1b', true);

INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'named', 1, 'sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a', '{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8"}', '{graded}', '{won,Care,luck}', '{"name":"named","tags":["graded"],"instructions":null,"input":"Try door 2.","expected":2,"metadata":{},"verifiers":["won","Care","luck"],"pin":{"content_hash":"sha256:7d65dd24b7c59efba22294ec4cdb4970f113df8d99f5df2cc74f152a7af52b1a","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:ab71c94d389d77ab957b1b47811909095af39c67e6dd189d2c41bcdb8f88d1f8"}}', 'named try door 2. 2');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_f91af7721e72eaf688948718', 'unnamed', 2, 'sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1', '{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f"}', '{}', '{won,luck}', '{"name":"unnamed","tags":[],"instructions":null,"input":"Try the first one.","expected":1,"metadata":{},"verifiers":["won","luck"],"pin":{"content_hash":"sha256:77aa6c1004fb9f2ae245fdb68d717ba6e963e6c72f4b6d72b8473b1b8af38bc1","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:cf29a3bb5e7fd1e582da0ae0ee381f24a714940081ff4528e02f526fa2bf309f"}}', 'unnamed try the first one. 1');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_2db0505c4287d8d22a771719', 'Is it raining?', 3, 'sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d', '{"content_hash":"sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d","data":"sha256:d127094d6d7f87ad76761302d64b849662ba6de3c5424c69cd927e66f5612428","environment":null,"verifiers":null}', '{}', '{}', '{"name":"Is it raining?","tags":[],"instructions":null,"input":"Is it raining?","verifiers":[],"pin":{"content_hash":"sha256:44a1ee53b4ab948b1fc460242e83636f3da9b5f1fa0c43fcca0371d18648d98d","data":"sha256:d127094d6d7f87ad76761302d64b849662ba6de3c5424c69cd927e66f5612428","environment":null,"verifiers":null}}', 'is it raining? is it raining?');

INSERT INTO public.tokens VALUES ('ab173316dd32f32b3020f2385f81338c37d17f38ce83d021e6972ad218e0c3c9', 'default', 'test', '53ac', 'RiyXZjiTxpHjJAhel2B9p6MF0tHo9czQ', '2027-01-02 10:15:54.562133+00', NULL);

INSERT INTO public.trials VALUES ('trl_72c580b152c35e4286d367d0', 'job_f91af7721e72eaf688948718', 3, 'reader', 'named', 1, 'awaiting_review', 1, 'unassessed', 'pending', NULL, 'Waiting for a person to grade "Care".', NULL, NULL, true, false, 1, 1, 25, false, '{"selected":{"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0},"retried":{},"verifiers":{}}', 0, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_1ff67b3cd05dd32e9abd265c', 'job_f91af7721e72eaf688948718', 4, 'sim-first', 'unnamed', 1, 'succeeded', 1, 'passed', 'scored', 1, 'Passed the "won" check.', NULL, 'environment_terminated', true, false, 1, 1, 157, false, '{"selected":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"estimated_cost_usd":0.000152,"calls_missing_cost":1},"retried":{},"verifiers":{}}', 0.000152, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 'job_f91af7721e72eaf688948718', 5, 'asks-twice', 'unnamed', 1, 'succeeded', 1, 'passed', 'scored', 1, 'Passed the "won" check.', NULL, NULL, true, false, 2, 1, 196, false, '{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"estimated_cost_usd":0.000304,"calls_missing_cost":2},"retried":{},"verifiers":{}}', 0.000304, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_51c789b517355fee19112acc', 'job_f91af7721e72eaf688948718', 6, 'reader', 'unnamed', 1, 'failed', 1, 'error', 'agent_failure', NULL, 'The Harness failed: The hint names no door.', 'harness_failed', 'error', NULL, NULL, 0, NULL, 2, false, '{"selected":{"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0},"retried":{},"verifiers":{}}', 0, '{}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_0610f16e9d835fd34db33d59', 'job_f91af7721e72eaf688948718', 1, 'sim-first', 'named', 1, 'succeeded', 1, 'failed', 'scored', 0.125, 'Failed the "won" check.', NULL, 'environment_terminated', true, false, 1, 0, 252, false, '{"selected":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"estimated_cost_usd":0.000152,"calls_missing_cost":1},"retried":{},"verifiers":{}}', 0.000152, '{won}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 'job_f91af7721e72eaf688948718', 2, 'asks-twice', 'named', 1, 'succeeded', 1, 'failed', 'scored', 0.5, 'Failed the "won" check.', NULL, NULL, true, false, 2, 0, 205, false, '{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"estimated_cost_usd":0.000304,"calls_missing_cost":2},"retried":{},"verifiers":{}}', 0.000304, '{won}', NULL, NULL, 0);
INSERT INTO public.trials VALUES ('trl_218b150f6b09223af6479e16', 'job_2db0505c4287d8d22a771719', 7, 'gpt-4o', 'Is it raining?', 1, 'succeeded', 1, 'measured', 'unscored', NULL, 'No Verifier scored this Trial.', NULL, NULL, NULL, NULL, 2, NULL, 30000, false, '{"selected":{"calls":2,"input_tokens":200,"output_tokens":20,"estimated_cost_usd":0.0007,"calls_missing_cost":2},"retried":{},"verifiers":{}}', 0.0007, '{}', NULL, NULL, 0);

INSERT INTO public.users VALUES ('RiyXZjiTxpHjJAhel2B9p6MF0tHo9czQ', '2027-01-02 10:15:54.358+00', '2027-01-02 10:15:54.358+00', 'owner', 'owner@example.com', false, NULL);
INSERT INTO public.users VALUES ('RKvvjuEq5Y8rMLcO4V9BvytMAsxfEgIp', '2027-01-02 10:15:54.547+00', '2027-01-02 10:15:54.547+00', 'grader', 'grader@example.com', false, NULL);

INSERT INTO public.verifier_results VALUES ('trl_72c580b152c35e4286d367d0', 0, 'job_f91af7721e72eaf688948718', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.033Z","completed_at":"2027-01-02T10:15:39.034Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_72c580b152c35e4286d367d0', 0, 'job_f91af7721e72eaf688948718', 1, 'Care', 'awaiting_review', NULL, NULL, '{"verifier_name":"Care","verifier_digest":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', '');
INSERT INTO public.verifier_results VALUES ('trl_72c580b152c35e4286d367d0', 0, 'job_f91af7721e72eaf688948718', 2, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":["lucky"],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.035Z","completed_at":"2027-01-02T10:15:39.037Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', 0, 'won', 'succeeded', 0, false, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":0,"passed":false,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.162Z","completed_at":"2027-01-02T10:15:39.162Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', 2, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":[],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.163Z","completed_at":"2027-01-02T10:15:39.163Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'job_f91af7721e72eaf688948718', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.168Z","completed_at":"2027-01-02T10:15:39.168Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_1ff67b3cd05dd32e9abd265c', 0, 'job_f91af7721e72eaf688948718', 1, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":["lucky"],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.168Z","completed_at":"2027-01-02T10:15:39.169Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.206Z","completed_at":"2027-01-02T10:15:39.206Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_b3ac0a7ca3ddd5e75e31772a', 0, 'job_f91af7721e72eaf688948718', 1, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":["lucky"],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.206Z","completed_at":"2027-01-02T10:15:39.206Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 0, 'won', 'succeeded', 0, false, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":0,"passed":false,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.213Z","completed_at":"2027-01-02T10:15:39.213Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 2, 'luck', 'succeeded', NULL, NULL, '{"verifier_name":"luck","verifier_digest":"sha256:d19e5d04a18abe16a039b464b27fd3f5f7172ffc675f1c72ff60ee984698582f","kind":"deterministic","weight":0,"minimum":null,"status":"succeeded","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","labels":[],"error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2027-01-02T10:15:39.214Z","completed_at":"2027-01-02T10:15:39.214Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_0610f16e9d835fd34db33d59', 0, 'job_f91af7721e72eaf688948718', 1, 'Care', 'succeeded', 0.25, NULL, '{"verifier_name":"Care","verifier_digest":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":0.25,"passed":null,"scores":{"sense":2},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2027-01-02T10:15:49.109Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_e0b8a18c3f4d45cb4b3df644', 0, 'job_f91af7721e72eaf688948718', 1, 'Care', 'succeeded', 1, NULL, '{"verifier_name":"Care","verifier_digest":"sha256:8f0d1c6d4a6c44726831fcfa03c026f785321c53597571cf086539b640808d65","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":null,"scores":{"sense":5},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2027-01-02T10:15:50.163Z"}', '');

SELECT pg_catalog.setval('drizzle.__drizzle_migrations_id_seq', 17, true);

SELECT pg_catalog.setval('public.annotations_position_seq', 7, true);

SELECT pg_catalog.setval('public.events_sequence_seq', 43, true);

SELECT pg_catalog.setval('public.imported_blobs_id_seq', 1, false);

SELECT pg_catalog.setval('public.reviews_position_seq', 5, true);

SELECT pg_catalog.setval('public.tasks_position_seq', 3, true);

SELECT pg_catalog.setval('public.trials_position_seq', 7, true);

SELECT pg_catalog.setval('public.waiting_spans_id_seq', 1, true);

ALTER TABLE ONLY drizzle.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_trial_id_id_pk PRIMARY KEY (trial_id, id);

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_trial_id_execution_id_path_pk PRIMARY KEY (trial_id, execution_id, path);

ALTER TABLE ONLY public.audit_results
    ADD CONSTRAINT audit_results_trial_id_verifier_name_pk PRIMARY KEY (trial_id, verifier_name);

ALTER TABLE ONLY public.audits
    ADD CONSTRAINT audits_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.awaited_reviews
    ADD CONSTRAINT awaited_reviews_trial_id_verifier_name_pk PRIMARY KEY (trial_id, verifier_name);

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_trial_id_verifier_name_reviewer_pk PRIMARY KEY (trial_id, verifier_name, reviewer);

ALTER TABLE ONLY public.declines
    ADD CONSTRAINT declines_job_id_worker_id_pk PRIMARY KEY (job_id, worker_id);

ALTER TABLE ONLY public.deleted_jobs
    ADD CONSTRAINT deleted_jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_id_sequence_pk PRIMARY KEY (job_id, sequence);

ALTER TABLE ONLY public.execution_keys
    ADD CONSTRAINT execution_keys_trial_id_execution_id_pk PRIMARY KEY (trial_id, execution_id);

ALTER TABLE ONLY public.execution_keys
    ADD CONSTRAINT execution_keys_trial_id_key_unique UNIQUE (trial_id, key);

ALTER TABLE ONLY public.executions
    ADD CONSTRAINT executions_trial_id_execution_id_pk PRIMARY KEY (trial_id, execution_id);

ALTER TABLE ONLY public.imported_blobs
    ADD CONSTRAINT imported_blobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.job_cache
    ADD CONSTRAINT job_cache_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.log_chunks
    ADD CONSTRAINT log_chunks_trial_id_execution_id_file_first_line_pk PRIMARY KEY (trial_id, execution_id, file, first_line);

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_id_user_id_pk PRIMARY KEY (project_id, user_id);

ALTER TABLE ONLY public.page_writes
    ADD CONSTRAINT page_writes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.published_jobs
    ADD CONSTRAINT published_jobs_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.queued_runs
    ADD CONSTRAINT queued_runs_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.received_traces
    ADD CONSTRAINT received_traces_pkey PRIMARY KEY (trial_id);

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_trial_id_execution_id_sequence_pk PRIMARY KEY (trial_id, execution_id, sequence);

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_corrects_unique UNIQUE (corrects);

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rubrics
    ADD CONSTRAINT rubrics_project_id_name_version_pk PRIMARY KEY (project_id, name, version);

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_job_id_number_pk PRIMARY KEY (job_id, number);

ALTER TABLE ONLY public.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_unique UNIQUE (token);

ALTER TABLE ONLY public.sign_in_attempts
    ADD CONSTRAINT sign_in_attempts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.small_blobs
    ADD CONSTRAINT small_blobs_pkey PRIMARY KEY (sha256);

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.trace_retention
    ADD CONSTRAINT trace_retention_pkey PRIMARY KEY (project_id);

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_email_unique UNIQUE (email);

ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.verifications
    ADD CONSTRAINT verifications_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.verifier_results
    ADD CONSTRAINT verifier_results_trial_id_execution_id_position_pk PRIMARY KEY (trial_id, execution_id, "position");

ALTER TABLE ONLY public.waiting_spans
    ADD CONSTRAINT waiting_spans_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX accounts_by_user ON public.accounts USING btree (user_id);

CREATE INDEX annotations_by_job ON public.annotations USING btree (job_id, "position");

CREATE INDEX artifacts_by_digest ON public.artifacts USING btree (sha256);

CREATE INDEX audit_results_by_job ON public.audit_results USING btree (job_id, status);

CREATE INDEX awaited_reviews_by_job ON public.awaited_reviews USING btree (job_id);

CREATE INDEX events_provisioning ON public.events USING btree (trial_id) WHERE (type = 'provisioning'::text);

CREATE INDEX executions_by_job ON public.executions USING btree (job_id);

CREATE INDEX executions_by_session ON public.executions USING btree (session_id, session_at) WHERE (session_id IS NOT NULL);

CREATE INDEX jobs_by_age ON public.jobs USING btree (project_id, created_at, id);

CREATE INDEX jobs_by_link ON public.jobs USING btree (linked_job_id);

CREATE INDEX members_by_user ON public.members USING btree (user_id);

CREATE INDEX outdated_records ON public.records USING btree (trial_id, execution_id, sequence) WHERE is_outdated;

CREATE INDEX page_writes_by_age ON public.page_writes USING btree (created_at);

CREATE INDEX received_traces_by_age ON public.received_traces USING btree (project_id, received_at);

CREATE INDEX records_by_job ON public.records USING btree (job_id);

CREATE INDEX reviews_by_trial ON public.reviews USING btree (trial_id);

CREATE UNIQUE INDEX reviews_one_each ON public.reviews USING btree (trial_id, verifier_name, reviewer) WHERE ((corrects IS NULL) AND (NOT is_final));

CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id);

CREATE INDEX tasks_by_pin ON public.tasks USING btree (content_hash);

CREATE INDEX tasks_in_order ON public.tasks USING btree (job_id, "position");

CREATE INDEX trials_by_task ON public.trials USING btree (job_id, task);

CREATE INDEX trials_in_order ON public.trials USING btree (job_id, "position");

CREATE INDEX trials_waiting ON public.trials USING btree (job_id, "position") WHERE (status = ANY (ARRAY['planned'::text, 'queued'::text]));

CREATE UNIQUE INDEX users_by_name ON public.users USING btree (lower(name));

CREATE INDEX verifications_by_identifier ON public.verifications USING btree (identifier);

CREATE INDEX verifier_results_by_job ON public.verifier_results USING btree (job_id, verifier_name, status);

CREATE INDEX waiting_spans_by_due ON public.waiting_spans USING btree (due_at, received_at);

CREATE INDEX waiting_spans_by_trial ON public.waiting_spans USING btree (trial_id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.annotations
    ADD CONSTRAINT annotations_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audit_results
    ADD CONSTRAINT audit_results_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audit_results
    ADD CONSTRAINT audit_results_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.audits
    ADD CONSTRAINT audits_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.awaited_reviews
    ADD CONSTRAINT awaited_reviews_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.awaited_reviews
    ADD CONSTRAINT awaited_reviews_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.declines
    ADD CONSTRAINT declines_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.declines
    ADD CONSTRAINT declines_worker_id_workers_id_fk FOREIGN KEY (worker_id) REFERENCES public.workers(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.execution_keys
    ADD CONSTRAINT execution_keys_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.executions
    ADD CONSTRAINT executions_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_created_by_users_id_fk FOREIGN KEY (created_by) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_project_id_projects_id_fk FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.job_cache
    ADD CONSTRAINT job_cache_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.log_chunks
    ADD CONSTRAINT log_chunks_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_project_id_projects_id_fk FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.members
    ADD CONSTRAINT members_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.published_jobs
    ADD CONSTRAINT published_jobs_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.queued_runs
    ADD CONSTRAINT queued_runs_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.received_traces
    ADD CONSTRAINT received_traces_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.seats
    ADD CONSTRAINT seats_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_project_id_projects_id_fk FOREIGN KEY (project_id) REFERENCES public.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.trials
    ADD CONSTRAINT trials_job_id_jobs_id_fk FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;

ALTER TABLE ONLY public.verifier_results
    ADD CONSTRAINT verifier_results_trial_id_trials_id_fk FOREIGN KEY (trial_id) REFERENCES public.trials(id) ON DELETE CASCADE;


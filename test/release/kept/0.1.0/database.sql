

CREATE SCHEMA drizzle;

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
    result text NOT NULL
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
    since timestamp with time zone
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
    search_text text DEFAULT ''::text NOT NULL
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
    folder_cursor bigint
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
    reward double precision
);

CREATE TABLE public.reviews (
    id text NOT NULL,
    trial_id text NOT NULL COLLATE pg_catalog."C",
    verifier_name text NOT NULL,
    reviewer text NOT NULL,
    corrects text,
    "position" bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    review text NOT NULL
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
    rubric text NOT NULL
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

CREATE TABLE public.tasks (
    job_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    "position" bigint NOT NULL,
    content_hash text NOT NULL COLLATE pg_catalog."C",
    pin text NOT NULL,
    tags text[] NOT NULL,
    verifiers text[] NOT NULL,
    plan text NOT NULL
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
    failed_verifiers text[] DEFAULT '{}'::text[] NOT NULL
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

CREATE TABLE public.workers (
    id text NOT NULL,
    host text NOT NULL,
    pid integer NOT NULL,
    concurrency integer NOT NULL,
    draining boolean NOT NULL,
    started_at timestamp with time zone NOT NULL,
    heartbeat_at timestamp with time zone NOT NULL
);

ALTER TABLE ONLY drizzle.__drizzle_migrations ALTER COLUMN id SET DEFAULT nextval('drizzle.__drizzle_migrations_id_seq'::regclass);

INSERT INTO drizzle.__drizzle_migrations VALUES (1, '88375f8270ccf33cde9dfa4a1bd173b270e7e9e1f5dcc250cca2ea659c384412', 1798536910973);

INSERT INTO public.accounts VALUES ('MVzKa3Ix7VI7yFKGRpl76c2auTxLI4f1', '2026-12-29 09:37:14.336+00', '2026-12-29 09:37:14.336+00', 'zJoG951DQ98NdxQf7nTGz22BPXZlDZVq', 'zJoG951DQ98NdxQf7nTGz22BPXZlDZVq', 'credential', '0e684732b32f0b0ea40544aa1abb9b30:5fc529ce53f08a9c385bb6cbc42fcc1305d49b39efde8406c6c1b06c72805c30f228ab8ed555428e6cde193c33ec2f46366f7f1a4bf84ce2225f0d89a66a83b1', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.accounts VALUES ('xxd039KHfZBcExDfd1s0dYyurGrJAw9m', '2026-12-29 09:37:14.458+00', '2026-12-29 09:37:14.458+00', 'FWvRANYspT5RzQ4kfMhOT9NF4Xeh8JeY', 'FWvRANYspT5RzQ4kfMhOT9NF4Xeh8JeY', 'credential', '1d5f73e1a931dfe6911a5057235a84c3:89c18a67bbd4269de6a18d3047aa00d195e46faa7bb373c66bca8232c04fd493700463fec7554ef77e2c4496202d6ef5388397e10e4d3b9d4ace18f271b6e43d', NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.artifacts VALUES ('trl_86307cdaa4f7efe1b224204b', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:13265912b22a4a7b2cd93c755e42599873dc082fd826f0f44ec9770ce768dce2', 250);
INSERT INTO public.artifacts VALUES ('trl_8b04dad58913741c3344cac4', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:afadbb177b00acb48d3bb453209118ef20e3db52c7c8ee46dc74347ab2496c3e', 295);
INSERT INTO public.artifacts VALUES ('trl_8b04dad58913741c3344cac4', 0, 'agent/choice.txt', 'output', 'text/plain', 'sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea', 6);
INSERT INTO public.artifacts VALUES ('trl_8b04dad58913741c3344cac4', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:1ea4a41106145bbf695c2f2b608ef5e4798f3b7dd7a46d4d59154260e8bad498', 566);
INSERT INTO public.artifacts VALUES ('trl_8b04dad58913741c3344cac4', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:422cc4b40037ddbca231696093671b32ea21eeeb18673e544cc6ffe826e9140e', 764);
INSERT INTO public.artifacts VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:f68119ca019672b56312b1eedea8f31390067c4e63611098aae0cd40ef2f673e', 312);
INSERT INTO public.artifacts VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:fe9cb4331e656ab08ce2e664f3622bc8f90d7c7d605c296c792453b6405b9ffe', 1219);
INSERT INTO public.artifacts VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:21fdd61c953a6e70a7562928d172b6d0aa817b8ced7d79b2afe96f1df451f23e', 1133);
INSERT INTO public.artifacts VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'evidence.json', 'evidence', 'application/json', 'sha256:773bf600ef2c4e6b239234eda05ef7ff1a9bdc084c59937b124a6c5cc1fa48a0', 300);
INSERT INTO public.artifacts VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'episode.jsonl', 'episode', 'application/x-ndjson', 'sha256:bca6348086118b25b5d32cde3ca5bf6c5a6a92a4b84eb5ce5379c797abaf22fc', 1235);
INSERT INTO public.artifacts VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'atif-trajectory.json', 'trajectory', 'application/json', 'sha256:5ea9da17a4a05c20501bc8477bb65d64bc4238c3f79b20c1a159e2c4d5d561fc', 1144);

INSERT INTO public.audit_results VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'trl_3d8efc75500077b0cd036f51', 'manner audit', '2026-12-29 09:37:14.103+00', 'awaiting_review', '{"verifier_name":"manner audit","verifier_digest":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}');

INSERT INTO public.audits VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'manner audit', '{"name":"manner audit","kind":"human","content_hash":"sha256:9eeb2cc2314fe5121f4b6fa54fc88988d44095d01b1ab0a3b9efe6cb1fc3e206","weight":1,"instructions":"Was the choice sensible?","criteria":[{"name":"sense","description":"It follows the hint.","weight":1,"min_score":1,"max_score":5}],"minimum":null,"reviews_required":1}');

INSERT INTO public.awaited_reviews VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'trl_8b04dad58913741c3344cac4', 'manner', '2026-12-29 09:37:07.391+00');
INSERT INTO public.awaited_reviews VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'trl_3d8efc75500077b0cd036f51', 'manner audit', '2026-12-29 09:37:14.103+00');

INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 1, '2026-12-29 09:37:07.353+00', 'planned', 'planned', NULL, NULL, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 2, '2026-12-29 09:37:07.362+00', 'queued', 'queued', 'trl_99d0f3849193d063ada5d80c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 3, '2026-12-29 09:37:07.362+00', 'provisioning', 'provisioning', 'trl_99d0f3849193d063ada5d80c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 4, '2026-12-29 09:37:07.363+00', 'queued', 'queued', 'trl_8b04dad58913741c3344cac4', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 5, '2026-12-29 09:37:07.363+00', 'provisioning', 'provisioning', 'trl_8b04dad58913741c3344cac4', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 6, '2026-12-29 09:37:07.363+00', 'queued', 'queued', 'trl_3d8efc75500077b0cd036f51', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 7, '2026-12-29 09:37:07.363+00', 'provisioning', 'provisioning', 'trl_3d8efc75500077b0cd036f51', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 8, '2026-12-29 09:37:07.363+00', 'queued', 'queued', 'trl_86307cdaa4f7efe1b224204b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 9, '2026-12-29 09:37:07.363+00', 'provisioning', 'provisioning', 'trl_86307cdaa4f7efe1b224204b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 10, '2026-12-29 09:37:07.369+00', 'running', 'running', 'trl_99d0f3849193d063ada5d80c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 11, '2026-12-29 09:37:07.377+00', 'running', 'running', 'trl_8b04dad58913741c3344cac4', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 12, '2026-12-29 09:37:07.378+00', 'running', 'running', 'trl_3d8efc75500077b0cd036f51', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 13, '2026-12-29 09:37:07.378+00', 'running', 'running', 'trl_86307cdaa4f7efe1b224204b', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 14, '2026-12-29 09:37:07.388+00', 'scoring', 'scoring', 'trl_8b04dad58913741c3344cac4', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 15, '2026-12-29 09:37:07.382+00', 'failed', 'failed', 'trl_86307cdaa4f7efe1b224204b', 0, 'The Harness failed: The hint names no door.', '{"score":null,"error_code":"harness_failed","retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 16, '2026-12-29 09:37:07.391+00', 'awaiting_review', 'awaiting_review', 'trl_8b04dad58913741c3344cac4', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 17, '2026-12-29 09:37:07.401+00', 'scoring', 'scoring', 'trl_99d0f3849193d063ada5d80c', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 18, '2026-12-29 09:37:07.403+00', 'scoring', 'scoring', 'trl_3d8efc75500077b0cd036f51', 0, '', '{}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 19, '2026-12-29 09:37:07.401+00', 'awaiting_review', 'awaiting_review', 'trl_99d0f3849193d063ada5d80c', 0, '', '{"score":null,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 20, '2026-12-29 09:37:07.404+00', 'succeeded', 'succeeded', 'trl_3d8efc75500077b0cd036f51', 0, '', '{"score":1,"error_code":null,"retrying":false}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 21, '2026-12-29 09:37:07.407+00', 'completed', 'completed', NULL, NULL, '', '{"run":0}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 22, '2026-12-29 09:37:13.216+00', 'succeeded', 'succeeded', 'trl_99d0f3849193d063ada5d80c', NULL, 'Reviewed under manner', '{"score":0.375}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 23, '2026-12-29 09:37:13.663+00', 'succeeded', 'succeeded', 'trl_99d0f3849193d063ada5d80c', NULL, 'Review corrected under manner', '{"score":0.125}');
INSERT INTO public.events OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 24, '2026-12-29 09:37:14.103+00', 'audited', 'audited', NULL, NULL, '1 Trial sent to review under manner audit', '{"audit":"manner audit"}');

INSERT INTO public.executions VALUES ('trl_86307cdaa4f7efe1b224204b', 0, 'job_3c91f1cc56d2fb72ce5f6506', '{"status":"failed","error_code":"harness_failed","error_message":"The Harness failed: The hint names no door.","stop_reason":"error","terminated":null,"truncated":null,"turns":0,"step_reward_total":null,"output":null,"usage":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_3c91f1cc56d2fb72ce5f6506","trial_id":"trl_86307cdaa4f7efe1b224204b","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:1697ecaf2fc7657f8e4a42461691a4d888a8edc3d0ecd5dcc0bfc84011a1a3bc"},"task_pin":{"content_hash":"sha256:7f5c456a99d79b3fcb1abf11ac24692e0c044f4a9f3c055cf4deafc32c3fd663","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:88f1509e136c4e3d7c74187d6ecca91221c54f81a085aa755d16365984a7fbb9","name":"unnamed"},"agent_name":"reader","agent_digest":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_digest":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee"],"model":{"requested":null,"answered":[],"endpoint":null},"started_at":"2026-12-29T09:37:07.376Z","completed_at":"2026-12-29T09:37:07.382Z","phases":[{"name":"environment_setup","started_at":"2026-12-29T09:37:07.376Z","completed_at":"2026-12-29T09:37:07.377Z"},{"name":"agent_setup","started_at":"2026-12-29T09:37:07.377Z","completed_at":"2026-12-29T09:37:07.377Z"},{"name":"agent_execution","started_at":"2026-12-29T09:37:07.379Z","completed_at":"2026-12-29T09:37:07.380Z"},{"name":"cleanup","started_at":"2026-12-29T09:37:07.380Z","completed_at":"2026-12-29T09:37:07.380Z"},{"name":"artifact_collection","started_at":"2026-12-29T09:37:07.380Z","completed_at":"2026-12-29T09:37:07.382Z"}],"trace_id":null,"artifact_hashes":{"episode.jsonl":"sha256:13265912b22a4a7b2cd93c755e42599873dc082fd826f0f44ec9770ce768dce2"}}', 'the harness failed: the hint names no door.');
INSERT INTO public.executions VALUES ('trl_8b04dad58913741c3344cac4', 0, 'job_3c91f1cc56d2fb72ce5f6506', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":null,"terminated":true,"truncated":false,"turns":1,"step_reward_total":1,"output":"Door 2","usage":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_3c91f1cc56d2fb72ce5f6506","trial_id":"trl_8b04dad58913741c3344cac4","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:1697ecaf2fc7657f8e4a42461691a4d888a8edc3d0ecd5dcc0bfc84011a1a3bc"},"task_pin":{"content_hash":"sha256:0c33c13b1856a07547d14dc8a7ce63afa8a18e99df5223f3f5965353e5d85387","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:5d4b52f5f56fc2edff713a96b1b7be91b5505f5f4d9a6ec6de46a6954a31a098","name":"named"},"agent_name":"reader","agent_digest":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_digest":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:7257e6f71b25e755bd447c843383718ef387e5fa1b471df196e6690f3fcfcd08"],"model":{"requested":null,"answered":[],"endpoint":null},"started_at":"2026-12-29T09:37:07.376Z","completed_at":"2026-12-29T09:37:07.391Z","phases":[{"name":"environment_setup","started_at":"2026-12-29T09:37:07.376Z","completed_at":"2026-12-29T09:37:07.377Z"},{"name":"agent_setup","started_at":"2026-12-29T09:37:07.377Z","completed_at":"2026-12-29T09:37:07.377Z"},{"name":"agent_execution","started_at":"2026-12-29T09:37:07.377Z","completed_at":"2026-12-29T09:37:07.386Z"},{"name":"artifact_collection","started_at":"2026-12-29T09:37:07.386Z","completed_at":"2026-12-29T09:37:07.388Z"},{"name":"scoring","started_at":"2026-12-29T09:37:07.388Z","completed_at":"2026-12-29T09:37:07.389Z"},{"name":"cleanup","started_at":"2026-12-29T09:37:07.389Z","completed_at":"2026-12-29T09:37:07.389Z"},{"name":"artifact_collection","started_at":"2026-12-29T09:37:07.390Z","completed_at":"2026-12-29T09:37:07.391Z"}],"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:afadbb177b00acb48d3bb453209118ef20e3db52c7c8ee46dc74347ab2496c3e","agent/choice.txt":"sha256:cedd671ab650986755006b5d7dc7f31a189e9603018b709909e30361f706c1ea","episode.jsonl":"sha256:1ea4a41106145bbf695c2f2b608ef5e4798f3b7dd7a46d4d59154260e8bad498","atif-trajectory.json":"sha256:422cc4b40037ddbca231696093671b32ea21eeeb18673e544cc6ffe826e9140e"}}', 'door 2');
INSERT INTO public.executions VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'job_3c91f1cc56d2fb72ce5f6506', '{"status":"awaiting_review","error_code":null,"error_message":null,"stop_reason":"environment_terminated","terminated":true,"truncated":false,"turns":1,"step_reward_total":0,"output":null,"usage":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"cost_usd":null,"estimated_cost_usd":0.000152,"calls_missing_tokens":0,"calls_missing_cost":1,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_3c91f1cc56d2fb72ce5f6506","trial_id":"trl_99d0f3849193d063ada5d80c","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:1697ecaf2fc7657f8e4a42461691a4d888a8edc3d0ecd5dcc0bfc84011a1a3bc"},"task_pin":{"content_hash":"sha256:0c33c13b1856a07547d14dc8a7ce63afa8a18e99df5223f3f5965353e5d85387","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:5d4b52f5f56fc2edff713a96b1b7be91b5505f5f4d9a6ec6de46a6954a31a098","name":"named"},"agent_name":"sim-first","agent_digest":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_digest":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","sha256:7257e6f71b25e755bd447c843383718ef387e5fa1b471df196e6690f3fcfcd08"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:41295/v1"},"started_at":"2026-12-29T09:37:07.365Z","completed_at":"2026-12-29T09:37:07.401Z","phases":[{"name":"environment_setup","started_at":"2026-12-29T09:37:07.366Z","completed_at":"2026-12-29T09:37:07.368Z"},{"name":"agent_setup","started_at":"2026-12-29T09:37:07.368Z","completed_at":"2026-12-29T09:37:07.369Z"},{"name":"agent_execution","started_at":"2026-12-29T09:37:07.369Z","completed_at":"2026-12-29T09:37:07.401Z"},{"name":"artifact_collection","started_at":"2026-12-29T09:37:07.401Z","completed_at":"2026-12-29T09:37:07.401Z"},{"name":"scoring","started_at":"2026-12-29T09:37:07.401Z","completed_at":"2026-12-29T09:37:07.401Z"},{"name":"cleanup","started_at":"2026-12-29T09:37:07.401Z","completed_at":"2026-12-29T09:37:07.401Z"}],"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:f68119ca019672b56312b1eedea8f31390067c4e63611098aae0cd40ef2f673e","episode.jsonl":"sha256:fe9cb4331e656ab08ce2e664f3622bc8f90d7c7d605c296c792453b6405b9ffe","atif-trajectory.json":"sha256:21fdd61c953a6e70a7562928d172b6d0aa817b8ced7d79b2afe96f1df451f23e"}}', '');
INSERT INTO public.executions VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'job_3c91f1cc56d2fb72ce5f6506', '{"status":"succeeded","error_code":null,"error_message":null,"stop_reason":"environment_terminated","terminated":true,"truncated":false,"turns":1,"step_reward_total":1,"output":null,"usage":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"cost_usd":null,"estimated_cost_usd":0.000152,"calls_missing_tokens":0,"calls_missing_cost":1,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}', '{"job_id":"job_3c91f1cc56d2fb72ce5f6506","trial_id":"trl_3d8efc75500077b0cd036f51","attempt":1,"execution_id":0,"benchmark":{"name":"Doors","content_hash":"sha256:1697ecaf2fc7657f8e4a42461691a4d888a8edc3d0ecd5dcc0bfc84011a1a3bc"},"task_pin":{"content_hash":"sha256:7f5c456a99d79b3fcb1abf11ac24692e0c044f4a9f3c055cf4deafc32c3fd663","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:88f1509e136c4e3d7c74187d6ecca91221c54f81a085aa755d16365984a7fbb9","name":"unnamed"},"agent_name":"sim-first","agent_digest":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_digest":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","verifier_digests":["sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee"],"model":{"requested":"openai/sim-first","answered":[],"endpoint":"http://127.0.0.1:41295/v1"},"started_at":"2026-12-29T09:37:07.376Z","completed_at":"2026-12-29T09:37:07.404Z","phases":[{"name":"environment_setup","started_at":"2026-12-29T09:37:07.376Z","completed_at":"2026-12-29T09:37:07.377Z"},{"name":"agent_setup","started_at":"2026-12-29T09:37:07.377Z","completed_at":"2026-12-29T09:37:07.377Z"},{"name":"agent_execution","started_at":"2026-12-29T09:37:07.378Z","completed_at":"2026-12-29T09:37:07.403Z"},{"name":"artifact_collection","started_at":"2026-12-29T09:37:07.403Z","completed_at":"2026-12-29T09:37:07.403Z"},{"name":"scoring","started_at":"2026-12-29T09:37:07.403Z","completed_at":"2026-12-29T09:37:07.403Z"},{"name":"cleanup","started_at":"2026-12-29T09:37:07.403Z","completed_at":"2026-12-29T09:37:07.403Z"}],"trace_id":null,"artifact_hashes":{"evidence.json":"sha256:773bf600ef2c4e6b239234eda05ef7ff1a9bdc084c59937b124a6c5cc1fa48a0","episode.jsonl":"sha256:bca6348086118b25b5d32cde3ca5bf6c5a6a92a4b84eb5ce5379c797abaf22fc","atif-trajectory.json":"sha256:5ea9da17a4a05c20501bc8477bb65d64bc4238c3f79b20c1a159e2c4d5d561fc"}}', '');

INSERT INTO public.jobs VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'default', 'Doors', '{kept}', false, '{"id":"job_3c91f1cc56d2fb72ce5f6506","name":"Doors","tags":["kept"],"created_at":"2026-12-29T09:37:07.353Z","origin":{"kind":"run","eval_file":"doors.eval.ts"},"link":null,"benchmark":{"name":"Doors","content_hash":"sha256:1697ecaf2fc7657f8e4a42461691a4d888a8edc3d0ecd5dcc0bfc84011a1a3bc"},"agents":[{"name":"sim-first","model":"openai/sim-first","harness":"native","version":null,"content_hash":"sha256:91d14588ce216c7544eb570fed58d16b6ca6c28d8eb37f1b09beef8ab6b3e526","harness_hash":"sha256:42b29282ba1e9218cd07c347555966cc73c55294e7f82c77845b6229787b8e93","simulated":true},{"name":"reader","model":null,"harness":"custom","version":null,"content_hash":"sha256:0a1bd00990cd1c3ac1f18dee0c8ff9f325dddc2bd945de5b9722dabf899213fb","harness_hash":"sha256:8a3eb3cca30bf97705ebcdc63a2d921162cf37123550b653e0be77f9d9aa2149","simulated":false}],"verifiers":[{"name":"won","kind":"deterministic","content_hash":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","weight":1,"minimum":null,"instructions":"","criteria":[]},{"name":"manner","kind":"human","content_hash":"sha256:7257e6f71b25e755bd447c843383718ef387e5fa1b471df196e6690f3fcfcd08","weight":1,"minimum":null,"instructions":"Was the choice sensible?","criteria":[{"name":"sense","description":"It follows the hint.","weight":1,"min_score":1,"max_score":5}]}],"attempts":1}', 'doors kept sim-first openai/sim-first reader ', 'Trialbook', NULL, NULL, '2026-12-29 09:37:07.353+00', 0, '2026-12-29 09:37:07.907+00', NULL, false, 'completed', NULL, '2026-12-29 09:37:07.407+00', 4, '{"trials":4,"tasks":2,"statuses":{"succeeded":2,"awaiting_review":1,"failed":1},"agents":[{"name":"sim-first","job_id":"job_3c91f1cc56d2fb72ce5f6506","model":"openai/sim-first","simulated":true,"score":0.5625,"interval":[0.13598036871090452,0.9056862979557623],"score_range":[0,1],"tasks":2,"trials":2,"outcomes":{"pending":0,"cancelled":0,"scored":2,"agent_failure":0,"infrastructure_error":0,"unscored":0},"verdicts":{"failed":1,"passed":1},"stop_reasons":{"environment_terminated":2},"pass_at_k":[0.5],"pass_hat_k":[0.5],"latency":{"p50_ms":28.5,"p95_ms":31.65,"mean_ms":28.5,"trials":2,"is_total":false},"cost_per_trial":{"value":0.000152,"partial":false,"estimated":true},"tokens_per_trial":{"value":128,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":null,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}},{"name":"reader","job_id":"job_3c91f1cc56d2fb72ce5f6506","model":null,"simulated":false,"score":0,"interval":[0,0.8294065978792222],"score_range":[0,1],"tasks":1,"trials":2,"outcomes":{"pending":1,"cancelled":0,"scored":0,"agent_failure":1,"infrastructure_error":0,"unscored":0},"verdicts":{"unassessed":1,"error":1},"stop_reasons":{"error":1},"pass_at_k":[0],"pass_hat_k":[0],"latency":{"p50_ms":5,"p95_ms":8.6,"mean_ms":5,"trials":2,"is_total":false},"cost_per_trial":{"value":0,"partial":false,"estimated":false},"tokens_per_trial":{"value":0,"partial":false,"estimated":false},"cost_gap":null,"spend":{"selected":{"calls":0,"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}}}],"spend":{"selected":{"calls":2,"input_tokens":240,"cached_input_tokens":40,"output_tokens":16,"cost_usd":0,"estimated_cost_usd":0.000304,"calls_missing_tokens":0,"calls_missing_cost":2,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"retried":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"verifiers":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0}},"simulated_judges":[]}', '{"statuses":{"succeeded":2,"awaiting_review":1,"failed":1},"trials":4,"score":0.5625,"errors":1,"spend":0.000304}', 4, 5001);

INSERT INTO public.members VALUES ('default', 'zJoG951DQ98NdxQf7nTGz22BPXZlDZVq', 'owner', '2026-12-29 09:37:14.187822+00');
INSERT INTO public.members VALUES ('default', 'FWvRANYspT5RzQ4kfMhOT9NF4Xeh8JeY', 'reviewer', '2026-12-29 09:37:14.354923+00');

INSERT INTO public.projects VALUES ('default', 'First project', '2026-12-29 09:37:14.157844+00');

INSERT INTO public.records VALUES ('trl_86307cdaa4f7efe1b224204b', 0, 'job_3c91f1cc56d2fb72ce5f6506', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2026-12-29T09:37:07.376Z","ended_at":"2026-12-29T09:37:07.376Z","duration_ms":0.49,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL);
INSERT INTO public.records VALUES ('trl_8b04dad58913741c3344cac4', 0, 'job_3c91f1cc56d2fb72ce5f6506', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2026-12-29T09:37:07.376Z","ended_at":"2026-12-29T09:37:07.376Z","duration_ms":0.179,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL);
INSERT INTO public.records VALUES ('trl_8b04dad58913741c3344cac4', 0, 'job_3c91f1cc56d2fb72ce5f6506', 2, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2026-12-29T09:37:07.384Z","ended_at":"2026-12-29T09:37:07.385Z","duration_ms":0.79,"error":null,"kind":"environment.step","action":"open","arguments":{"door":2},"observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 2 a prize.', false, 1);
INSERT INTO public.records VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'job_3c91f1cc56d2fb72ce5f6506', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2026-12-29T09:37:07.366Z","ended_at":"2026-12-29T09:37:07.367Z","duration_ms":1.124,"error":null,"kind":"environment.reset","observation":"Try door 2.","info":{},"view":null}', 'try door 2.', false, NULL);
INSERT INTO public.records VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'job_3c91f1cc56d2fb72ce5f6506', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2026-12-29T09:37:07.370Z","ended_at":"2026-12-29T09:37:07.399Z","duration_ms":29.347,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"user","content":"Try door 2."}],"messages_offset":0,"message_count":1,"tools":["open","finish"],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'try door 2. open door: 1', false, NULL);
INSERT INTO public.records VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'job_3c91f1cc56d2fb72ce5f6506', 3, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":3,"turn":1,"started_at":"2026-12-29T09:37:07.400Z","ended_at":"2026-12-29T09:37:07.401Z","duration_ms":0.168,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"tool_call_id":"call_1","observation":"Empty.","reward":0,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 empty.', false, 0);
INSERT INTO public.records VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'job_3c91f1cc56d2fb72ce5f6506', 1, 'environment.reset', NULL, '{"schema":"plural.episode/v1","sequence":1,"turn":null,"started_at":"2026-12-29T09:37:07.376Z","ended_at":"2026-12-29T09:37:07.376Z","duration_ms":0.377,"error":null,"kind":"environment.reset","observation":"Try the first one.","info":{},"view":null}', 'try the first one.', false, NULL);
INSERT INTO public.records VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'job_3c91f1cc56d2fb72ce5f6506', 2, 'model.call', 1, '{"schema":"plural.episode/v1","sequence":2,"turn":1,"started_at":"2026-12-29T09:37:07.378Z","ended_at":"2026-12-29T09:37:07.402Z","duration_ms":24.377,"error":null,"kind":"model.call","model":"openai/sim-first","messages":[{"role":"user","content":"Try the first one."}],"messages_offset":0,"message_count":1,"tools":["open","finish"],"text":"","reasoning":null,"tool_calls":[{"id":"call_1","type":"function","function":{"name":"open","arguments":"{\"door\":1}"}}],"finish_reason":"tool_calls","usage":{"input_tokens":120,"output_tokens":8,"cached_input_tokens":20,"reasoning_tokens":null,"cost_usd":null},"estimated_cost_usd":0.000152}', 'try the first one. open door: 1', false, NULL);
INSERT INTO public.records VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'job_3c91f1cc56d2fb72ce5f6506', 3, 'environment.step', 1, '{"schema":"plural.episode/v1","sequence":3,"turn":1,"started_at":"2026-12-29T09:37:07.403Z","ended_at":"2026-12-29T09:37:07.403Z","duration_ms":0.131,"error":null,"kind":"environment.step","action":"open","arguments":{"door":1},"tool_call_id":"call_1","observation":"A prize.","reward":1,"terminated":true,"truncated":false,"info":{},"view":null}', 'open door: 1 a prize.', false, 1);

INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_441c4e4680c0ccde3d31559d', 'trl_99d0f3849193d063ada5d80c', 'manner', 'grader', NULL, 1, '2026-12-29 09:37:13.216+00', '{"id":"rev_441c4e4680c0ccde3d31559d","trial_id":"trl_99d0f3849193d063ada5d80c","verifier_name":"manner","reviewer":"grader","scores":{"sense":4},"feedback":"","created_at":"2026-12-29T09:37:13.216Z"}');
INSERT INTO public.reviews OVERRIDING SYSTEM VALUE VALUES ('rev_9de1f71810da5f6072b88634', 'trl_99d0f3849193d063ada5d80c', 'manner', 'grader', 'rev_441c4e4680c0ccde3d31559d', 2, '2026-12-29 09:37:13.663+00', '{"id":"rev_9de1f71810da5f6072b88634","trial_id":"trl_99d0f3849193d063ada5d80c","verifier_name":"manner","reviewer":"grader","scores":{"sense":2},"feedback":"","corrects":{"review_id":"rev_441c4e4680c0ccde3d31559d","reason":"Slipped"},"created_at":"2026-12-29T09:37:13.663Z"}');

INSERT INTO public.secrets VALUES ('cookies', 'd76c136a05dd8e90930a76895b85b2240e4f39819dfde2bb');

INSERT INTO public.sessions VALUES ('qvdJWgD9HzCM2O1aA8yOhfcm1yfzIFX1', '2026-12-29 09:37:14.339+00', '2026-12-29 09:37:14.339+00', 'zJoG951DQ98NdxQf7nTGz22BPXZlDZVq', '3nKqHCXyr12z4htpcc9DCgBUm5r1z62o', '2027-01-28 09:37:14.339+00', '', '');
INSERT INTO public.sessions VALUES ('Qnzy0rNibILKsZchS9qb7s2AYr3vQ1Mv', '2026-12-29 09:37:14.46+00', '2026-12-29 09:37:14.46+00', 'FWvRANYspT5RzQ4kfMhOT9NF4Xeh8JeY', '3jjiPWyN1Cgi0dEBCqn0LyZLCBjgiXJJ', '2027-01-28 09:37:14.46+00', '', '');

INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'named', 1, 'sha256:0c33c13b1856a07547d14dc8a7ce63afa8a18e99df5223f3f5965353e5d85387', '{"content_hash":"sha256:0c33c13b1856a07547d14dc8a7ce63afa8a18e99df5223f3f5965353e5d85387","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:5d4b52f5f56fc2edff713a96b1b7be91b5505f5f4d9a6ec6de46a6954a31a098"}', '{graded}', '{won,manner}', '{"name":"named","tags":["graded"],"instructions":null,"input":"Try door 2.","expected":2,"metadata":{},"verifiers":["won","manner"],"pin":{"content_hash":"sha256:0c33c13b1856a07547d14dc8a7ce63afa8a18e99df5223f3f5965353e5d85387","data":"sha256:0b643d24608eccc763065ab6a4f20e6820586f6b107f0be443aa060f8cbfbab6","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:5d4b52f5f56fc2edff713a96b1b7be91b5505f5f4d9a6ec6de46a6954a31a098"}}');
INSERT INTO public.tasks OVERRIDING SYSTEM VALUE VALUES ('job_3c91f1cc56d2fb72ce5f6506', 'unnamed', 2, 'sha256:7f5c456a99d79b3fcb1abf11ac24692e0c044f4a9f3c055cf4deafc32c3fd663', '{"content_hash":"sha256:7f5c456a99d79b3fcb1abf11ac24692e0c044f4a9f3c055cf4deafc32c3fd663","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:88f1509e136c4e3d7c74187d6ecca91221c54f81a085aa755d16365984a7fbb9"}', '{}', '{won}', '{"name":"unnamed","tags":[],"instructions":null,"input":"Try the first one.","expected":1,"metadata":{},"verifiers":["won"],"pin":{"content_hash":"sha256:7f5c456a99d79b3fcb1abf11ac24692e0c044f4a9f3c055cf4deafc32c3fd663","data":"sha256:c093e813972d5b08af49fcf5dc5ff044898e10f6271a4164a9af76a175f87387","environment":"sha256:c365791710789276f2715431726476ec48f153a6aefd47f88e6ad4691330f113","verifiers":"sha256:88f1509e136c4e3d7c74187d6ecca91221c54f81a085aa755d16365984a7fbb9"}}');

INSERT INTO public.tokens VALUES ('e4b12c1c463d18f5d46e0240aadaa28093104427c32ec5026f60f163d1de6035', 'default', 'test', '644d', 'zJoG951DQ98NdxQf7nTGz22BPXZlDZVq', '2026-12-29 09:37:14.46809+00', NULL);

INSERT INTO public.trials VALUES ('trl_8b04dad58913741c3344cac4', 'job_3c91f1cc56d2fb72ce5f6506', 2, 'reader', 'named', 1, 'awaiting_review', 1, 'unassessed', 'pending', NULL, 'A person has yet to grade "manner".', NULL, NULL, true, false, 1, 1, 9, false, '{"selected":{"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0},"retried":{},"verifiers":{}}', 0, '{}');
INSERT INTO public.trials VALUES ('trl_3d8efc75500077b0cd036f51', 'job_3c91f1cc56d2fb72ce5f6506', 3, 'sim-first', 'unnamed', 1, 'succeeded', 1, 'passed', 'scored', 1, 'Passed "won".', NULL, 'environment_terminated', true, false, 1, 1, 25, false, '{"selected":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"estimated_cost_usd":0.000152,"calls_missing_cost":1},"retried":{},"verifiers":{}}', 0.000152, '{}');
INSERT INTO public.trials VALUES ('trl_86307cdaa4f7efe1b224204b', 'job_3c91f1cc56d2fb72ce5f6506', 4, 'reader', 'unnamed', 1, 'failed', 1, 'error', 'agent_failure', NULL, 'The Harness failed: The hint names no door.', 'harness_failed', 'error', NULL, NULL, 0, NULL, 1, false, '{"selected":{"input_tokens":0,"cached_input_tokens":0,"output_tokens":0,"cost_usd":0},"retried":{},"verifiers":{}}', 0, '{}');
INSERT INTO public.trials VALUES ('trl_99d0f3849193d063ada5d80c', 'job_3c91f1cc56d2fb72ce5f6506', 1, 'sim-first', 'named', 1, 'succeeded', 1, 'failed', 'scored', 0.125, 'Failed "won".', NULL, 'environment_terminated', true, false, 1, 0, 32, false, '{"selected":{"calls":1,"input_tokens":120,"cached_input_tokens":20,"output_tokens":8,"estimated_cost_usd":0.000152,"calls_missing_cost":1},"retried":{},"verifiers":{}}', 0.000152, '{won}');

INSERT INTO public.users VALUES ('zJoG951DQ98NdxQf7nTGz22BPXZlDZVq', '2026-12-29 09:37:14.33+00', '2026-12-29 09:37:14.33+00', 'owner', 'owner@example.com', false, NULL);
INSERT INTO public.users VALUES ('FWvRANYspT5RzQ4kfMhOT9NF4Xeh8JeY', '2026-12-29 09:37:14.456+00', '2026-12-29 09:37:14.456+00', 'grader', 'grader@example.com', false, NULL);

INSERT INTO public.verifier_results VALUES ('trl_8b04dad58913741c3344cac4', 0, 'job_3c91f1cc56d2fb72ce5f6506', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2026-12-29T09:37:07.388Z","completed_at":"2026-12-29T09:37:07.389Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_8b04dad58913741c3344cac4', 0, 'job_3c91f1cc56d2fb72ce5f6506', 1, 'manner', 'awaiting_review', NULL, NULL, '{"verifier_name":"manner","verifier_digest":"sha256:7257e6f71b25e755bd447c843383718ef387e5fa1b471df196e6690f3fcfcd08","kind":"human","weight":1,"minimum":null,"status":"awaiting_review","score":null,"passed":null,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":null}', '');
INSERT INTO public.verifier_results VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'job_3c91f1cc56d2fb72ce5f6506', 0, 'won', 'succeeded', 0, false, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":0,"passed":false,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2026-12-29T09:37:07.401Z","completed_at":"2026-12-29T09:37:07.401Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_3d8efc75500077b0cd036f51', 0, 'job_3c91f1cc56d2fb72ce5f6506', 0, 'won', 'succeeded', 1, true, '{"verifier_name":"won","verifier_digest":"sha256:78a3ef086d8a6c66f6e9eaf839bcd7c605a8165ba05a048fd9a4445af5b316ee","kind":"deterministic","weight":1,"minimum":null,"status":"succeeded","score":1,"passed":true,"scores":{},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":"2026-12-29T09:37:07.403Z","completed_at":"2026-12-29T09:37:07.403Z"}', '');
INSERT INTO public.verifier_results VALUES ('trl_99d0f3849193d063ada5d80c', 0, 'job_3c91f1cc56d2fb72ce5f6506', 1, 'manner', 'succeeded', 0.25, NULL, '{"verifier_name":"manner","verifier_digest":"sha256:7257e6f71b25e755bd447c843383718ef387e5fa1b471df196e6690f3fcfcd08","kind":"human","weight":1,"minimum":null,"status":"succeeded","score":0.25,"passed":null,"scores":{"sense":2},"evidence":[],"citations":[],"feedback":"","error":null,"assertion_count":null,"usage":{"calls":0,"input_tokens":null,"cached_input_tokens":null,"output_tokens":null,"cost_usd":null,"estimated_cost_usd":null,"calls_missing_tokens":0,"calls_missing_cost":0,"calls_missing_estimate":0,"calls_refused":0,"executions_unrecorded":0},"started_at":null,"completed_at":"2026-12-29T09:37:13.663Z"}', '');

SELECT pg_catalog.setval('drizzle.__drizzle_migrations_id_seq', 1, true);

SELECT pg_catalog.setval('public.events_sequence_seq', 24, true);

SELECT pg_catalog.setval('public.reviews_position_seq', 2, true);

SELECT pg_catalog.setval('public.tasks_position_seq', 2, true);

SELECT pg_catalog.setval('public.trials_position_seq', 4, true);

ALTER TABLE ONLY drizzle.__drizzle_migrations
    ADD CONSTRAINT __drizzle_migrations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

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

ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.published_jobs
    ADD CONSTRAINT published_jobs_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.queued_runs
    ADD CONSTRAINT queued_runs_pkey PRIMARY KEY (job_id);

ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_trial_id_execution_id_sequence_pk PRIMARY KEY (trial_id, execution_id, sequence);

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_corrects_unique UNIQUE (corrects);

ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rubrics
    ADD CONSTRAINT rubrics_project_id_name_pk PRIMARY KEY (project_id, name);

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

ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_job_id_name_pk PRIMARY KEY (job_id, name);

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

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

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX accounts_by_user ON public.accounts USING btree (user_id);

CREATE INDEX audit_results_by_job ON public.audit_results USING btree (job_id, status);

CREATE INDEX awaited_reviews_by_job ON public.awaited_reviews USING btree (job_id);

CREATE INDEX events_provisioning ON public.events USING btree (trial_id) WHERE (type = 'provisioning'::text);

CREATE INDEX executions_by_job ON public.executions USING btree (job_id);

CREATE INDEX jobs_by_age ON public.jobs USING btree (project_id, created_at, id);

CREATE INDEX jobs_by_link ON public.jobs USING btree (linked_job_id);

CREATE INDEX members_by_user ON public.members USING btree (user_id);

CREATE INDEX records_by_job ON public.records USING btree (job_id);

CREATE INDEX reviews_by_trial ON public.reviews USING btree (trial_id);

CREATE UNIQUE INDEX reviews_one_each ON public.reviews USING btree (trial_id, verifier_name, reviewer) WHERE (corrects IS NULL);

CREATE INDEX sessions_by_user ON public.sessions USING btree (user_id);

CREATE INDEX tasks_by_pin ON public.tasks USING btree (content_hash);

CREATE INDEX tasks_in_order ON public.tasks USING btree (job_id, "position");

CREATE INDEX trials_by_task ON public.trials USING btree (job_id, task);

CREATE INDEX trials_in_order ON public.trials USING btree (job_id, "position");

CREATE INDEX trials_waiting ON public.trials USING btree (job_id, "position") WHERE (status = ANY (ARRAY['planned'::text, 'queued'::text]));

CREATE UNIQUE INDEX users_by_name ON public.users USING btree (lower(name));

CREATE INDEX verifications_by_identifier ON public.verifications USING btree (identifier);

CREATE INDEX verifier_results_by_job ON public.verifier_results USING btree (job_id, verifier_name, status);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_user_id_users_id_fk FOREIGN KEY (user_id) REFERENCES public.users(id) ON DELETE CASCADE;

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


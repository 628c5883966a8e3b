export const JOB_TABS = ['tasks', 'trials', 'verifiers', 'reviews', 'spend', 'events', 'pins'] as const

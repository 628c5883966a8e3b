/** The version of its data, such as a Job's revision, that made a page ask. */
export const VERSION_HEADER = 'x-trialbook-data-version'

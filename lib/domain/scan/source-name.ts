/** The `source` of a scan. Apart from the schemas, so that the Jobs list's page need not load those. */
export const SCAN_SOURCE = 'Trialbook scan'

/** The `source` of a scan, by which every list of Jobs leaves it out. Apart from the schemas, which that list's page must not load. */
export const SCAN_SOURCE = 'Trialbook scan'

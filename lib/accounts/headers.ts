/** The server sets these on every request: its path with the query, and the client's address. */
export const PATH_HEADER = 'x-trialbook-path'
export const ADDRESS_HEADER = 'x-trialbook-address'

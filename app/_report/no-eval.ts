import { config } from 'zod/v4/core'

// Otherwise zod tries `eval` with its first schema, which the report's policy refuses and the browser logs.
config({ jitless: true })

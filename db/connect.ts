import { drizzle } from 'drizzle-orm/postgres-js'
import postgres, { type Sql } from 'postgres'
import { isTrialbookError, messageOf, TrialbookError } from '@/lib/domain/errors'
import type { Settings } from '@/lib/system/settings'
import type { DatabaseConnection } from './database'
import { embeddedOptions } from './embedded/client'
import { migrate } from './migrate'
import { listTlsAttempts, mayNeedOtherTlsMode } from './tls'

const CONNECT_TIMEOUT_SECONDS = 10
const CLOSE_TIMEOUT_SECONDS = 5
const RECONNECT_SECONDS = 0.5

const COMMON_OPTIONS = {
  // Fetching types opens a second connection in mid-query, which the embedded database would never serve.
  fetch_types: false,
  // The driver's default backoff grows to 20 seconds, which would delay reconnecting for that long.
  backoff: () => RECONNECT_SECONDS,
  // Notices would go to standard output, which belongs to a command's result.
  onnotice: (): void => {},
}

/** An @ after the host means that a password holds a bare /, ? or #, and part of it would be taken for the host. */
const POSTGRES_ADDRESS = /^postgres(ql)?:\/\/[^/?#]*([/?#][^@]*)?$/

/** The ways to reach the database, in the order to try them. Null is the embedded one. */
function listAddresses({ databaseUrl }: Settings): (string | null)[] {
  if (databaseUrl === null) return [null]
  if (POSTGRES_ADDRESS.test(databaseUrl)) return listTlsAttempts(databaseUrl)
  throw new TrialbookError(
    'usage',
    'DATABASE_URL is not a PostgreSQL address such as postgres://USER:PASSWORD@HOST:5432/NAME. ' +
      'Percent-encode any special characters in it, or unset it to use the embedded database.',
  )
}

function createClient(address: string | null, home: string): Sql {
  if (address === null) return postgres({ ...COMMON_OPTIONS, ...embeddedOptions(home) })
  try {
    return postgres(address, {
      ...COMMON_OPTIONS,
      connect_timeout: CONNECT_TIMEOUT_SECONDS,
      // A server may be set to write the day first, which would be read as the month.
      connection: { DateStyle: 'ISO' },
    })
  } catch (error) {
    throw new TrialbookError('usage', `DATABASE_URL cannot be used: ${messageOf(error)}`, { cause: error })
  }
}

/** Names the database without its password. */
function describeDatabase({ options }: Sql, { home, databaseUrl }: Settings): string {
  if (databaseUrl === null) return `the embedded database in ${home}`
  return `the PostgreSQL that DATABASE_URL names (${options.host[0]}:${options.port[0]}/${options.database})`
}

/** Connects to PostgreSQL, or else to the home's embedded database, and brings its tables up to date. */
export async function connectDatabase(settings: Settings): Promise<DatabaseConnection> {
  const causes = new Set<string | undefined>()
  let failure: TrialbookError | undefined
  for (const address of listAddresses(settings)) {
    const client = createClient(address, settings.home)
    const close = (): Promise<void> => client.end({ timeout: CLOSE_TIMEOUT_SECONDS })
    try {
      await migrate(client)
      return { db: drizzle(client), close }
    } catch (error) {
      await close()
      if (isTrialbookError(error)) throw error
      // A refusal from every address of a host has a code and no message.
      causes.add(messageOf(error) || (error as NodeJS.ErrnoException).code)
      const message = `Cannot use ${describeDatabase(client, settings)}: ${[...causes].join('; then ')}`
      failure = new TrialbookError('unavailable', message, { cause: error })
      if (!mayNeedOtherTlsMode(error)) break
    }
  }
  throw failure
}

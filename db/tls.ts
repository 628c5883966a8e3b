import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'

/** For each of libpq's modes, those to give the driver in turn. Its own `allow` and `prefer` try only once. */
const DRIVER_MODES = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'require']],
  ['prefer', ['prefer', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
])

/** The values of `ssl=`, which some hosts put in the addresses that they give out. */
const MODE_ALIASES = new Map([
  ['true', 'verify-full'],
  ['false', 'disable'],
])

/** The driver reads these from the address alone. libpq also has a variable and a default file for each. */
const CERTIFICATE_FILES = { sslrootcert: 'root.crt', sslcert: 'postgresql.crt', sslkey: 'postgresql.key' }

function findCertificateFile(setting: string, name: string): string | undefined {
  const usual = join(/* turbopackIgnore: true */ homedir(), '.postgresql', name)
  return process.env[`PG${setting.toUpperCase()}`] || (existsSync(usual) ? usual : undefined)
}

function readMode(query: URLSearchParams): string {
  const { PGSSLMODE, PGSSL, PGSSLROOTCERT } = process.env
  const given = query.get('sslmode') || query.get('ssl') || PGSSLMODE || PGSSL
  if (given) return MODE_ALIASES.get(given) ?? given
  if ((query.get('sslrootcert') || PGSSLROOTCERT) === 'system') return 'verify-full'
  return Object.keys(CERTIFICATE_FILES).some((setting) => query.get(setting)) ? 'require' : 'prefer'
}

/** The address with its TLS settings spelled out as `psql` would take them, once for each way to try. */
export function listTlsAttempts(databaseUrl: string): string[] {
  const [server = ''] = databaseUrl.split('?', 1)
  const given = new URLSearchParams(databaseUrl.slice(server.length))
  const mode = readMode(given)
  const driverModes = DRIVER_MODES.get(mode)
  if (!driverModes) {
    const modes = [...DRIVER_MODES.keys()].join(', ')
    throw new TrialbookError(
      'usage',
      `The sslmode in DATABASE_URL or PGSSLMODE must be one of ${modes}. It is "${mode}".`,
    )
  }
  return driverModes.map((driverMode) => {
    const query = new URLSearchParams(given)
    query.set('sslmode', driverMode)
    for (const [setting, name] of Object.entries(CERTIFICATE_FILES)) {
      const file = given.get(setting) || findCertificateFile(setting, name)
      // Where plain text will do, a failed check of the server could only lead to less safety.
      const isUsed = driverMode !== 'disable' && (setting !== 'sslrootcert' || driverModes.length === 1)
      if (file && isUsed) query.set(setting, file)
      else query.delete(setting)
    }
    return `${server}?${query}`
  })
}

/** The server has no TLS, or its pg_hba.conf turns this kind of connection away. */
export function mayNeedOtherTlsMode(error: unknown): boolean {
  return ['SSL_NOT_SUPPORTED', '28000'].includes((error as NodeJS.ErrnoException).code ?? '')
}

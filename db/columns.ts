import { customType } from 'drizzle-orm/pg-core'
import type { CarriedSpend, TrialSpend } from '@/lib/domain/spend/trial-spend'
import { NO_USAGE, type Usage } from '@/lib/domain/spend/usage'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { asStoredText } from '@/lib/values/scalars'

/** Text that is searched or sorted. */
export const cleanText = customType<{ data: string; driverData: string }>({
  dataType: () => 'text',
  toDriver: asStoredText,
})

/** An id or a digest. Compared by bytes, it is quick under any locale, and an index finds it by its start. */
export const keyText = customType<{ data: string; driverData: string }>({
  dataType: () => 'text collate "C"',
})

/** A document kept as JSON text: `jsonb` refuses NUL and lone surrogates, which Agents do write. */
export const document = customType<{ data: unknown; driverData: string }>({
  dataType: () => 'text',
  toDriver: (value) => stringifyJson(value),
  fromDriver: parseJson,
})

export const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' })

/** A moment, as ISO 8601 in UTC whatever the zone of the database or of this process. */
export const instant = customType<{ data: string; driverData: string }>({
  dataType: () => 'timestamp with time zone',
  // PostgreSQL takes fewer offsets and fewer digits than ISO 8601 allows.
  toDriver: (text) => new Date(text).toISOString(),
  fromDriver: (text) => new Date(text).toISOString(),
})

function omitDefaultUsage(key: string, value: unknown): unknown {
  return value === NO_USAGE[key as keyof Usage] ? undefined : value
}

function restoreDefaultUsage<Spend extends TrialSpend | CarriedSpend>(stored: Spend): Spend {
  const parts = stored as unknown as Record<string, object>
  for (const name in parts)
    parts[name] =
      name === 'carried' ? restoreDefaultUsage(parts[name] as CarriedSpend) : { ...NO_USAGE, ...parts[name] }
  return stored
}

/** JSON text without the figures that are those of `NO_USAGE`, which would be most of a Trial's row. */
export const spendDocument = customType<{ data: TrialSpend; driverData: string }>({
  dataType: () => 'text',
  toDriver: (spend) => JSON.stringify(spend, omitDefaultUsage),
  fromDriver: (text) => restoreDefaultUsage(JSON.parse(text) as TrialSpend),
})

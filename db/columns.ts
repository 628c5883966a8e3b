import { customType } from 'drizzle-orm/pg-core'
import { parseJson, stringifyJson } from '@/lib/domain/values/json'
import { asStoredText } from '@/lib/domain/values/scalars'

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

/** A moment, as ISO 8601 in UTC whatever the zone of the database or of this process. */
export const instant = customType<{ data: string; driverData: string }>({
  dataType: () => 'timestamp with time zone',
  // PostgreSQL takes fewer offsets and fewer digits than ISO 8601 allows.
  toDriver: (text) => new Date(text).toISOString(),
  fromDriver: (text) => new Date(text).toISOString(),
})

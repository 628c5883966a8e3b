import { customType } from 'drizzle-orm/pg-core'
import { parseJson, stringifyJson } from '@/lib/domain/json'

/** Text that is searched or sorted. PostgreSQL refuses NUL, so it becomes the replacement character. */
export const cleanText = customType<{ data: string; driverData: string }>({
  dataType: () => 'text',
  toDriver: (text) => text.replaceAll('\0', '\uFFFD'),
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
  fromDriver: (text) => new Date(text).toISOString(),
})

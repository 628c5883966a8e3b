import type { IncomingHttpHeaders } from 'node:http'

/** In milliseconds. `Retry-After` holds seconds or a date, and OpenAI's and Azure's finer `retry-after-ms` wins over it. */
export function readRetryAfter(headers: IncomingHttpHeaders, now: number): number | null {
  const { 'retry-after': standard, 'retry-after-ms': fine } = headers
  const readings = [Number(fine || NaN), Number(standard || NaN) * 1000, Date.parse(standard ?? '') - now]
  const ms = readings.find((reading) => !Number.isNaN(reading))
  return ms === undefined ? null : Math.max(0, ms)
}

import { customType } from 'drizzle-orm/pg-core'
import type { CarriedSpend, TrialSpend } from '@/lib/domain/trial/trial'
import { NO_USAGE, type Usage } from '@/lib/domain/spend/usage'

function leaveOutUnused(key: string, value: unknown): unknown {
  return value === NO_USAGE[key as keyof Usage] ? undefined : value
}

function fillIn<Spend extends TrialSpend | CarriedSpend>(stored: Spend): Spend {
  const parts = stored as unknown as Record<string, object>
  for (const name in parts)
    parts[name] = name === 'carried' ? fillIn(parts[name] as CarriedSpend) : { ...NO_USAGE, ...parts[name] }
  return stored
}

/** JSON text without the figures that are those of `NO_USAGE`, which would be most of a Trial's row. */
export const spendDocument = customType<{ data: TrialSpend; driverData: string }>({
  dataType: () => 'text',
  toDriver: (spend) => JSON.stringify(spend, leaveOutUnused),
  fromDriver: (text) => fillIn(JSON.parse(text) as TrialSpend),
})

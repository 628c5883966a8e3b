import { readFileSync } from 'node:fs'
import { layoutOf } from '@/db/embedded/layout'
import type { Settings } from '@/lib/system/settings'

const TICKS_PER_SECOND = 100

/** User and system time so far, over all of a process's threads. Needs Linux. */
export function cpuSecondsOf(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
  // The name, in brackets, may hold spaces.
  const [user, system] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 14)
  return (Number(user) + Number(system)) / TICKS_PER_SECOND
}

export function databaseCpuSeconds({ home }: Settings): number {
  return cpuSecondsOf(Number(readFileSync(layoutOf(home).pid, 'utf8')))
}

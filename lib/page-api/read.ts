import { hashKey } from '@tanstack/react-query'
import { inProject } from '@/lib/viewing/project-address'
import type { Answer, Input, ReadName } from '.'

/** A read with its input, as a value that can be kept, passed on and sent. */
export interface Read<Data = unknown> {
  name: ReadName
  input: object
  /** Never set. It carries the answer's type. */
  answer?: Data
}

export const PAGE_API_ROOT = '/api/ui'

/** Names one attempt at a write, so that the server can tell a repeat of it. */
export const WRITE_KEY_HEADER = 'idempotency-key'

export function read<Name extends ReadName>(name: Name, input: Input<Name>): Read<Answer<Name>> {
  return { name, input }
}

/** Null stands for an absent field in every input, and is left out so that the address stays short. */
export function addressOfRead({ name, input }: Read, projectId: string | null): string {
  const given = JSON.stringify(input, (_, value: unknown) => value ?? undefined)
  const query = given === '{}' ? '' : `?${new URLSearchParams({ input: given })}`
  return inProject(`${PAGE_API_ROOT}/${name}${query}`, projectId)
}

/** Equal for two reads that get the same answer, in whatever order their fields were given. */
export function keyOfRead({ name, input }: Read, version?: number): string {
  return hashKey([name, input, version])
}

export const PROJECT_PARAMETER = 'project'

/** The address on this server, naming the project unless it names one already. Without sign-in there is none to name. */
export function inProject(address: string, projectId: string | null): string {
  if (projectId === null || !/^[/?]/.test(address)) return address
  const { searchParams, hash } = new URL(address, 'http://localhost')
  if (searchParams.has(PROJECT_PARAMETER)) return address
  const [start = ''] = address.split('#')
  const named = new URLSearchParams({ [PROJECT_PARAMETER]: projectId })
  return `${start}${start.includes('?') ? '&' : '?'}${named}${hash}`
}

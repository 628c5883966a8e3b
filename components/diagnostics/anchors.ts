/** Ids of the places on the Trial page that a finding links to. */
export const TABS_ANCHOR = 'parts'

export function verifierAnchor(position: number): string {
  return `verifier-${position}`
}

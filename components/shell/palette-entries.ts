import { FlaskConical, ListTree, type LucideIcon, PanelTop, Search } from 'lucide-react'
import type { Destinations } from '@/lib/page-api/answers'
import { foldForSearch } from '@/lib/viewing/search-query'

export interface PaletteEntry {
  href: string
  icon: LucideIcon
  label: string
  detail: string
  /** A Job's or a Trial's, which tells apart those of one name. */
  id?: string
}

const PAGES = [
  { href: '/jobs', label: 'Jobs' },
  { href: '/reviews', label: 'Reviews' },
  { href: '/compare', label: 'Compare' },
  { href: '/search', label: 'Search' },
  { href: '/jobs?archived=true', label: 'Archived Jobs' },
  { href: '/workers', label: 'Workers' },
]

function searchEntry(q: string): PaletteEntry {
  const href = `/search?${new URLSearchParams({ q })}`
  return {
    href,
    icon: Search,
    label: `Search for “${q}”`,
    detail: 'In the Tasks and transcripts of every Job',
  }
}

export function paletteEntries(search: string, { jobs, trials }: Destinations): PaletteEntry[] {
  const typed = foldForSearch(search).trim()
  return [
    ...PAGES.filter(({ label }) => ` ${foldForSearch(label)}`.includes(` ${typed}`)).map((page) => ({
      ...page,
      icon: PanelTop,
      detail: 'Page',
    })),
    ...jobs.map(({ id, name, tags, archived }) => ({
      id,
      href: `/jobs/${id}`,
      icon: FlaskConical,
      label: name,
      detail: [archived ? 'Archived Job' : 'Job', ...tags].join(' · '),
    })),
    ...trials.map(({ id, task, agent, attempt, job_name }) => ({
      id,
      href: `/trials/${id}`,
      icon: ListTree,
      label: task,
      detail: `Trial · ${agent} · attempt ${attempt} · ${job_name}`,
    })),
    ...(typed ? [searchEntry(search.trim())] : []),
  ]
}

import { type ReactNode, useMemo, useState } from 'react'
import type { EvalChoices } from '@/lib/domain/job/launch'
import { formatCount } from '@/lib/values/format'
import { patternToRegExp } from '@/lib/values/pattern'
import { foldForSearch } from '@/lib/viewing/search-query'
import { Button } from '../ui/button'
import { Card } from '../ui/card'
import { Pager } from '../ui/pager'
import { TaskName } from '../ui/task-name'
import { ChoiceList, type ChoiceProps, withChoice } from './choice-list'

const TASKS_PER_PAGE = 36

export function TaskPicker({ tasks, chosen, onChange }: Pick<EvalChoices, 'tasks'> & ChoiceProps): ReactNode {
  const [{ query, tag, page }, setView] = useState({ query: '', tag: '', page: 1 })
  const allTags = useMemo(
    () => [...new Set(tasks.flatMap(({ tags }) => tags))].filter(Boolean).sort(),
    [tasks],
  )
  const matches = useMemo(() => {
    const wanted = foldForSearch(query.trim())
    const pattern = patternToRegExp(wanted)
    return tasks
      .map((task, position) => ({ ...task, position }))
      .filter(({ tags }) => tag === '' || tags.includes(tag))
      .filter(
        ({ name, start, tags }) =>
          pattern.test(foldForSearch(name)) ||
          [name, start, ...tags].some((text) => foldForSearch(text).includes(wanted)),
      )
  }, [tasks, query, tag])
  const positions = matches.map(({ position }) => position)
  const isNarrowed = matches.length < tasks.length
  const items = matches
    .slice((page - 1) * TASKS_PER_PAGE, page * TASKS_PER_PAGE)
    .map(({ position, name, start, tags }) => ({
      position,
      name,
      label: <TaskName name={name} start={start} />,
      detail: tags.join(', '),
    }))
  return (
    <Card
      title="Tasks"
      note={`${formatCount(chosen.size)} of ${formatCount(tasks.length)} chosen`}
      actions={
        <div className="flex flex-wrap items-center gap-1">
          <input
            type="search"
            aria-label="Find Tasks by name, input or tag"
            placeholder="Name, input or tag"
            value={query}
            onChange={({ target }) => setView({ query: target.value, tag, page: 1 })}
            onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
            className="field mr-1 w-48"
          />
          {allTags.length > 0 && (
            <select
              aria-label="Task tag"
              value={tag}
              onChange={({ target }) => setView({ query, tag: target.value, page: 1 })}
              className="field mr-1 max-w-36"
            >
              <option value="">Any tag</option>
              {allTags.map((each) => (
                <option key={each} value={each}>
                  {each}
                </option>
              ))}
            </select>
          )}
          {isNarrowed && (
            <Button
              variant="quiet"
              disabled={matches.length === 0}
              onClick={() => onChange(new Set(positions))}
            >
              Only these {formatCount(matches.length)}
            </Button>
          )}
          <Button variant="quiet" onClick={() => onChange(withChoice(chosen, positions, true))}>
            {isNarrowed ? 'Add them' : 'All'}
          </Button>
          <Button variant="quiet" onClick={() => onChange(withChoice(chosen, positions, false))}>
            {isNarrowed ? 'Remove them' : 'None'}
          </Button>
        </div>
      }
    >
      {matches.length === 0 ? (
        <p className="px-4 py-3 text-muted">No Task has that in its name, input or tags.</p>
      ) : (
        <ChoiceList
          isWide={tasks.some(({ start }) => start)}
          items={items}
          chosen={chosen}
          onChange={onChange}
        />
      )}
      <Pager
        page={page}
        pageSize={TASKS_PER_PAGE}
        total={matches.length}
        onPage={(next) => setView({ query, tag, page: next })}
      />
    </Card>
  )
}

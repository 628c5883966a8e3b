import type { ReactNode } from 'react'
import type { TaskPlan } from '@/lib/domain/job/plan'
import { Content } from '@/components/content/content'
import { Markdown } from '@/components/content/markdown'
import { Tag } from '@/components/ui/tag'
import { CutNotes } from './cut-notes'
import { Section } from './details'

export function TaskDetails({ task }: { task: TaskPlan }): ReactNode {
  const { instructions, tags, input, expected, metadata = {} } = task
  const data = {
    Input: input,
    'Answer key': expected,
    Metadata: Object.keys(metadata).length > 0 ? metadata : null,
  }
  return (
    <div className="space-y-4 p-4">
      <Section title="Instructions">
        {instructions ? (
          <Markdown text={instructions} lines={40} />
        ) : (
          <p className="text-muted">None were recorded.</p>
        )}
      </Section>
      {Object.entries(data).map(
        ([title, value]) =>
          (value ?? null) !== null && (
            <Section key={title} title={title}>
              <Content value={value} as="terminal" lines={24} />
            </Section>
          ),
      )}
      <CutNotes of={task} />
      {tags.length > 0 && (
        <Section title="Tags">
          <div className="flex flex-wrap gap-1">
            {tags.map((tag, index) => (
              <Tag key={index}>{tag}</Tag>
            ))}
          </div>
        </Section>
      )}
    </div>
  )
}

import type { ReactNode } from 'react'
import type { Token } from '@/lib/page-api/answers'
import { Button } from '../ui/button'
import { Card } from '../ui/card'
import { Table } from '../ui/table'
import { Time } from '../ui/time'

interface TokensProps {
  tokens: Token[]
  onCreate: () => void
  onRevoke: (token: Token) => void
}

export function Tokens({ tokens, onCreate, onRevoke }: TokensProps): ReactNode {
  return (
    <Card
      title="Tokens"
      note="A token lets the CLI and the SDK act as a member of this project. It ends when its maker leaves."
      actions={<Button onClick={onCreate}>New token</Button>}
    >
      {tokens.length === 0 ? (
        <p className="px-4 py-6 text-center text-muted">
          None yet. Make one to publish Jobs from your machine or from CI.
        </p>
      ) : (
        <Table label="Tokens" className="wrap-anywhere">
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col" className="w-0 sm:w-32">
                Last used
              </th>
              <th scope="col" className="w-0 sm:w-24">
                <span className="sr-only">Action</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {tokens.map((token) => (
              <tr key={token.id}>
                <th scope="row">
                  <span className="font-medium">{token.name}</span>{' '}
                  <code className="text-xs text-muted">…{token.ending}</code>
                  <p className="text-xs text-muted">
                    Made by {token.creator}, <Time at={token.created_at} />
                  </p>
                </th>
                <td className="text-muted">{token.used_at ? <Time at={token.used_at} /> : 'Never'}</td>
                <td className="text-right">
                  <Button variant="quiet" aria-label={`Revoke ${token.name}`} onClick={() => onRevoke(token)}>
                    Revoke
                  </Button>
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Card>
  )
}

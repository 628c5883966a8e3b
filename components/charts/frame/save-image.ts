import { domToPng } from 'modern-screenshot'

/** Downloads a card as it is drawn, without its buttons. */
export async function saveImage(card: HTMLElement, name: string): Promise<void> {
  const link = document.createElement('a')
  link.download = `${name.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase()}.png`
  link.href = await domToPng(card, { scale: 2, filter: (node) => !(node instanceof HTMLButtonElement) })
  link.click()
}

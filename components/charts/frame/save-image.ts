import { domToPng } from 'modern-screenshot'

/** Downloads a card as it is drawn, without its buttons and under its full name. */
export async function saveImage(card: HTMLElement, name: string): Promise<void> {
  const link = document.createElement('a')
  link.download = `${name.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase()}.png`
  link.href = await domToPng(card, {
    scale: 2,
    filter: (node) => !(node instanceof HTMLButtonElement),
    onCloneNode(copy) {
      const heading = (copy as HTMLElement).querySelector('h2')
      if (!heading) return
      heading.textContent = name
      heading.style.flexGrow = '1'
    },
  })
  link.click()
}
